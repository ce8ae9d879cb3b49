import pytest

from cairn.config.loading import load_config
from cairn.config.root import Config
from cairn.vocabulary.codes import InputError
from support.paths import ROOT

CLEAN = "link:\n  name: Pebble\nsim:\n  start: [1.5, 64, -3.5]\n"


def load(tmp_path, content, **settings):
    path = tmp_path / "cairn.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_config(path, settings)


def test_the_shipped_file_shows_the_defaults():
    assert load_config(ROOT / "config" / "cairn.yaml") == Config()


@pytest.mark.parametrize(
    "content",
    [CLEAN, CLEAN.replace("\n", "\r\n"), "\ufeff" + CLEAN, CLEAN.encode("utf-16"), CLEAN + "body:"],
)
def test_reads_files_as_people_save_them(tmp_path, content):
    config = load(tmp_path, content)
    assert (config.link.name, config.sim.start) == ("Pebble", (1.5, 64, -3.5))


def test_a_version_is_kept_as_it_is_written(tmp_path):
    assert load(tmp_path, "link:\n  version: 1.21\n").link.version == "1.21"
    with pytest.raises(InputError, match=r"line 2: .* not 26\.10:"):
        load(tmp_path, "link:\n  version: 26.10\n")


def test_off_is_a_word_where_a_word_is_wanted(tmp_path):
    config = load(tmp_path, "sim:\n  anti_xray: off\n  fast: yes\n")
    assert (config.sim.anti_xray, config.sim.fast) == ("off", True)


def test_settings_override_the_file(tmp_path):
    config = load(tmp_path, CLEAN, **{"link.name": "Flint"})
    assert (config.link.name, config.sim.start) == ("Flint", (1.5, 64, -3.5))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("link:\n  nmae: A\n", "line 2: link.nmae is not a known key; did you mean link.name"),
        ("\nmodel: tiny\n", "line 2: model is not a known key; did you mean planner.model"),
        ("link:\n  view_distance: 99\n", "line 2: link.view_distance should be less than"),
        ("link:\n  name: Abc\nlink:\n  server: b\n", "line 3: link is given twice"),
        ("planner:\n  endpoint: http://localhost:x/v1\n", "line 2: planner.endpoint: Port"),
        ("planner:\n  endpoint: http:///v1\n", "needs a host"),
        ("- 1\n", "should hold lines of the form"),
        ("# caf\xe9\n".encode("latin-1"), "save it as UTF-8"),
        ("a: " + "[" * 5000, "cannot be read as YAML"),
        ("#" * (2 << 20), "larger than 1 MB"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_names_the_line_and_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*absent\.yaml: No such file"):
        load_config(tmp_path / "absent.yaml")
