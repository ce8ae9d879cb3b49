"""Each skill, with the bot in this process: python -m tools.speed.skills [CASE...]"""

import gc
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from cairn.bench.local import LocalBot
from cairn.bench.scenarios.bystander import Bystander
from cairn.config.loading import load_config, overridden
from cairn.sim.simulator import Simulator
from tools.rig import absent_model
from tools.speed.cases import CASES, OWNER, SCALES, Case, draw_halls, fill_memory

GAME_SECONDS = 1500
_LOADING_TICKS = 100


@contextmanager
def staged(case: Case) -> Iterator[tuple[LocalBot, Simulator]]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        draw_halls(folder)
        sim = {"world": case.world, "difficulty": case.difficulty, "fast": True, "spawning": False}
        config = load_config(None, {f"sim.{key}": value for key, value in sim.items()})
        server = stack.enter_context(Simulator(config.sim))
        settings = {
            "link.server": f"127.0.0.1:{server.port}",
            "planner.endpoint": stack.enter_context(absent_model()),
            "building.folder": str(folder),
            "memory.file": str(folder / "memory.sqlite"),
        }
        bot = LocalBot(config := overridden(config, settings))
        fill_memory(bot.memory, case.recollections)
        stack.enter_context(bot)
        if case.owner_at:
            owner = stack.enter_context(Bystander(overridden(config, {"link.name": OWNER})))
            while not owner.is_in_world():
                bot.tick()
            server.command("tp {} {} {} {}".format(OWNER, *case.owner_at))
        for _ in range(_LOADING_TICKS):
            bot.tick()
        for command in case.setup:
            server.command(command)
        for _ in range(5):
            bot.tick()
        yield bot, server


def _seconds_of(work: Callable[[], object]) -> float:
    began = time.thread_time()
    work()
    return time.thread_time() - began


def timed(case: Case) -> str:
    """The executive is timed apart, since it has a process of its own, off the command path."""
    with staged(case) as (bot, server):

        def cpu() -> float:
            return time.process_time() - server.call(lambda _: time.thread_time())

        gc.freeze()
        step, began, ticks = bot.executive.step, cpu(), [0.0]
        bot.executive.step = lambda: steps.append(_seconds_of(step))
        missions = []
        steps = [_seconds_of(lambda: missions.append(bot.submit(case.goal, GAME_SECONDS)))]
        while (result := missions[0].result) is None:
            ticks.append(_seconds_of(bot.tick) - steps[-1])
        spent = cpu() - began
        gc.unfreeze()
    figures = f"{result.game_seconds:.1f} | {spent:.2f} | {1000 * max(ticks):.0f}"
    return f"{figures} | {1000 * max(steps):.0f}" + f" (failed: {result.reason})" * (not result.ok)


def main() -> None:
    print("| Work | Scale | Game s | CPU s | Worst tick, ms | Worst executive step, ms |")
    # Tables are built at their first use, which is no part of any skill.
    timed(Case("!goto 3 -60 0"))
    for name in sys.argv[1:] or CASES:
        for scale in SCALES:
            print(f"| {name} | {scale} | {timed(CASES[name](scale))} |", flush=True)


if __name__ == "__main__":
    main()
