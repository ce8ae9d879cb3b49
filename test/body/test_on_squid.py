"""The body on flying-squid, which acknowledges no placed block and reports no dug one."""

import pytest

from cairn.game.geometry import Face
from cairn.world.command import HandAction, Hands, Look, Move
from support.driving import Bot
from support.paths import needs_peers
from support.squid import GROUND, Squid


@needs_peers
def test_it_joins_walks_digs_picks_up_and_places():
    with Squid() as squid, Bot(squid.server) as bot:
        assert bot.land().realm.version == "1.21.4"
        # It teleports a player once more as it sends the rest of the chunks.
        bot.until(lambda _: len(bot.map.columns) > 8)
        bot.until(lambda p: p.body.position[2] > 2.2, move=Move(forward=1), look=Look(0, 0))
        bot.until(lambda p: p.body.velocity[2] == 0)
        # A busy server may not have read the last moves yet.
        bot.until(lambda p: squid.position_of("Cairn") == pytest.approx(p.body.position, abs=0.05))

        bot.succeed(Hands(HandAction.DIG, block=(0, GROUND, 2)))
        assert bot.block(0, GROUND, 2) == squid.block_at(0, GROUND, 2) == "air"
        bot.until(lambda p: p.inventory.totals()["dirt"] == 1)

        hotbar = bot.percept.inventory.items.index("dirt") - 36
        bot.succeed(Hands(HandAction.USE_BLOCK, hotbar=hotbar, block=(2, GROUND, 2), face=Face.UP))
        assert bot.block(2, GROUND + 1, 2) == squid.block_at(2, GROUND + 1, 2) == "dirt"
        assert bot.carried == squid.inventory_of("Cairn") == {}
