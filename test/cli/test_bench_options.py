import pytest

from cairn.cli.main import main


@pytest.mark.parametrize("option", ["--start", "--starts", "--repeats"])
def test_survival_refuses_what_picks_the_episodes_of_other_suites(option, capsys):
    assert main(["bench", "survival", "--dry-run", option, "2"]) == 2
    assert capsys.readouterr().err == f"{option} is not for `cairn bench survival`.\n"


@pytest.mark.parametrize("command", [["scenario", "absent.yaml"], ["bench", "logs", "--dry-run"]])
@pytest.mark.parametrize("option", ["--server", "--rcon"])
def test_an_empty_address_does_not_fall_back_to_the_simulator(command, option, capsys):
    assert main([*command, option, ""]) == 2
    assert "Give both --server and --rcon" in capsys.readouterr().err
