from types import SimpleNamespace

import pytest

from support.bot import tree
from support.recording import recorded


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """It cuts a log, is hurt, eats, loses requests, is stopped and has a threshold changed."""
    path = tmp_path_factory.mktemp("bags") / "run"
    with recorded(path, file_ticks=100) as world:
        bot = world.bot
        world.command(*tree(6, 0), "give Cairn bread 3", "say hello")
        assert world.run("!collect oak_log 1").ok
        midway = bot.mirror.view.frozen()
        assert not world.run("!craft diamond_pickaxe 1").ok
        world.command("damage Cairn 3", "effect give Cairn hunger 3 255")
        world.until(lambda: bot.mirror.latest.body.food < 20)
        peckish = bot.mirror.latest.tick
        world.until(lambda: bot.safety.status.pause == "eat")
        eating = bot.mirror.latest.tick
        world.wait(120)
        bot.submit("!goto 20 -60 20")
        world.wait(15)
        journey = bot._runner.journey
        bot.safety.lose_requests = True
        world.wait(6)
        bot.safety.lose_requests = False
        bot.safety.set_stopped(True)
        world.wait(3)
        bot.safety.set_stopped(False)
        safety = bot.safety.config.safety.model_copy(update={"reflexes": False})
        bot.safety.configure(bot.safety.config.model_copy(update={"safety": safety}))
        world.command("execute at Cairn run setblock ~ ~ ~ fire")
        world.wait(5)
        final = bot.mirror.view.frozen()
    return SimpleNamespace(
        path=path, midway=midway, final=final, peckish=peckish, eating=eating, journey=journey
    )
