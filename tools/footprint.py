"""Memory, idle CPU and tick work of a bot's processes: python -m tools.footprint [SCENE...]"""

import math
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import numpy as np

from cairn.client.bot import Bot
from cairn.config.sim import SimConfig
from tools.rig import (
    Rig,
    cpu_seconds,
    main_thread_seconds,
    pss_megabytes,
    rig,
    unshared_megabytes,
)

WORLD = "seed:7"
IDLE_SECONDS = 15
CROWD = 200
ANIMALS = ("cow", "pig", "sheep", "chicken")
COMMAND_PATH = ("perception", "skills", "safety")


def idle() -> None:
    """In real time, with nobody listening."""
    with rig(SimConfig(world=WORLD, view_distance=10)) as bot:
        bot.pass_ticks(200)
        before = {name: cpu_seconds(each) for name, each in bot.processes.items()}
        time.sleep(IDLE_SECONDS)
        shares = {
            name: 100 * (cpu_seconds(each) - before[name]) / IDLE_SECONDS
            for name, each in bot.processes.items()
        }
        print("Idle at view distance 10, % of a core:", _with_parts(shares, 1))
        _print_memory(bot)


def crowd() -> None:
    with rig(SimConfig(world=WORLD, view_distance=10, fast=True)) as bot:
        x, y, z = bot.simulator.call(lambda world: world.spawn)
        for number in range(CROWD):
            reach = 4 + number / 10
            at = f"{x + reach * math.cos(number):.1f} {y + 4} {z + reach * math.sin(number):.1f}"
            bot.simulator.command(f"summon {ANIMALS[number % len(ANIMALS)]} {at}")
        bot.pass_ticks(100)
        with _tick_work(bot, f"Among {CROWD} animals"), Bot(bot.namespace) as client:
            for goal in ("!collect logs 6", "!craft planks 8", "!explore '' 40", "!dig_down 6"):
                client.do(goal, 60)
        _print_memory(bot)
        with Bot(bot.namespace) as client:
            client.do("think of something to do", 10)
        print("Once the planner has tried to call a model:")
        _print_memory(bot)


def far_sight() -> None:
    """From the login on, so that the ticks in which the chunks arrive are counted."""
    with rig(SimConfig(world=WORLD, view_distance=32, fast=True)) as bot:
        with _tick_work(bot, "At view distance 32"), Bot(bot.namespace) as client:
            for goal in ("!collect logs 6", "!explore '' 200", "!collect logs 6"):
                client.do(goal, 90)
        _print_memory(bot)


@contextmanager
def _tick_work(bot: Rig, title: str) -> Iterator[None]:
    """In lockstep the simulator ticks just when the bot has done a tick's work."""
    samples: list[list[float]] = []
    ticking = [bot.processes[name] for name in COMMAND_PATH]

    def sample() -> None:
        everything = sum(map(cpu_seconds, bot.processes.values()))
        samples.append([*map(main_thread_seconds, ticking), everything])

    bot.simulator.call(lambda world: world.systems.append(sample))
    yield
    seen = bot.simulator.call(lambda world: (world.systems.remove(sample), len(world.entities))[1])
    work = 1000 * np.diff(samples, axis=0)
    path = work[:, :-1].sum(axis=1)
    p50, p99 = np.percentile(path, (50, 99), method="higher")
    each = zip(COMMAND_PATH, np.percentile(work, 99, axis=0, method="higher"), strict=False)
    print(
        f"{title} ({len(path)} ticks, {seen} entities at the end), ms of CPU a tick:",
        f"p50 {p50:.1f}, p99 {p99:.1f}, worst {path.max():.1f};",
        "p99 of", ", ".join(f"{name} {value:.1f}" for name, value in each) + ";",
        f"mean of every thread of every process {work[:, -1].mean():.1f}",
    )  # fmt: skip


def _print_memory(bot: Rig) -> None:
    sizes = {name: pss_megabytes(each) for name, each in bot.processes.items()}
    alone = unshared_megabytes(bot.processes)
    print(f"  PSS in MB: {_with_parts(sizes, 0)}; {alone:.0f} with no library shared", flush=True)


def _with_parts(parts: Mapping[str, float], digits: int) -> str:
    listed = ", ".join(f"{name} {value:.{digits}f}" for name, value in parts.items())
    return f"{sum(parts.values()):.{digits}f} ({listed})"


SCENES: dict[str, Callable[[], None]] = {"idle": idle, "crowd": crowd, "far_sight": far_sight}

if __name__ == "__main__":
    for scene in sys.argv[1:] or SCENES:
        SCENES[scene]()
