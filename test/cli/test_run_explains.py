"""`cairn run` on a server that will not have the bot: one sentence says why, and what to do."""

import pytest

from support.bot import NAME, tree
from support.microsoft import mock_microsoft
from support.model import MockModel
from support.simulator import strict_simulator
from support.stack import cairn, fresh_namespace, stack

pytestmark = pytest.mark.xdist_group("stack")


@pytest.mark.parametrize(
    ("settings", "status", "words"),
    [
        ({"login": "online"}, 2, ("online mode", "online-mode=false")),
        ({"whitelist": ["Alex"]}, 2, ("a whitelist", "whitelist add Cairn")),
        ({"spawn_protection": 16}, 1, ("spawn protection", "spawn-protection=0")),
        ({"game_mode": "creative"}, 1, ("creative mode", "gamemode survival")),
        ({"game_mode": "adventure"}, 1, ("adventure mode", "gamemode survival")),
    ],
    ids=["online", "whitelist", "spawn_protection", "creative", "adventure"],
)
def test_a_setting_of_the_server_is_explained(monkeypatch, settings, status, words):
    with (
        mock_microsoft(monkeypatch) as microsoft,
        MockModel() as model,
        strict_simulator(session_service=microsoft.url, **settings) as server,
    ):
        for line in tree(3, 0):
            server.command(line)
        options = "--server", f"127.0.0.1:{server.port}", "--endpoint", model.url
        done = cairn("run", "gather 1 log", "--namespace", fresh_namespace(), *options)
    assert (done.returncode, done.stderr.count("\n")) == (status, 1), done.stderr
    assert all(each in done.stderr for each in words)


def test_a_kick_is_shown_in_the_servers_words(capsys, tmp_path):
    (config := tmp_path / "cairn.yaml").write_text("link: {rejoin: false}")
    with (
        strict_simulator() as server,
        MockModel() as model,
        stack(
            "--server", f"127.0.0.1:{server.port}", "--endpoint", model.url, "--config", str(config)
        ) as running,
    ):
        server.command(f"kick {NAME} Come back tomorrow")
        assert running.process.wait(30) == 1
    assert 'The server sent Cairn away with "Come back tomorrow".\n' in capsys.readouterr().out
