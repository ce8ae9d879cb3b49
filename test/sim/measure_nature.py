"""What the living world costs: PYTHONPATH=test python test/sim/measure_nature.py WORLD TIME PACE

The player glides east at PACE blocks a second. Making terrain is not counted.
"""

import sys
import time
from collections import Counter

from cairn.sim.terrain.source import around
from support.yard import Yard

TICKS = 3000

yard = Yard(terrain=sys.argv[1], alive=True)
world, player, spent = yard.world, yard.player, Counter()
world.difficulty, world.day_time, player.mode = "normal", int(sys.argv[2]), "creative"


def timed(name, job):
    start = time.thread_time()
    job()
    spent[name] += time.thread_time() - start


world.systems = [
    lambda job=job: timed(getattr(job, "__qualname__", "other"), job) for job in world.systems
]
for tick in range(TICKS):
    player.x += float(sys.argv[3]) / 20
    for dx, dz in around(9):
        world.column((player.chunk[0] + dx, player.chunk[1] + dz))
    timed("the whole tick", world.tick)
    world.events.clear()
    if tick in (10, 40, TICKS - 1):
        print(tick, dict(Counter(entity.kind for entity in world.entities.values())))
for name, seconds in spent.most_common(5):
    print(f"{seconds / TICKS * 1000:.3f} ms a tick: {name}")
