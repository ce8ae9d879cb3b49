#!/usr/bin/env bash
# `cairn` in the container, also for `docker compose exec`, which passes by the entry point.
source ~/workspace/.venv/bin/activate
source ~/workspace/install/setup.bash
exec ~/workspace/install/cairn/bin/cairn "$@"
