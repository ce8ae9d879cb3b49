"""Prints what a full cap of mobs costs: PYTHONPATH=test python test/sim/measure_mobs.py [WORLD]"""

import sys
import time

from cairn.sim.mobs.mob import Mob
from support.puppet import puppet_in_world

TICKS = 2000


def mobs_of(world):
    return [each for each in world.entities.values() if isinstance(each, Mob)]


def keep_them(world):
    world.rules["doMobSpawning"] = False
    for mob in mobs_of(world):
        mob.persistent = True
    hostile = sum(mob.hostile for mob in mobs_of(world))
    awake = sum(mob.wakes_at <= world.age for mob in mobs_of(world))
    return f"{hostile} monsters and {len(mobs_of(world)) - hostile} animals, {awake} awake"


def milliseconds(puppet):
    start = puppet.simulator.call(lambda _: time.thread_time())
    for _ in range(TICKS):
        puppet.move(puppet.position)
        puppet.tick()
    return (puppet.simulator.call(lambda _: time.thread_time()) - start) / TICKS * 1000


settings = {"view_distance": 8, "difficulty": "normal", "spawning": True, "game_mode": "creative"}
with puppet_in_world(world=(sys.argv[1:] or ["seed:1"])[0], **settings) as puppet:
    puppet.run("time set midnight", ticks=500)
    census, crowded = puppet.simulator.call(keep_them), milliseconds(puppet)
    puppet.simulator.call(lambda world: [mob.remove() for mob in mobs_of(world)])
    print(f"{census}: {crowded - milliseconds(puppet):.2f} of {crowded:.2f} ms a tick")
