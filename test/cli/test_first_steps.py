"""What a newcomer types first, and what the answers point to."""

import pytest

from cairn.cli import preparation
from cairn.cli.display import Display
from cairn.cli.main import main
from cairn.cli.options import config_of
from cairn.client import listener
from cairn.config.loading import load_config
from cairn.nodes.namespace import claim
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.missions import MissionResult, Status
from support.stack import fresh_namespace


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "usage: cairn [-h]"),
        ("help", "usage: cairn [-h]"),
        ("help doctor", "Check ROS"),
        ("report --help", "HTML"),
        ("--version", "Cairn 0."),
    ],
)
def test_help_is_given_however_it_is_asked_for(monkeypatch, capsys, line, words):
    monkeypatch.setattr("sys.argv", ["cairn", *line.split()])
    with pytest.raises(SystemExit) as ending:
        main()
    assert ending.value.code == 0 and words in capsys.readouterr().out


def test_an_unknown_option_points_to_its_commands_help(capsys):
    assert main(["status", "--fast"]) == 2
    assert "--fast (see `cairn status --help`)" in capsys.readouterr().err


def test_a_mistyped_folder_of_designs_is_refused(tmp_path):
    assert config_of({"schematics": str(tmp_path)}).building.folder == str(tmp_path)
    with pytest.raises(InputError, match="no folder"):
        config_of({"schematics": str(tmp_path / "absent")})


@pytest.mark.parametrize("ros2", [None, "ros2"])
def test_the_greeting_names_only_commands_that_exist(monkeypatch, ros2):
    monkeypatch.setattr(preparation, "which", lambda _: ros2)
    advice = preparation.how_to_watch("cairn_2", {})
    assert "cairn dashboard --namespace cairn_2" in advice
    assert ("ros2 topic echo /cairn_2/status" in advice) == bool(ros2)


def test_a_goal_for_no_bot_names_those_that_run(monkeypatch, capsys):
    monkeypatch.setattr(listener, "SILENCE_SECONDS", 0.2)
    with claim(fresh_namespace()) as running:
        assert main(["do", "come here", "--namespace", fresh_namespace()]) == 2
    told = capsys.readouterr()
    assert "Looking for a bot" in told.out and running in told.err


@pytest.mark.parametrize("is_late", [False, True])
def test_a_goal_for_a_running_bot_shows_no_old_notices(capsys, is_late):
    display = Display(is_late=is_late)
    display.show(Status(in_world=True, notices=("I died.",), noticed=1))
    display.show(Status(in_world=True, notices=("I died.", "I am back."), noticed=2))
    told = capsys.readouterr().out
    assert (told.count("I died."), told.count("I am back.")) == (not is_late, 1)


@pytest.mark.parametrize(
    ("account", "shaping", "used"), [("private", True, "private"), ("production", False, "test")]
)
def test_the_simulator_takes_shaping_but_no_microsoft_login(account, shaping, used):
    settings = {"link.account": account, "body.shaping": shaping, "sim.world": "flat"}
    with preparation.venue(load_config(None, settings), {}) as (config, _, _):
        assert (config.link.account, config.body.shaping) == (used, shaping)


def test_one_of_a_thing_is_singular(capsys):
    Display().summarise(MissionResult(deaths=1, llm_calls=1), 1.0, False)
    assert "1 death, 1 model call (" in capsys.readouterr().out
