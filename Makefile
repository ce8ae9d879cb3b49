PYTHON ?= python3
BIN := .venv/bin
UV := uv==0.14.0

# The generated ROS types are compiled; Python sources are used where they lie.
BUILT_FROM := pyproject.toml CMakeLists.txt config/constraints.txt package.xml plugin.xml \
	config/cairn.perspective \
	$(wildcard msg/*.msg msg/*/*.srv msg/*/*.action launch/*.py)

.PHONY: install demo test lint generate lock

install: .venv/installed

demo: install
	$(BIN)/cairn run "make a stone pickaxe"

test: install test/peers/node_modules/.package-lock.json
	$(BIN)/pytest -m alone
	$(BIN)/pytest -m "not alone" -n 3 --dist loadgroup

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

generate:
	$(BIN)/python -m tools.interfaces
	$(BIN)/python -m tools.reference

lock:
	$(BIN)/uv pip compile pyproject.toml --extra dev --python-version 3.11 --no-annotate \
		--no-header --quiet --output-file config/constraints.txt

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet $(UV)

.venv/installed: $(BUILT_FROM) | $(BIN)/uv
	@echo "Installing Cairn and ROS 2 into .venv; the first time takes a few minutes."
	$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint config/constraints.txt \
		--compile-bytecode --reinstall-package cairn --editable '.[dev]'
	$(BIN)/python -m compileall -q src
	$(BIN)/python -c "from cairn.navigation.planning import warm_up; warm_up()"
	touch $@

# Without Node.js, the tests against other people's clients and servers are skipped.
test/peers/node_modules/.package-lock.json: test/peers/package-lock.json
	if command -v npm >/dev/null; then cd test/peers && npm ci --loglevel error; fi
