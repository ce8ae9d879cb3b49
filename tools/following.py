"""Follows a second bot that roams at full speed: python -m tools.following WORLD X,Y,Z [SECONDS]"""

import json
import math
import sys
import threading
from random import Random

import numpy as np

from cairn.bench.local import LocalBot
from cairn.config.loading import load_config, overridden
from cairn.config.root import Config
from cairn.game.geometry import TICKS_PER_SECOND, BlockPos
from cairn.navigation.rules import ground_states
from cairn.sim.simulator import Simulator
from cairn.skills.players import player_named
from cairn.vocabulary.skills import Follow, Goto
from cairn.world.view import View

LEADER = "Leader"
VERSION = "1.21.11"
LEG_BLOCKS, LEG_SECONDS = 45, 30
USUAL_SECONDS = 600


def somewhere(view: View, dice: Random) -> BlockPos:
    """On the ground, or under the water."""
    ground, realm = ground_states(view.game), view.percept.realm
    while True:
        x, _, z = (at + dice.randint(-LEG_BLOCKS, LEG_BLOCKS) for at in view.percept.body.block)
        for y in range(realm.min_y + realm.height - 1, realm.min_y, -1):
            if ground[view.map.block_at(x, y, z)]:
                return x, y + 1, z


def roam(config: Config, done: threading.Event) -> None:
    dice = Random(0)
    with LocalBot(overridden(config, {"link.name": LEADER})) as bot:
        while not done.is_set():
            for _ in range(dice.randint(1, 2 * TICKS_PER_SECOND)):
                bot.tick()
            if (view := bot.mirror.view) and bot.executive.status().ready:
                x, y, z = somewhere(view, dice)
                bot.run(Goto(x=x, y=y, z=z, within=3), LEG_SECONDS)


def main(world: str, start: str, seconds: str = str(USUAL_SECONDS)) -> int:
    x, y, z = map(int, start.split(","))
    site = {"sim.world": world, "sim.start": (x + 0.5, y, z + 0.5), "sim.fast": True}
    config, done = load_config(None, site), threading.Event()
    with Simulator(config.sim, VERSION) as server:
        config = overridden(config, {"link.server": f"127.0.0.1:{server.port}"})
        leader = threading.Thread(target=roam, args=(config, done))
        with LocalBot(config) as bot:
            leader.start()
            while not player_named(bot.tick(), LEADER):
                pass
            mission = bot.submit(Follow(player=LEADER, seconds=int(seconds)))
            gaps, trail, unseen = [], [], 0
            while mission.result is None:
                percept = bot.tick()
                if seen := player_named(percept, LEADER):
                    gaps.append(math.dist(seen.position, percept.body.position))
                    trail.append(seen.position)
                unseen += seen is None
        done.set()
        leader.join()
    figures = {
        "ok": mission.result.ok,
        "reason": mission.result.reason,
        "leader_blocks": round(sum(map(math.dist, trail, trail[1:]))),
        "ticks_out_of_view": unseen,
        **{f"gap_p{p}": round(float(np.percentile(gaps, p)), 1) for p in (50, 95, 100)},
        "anti_cheat_flags": len(server.violations),
    }
    print(json.dumps(figures))
    return 0 if mission.result.ok and not unseen else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
