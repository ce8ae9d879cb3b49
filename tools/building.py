"""Has the bot build a design on the simulator, and judges it by the simulator's own blocks.

python -m tools.building FILE [--from chests|nothing] [--zombie SECONDS] [--restart SECONDS]
"""

import argparse
import logging
import math
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from cairn.bench.local import LocalBot
from cairn.config.loading import load_config, overridden
from cairn.config.root import Config
from cairn.game.game import load_game
from cairn.game.geometry import TICKS_PER_SECOND, BlockPos
from cairn.navigation.rules import THROWAWAYS
from cairn.schematics.blueprint import Blueprint, draw_up
from cairn.schematics.library import find_design
from cairn.sim.model.world import World
from cairn.sim.simulator import Simulator
from cairn.skills.building.supplies import SCAFFOLD, scaffold_for
from cairn.vocabulary.missions import MissionResult
from cairn.vocabulary.skills import BuildFromSchematic

VERSION = "1.21.11"
GOOD_ENOUGH = 0.99
_CHEST_SLOTS = 27
_MARGIN = 8
_LISTED = 40
_GROUND_DEPTH = 3
"""What is placed further below the site is in the bot's mine."""


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", help="a schematic's path, or house or shelter")
    parser.add_argument("--from", dest="source", choices=("chests", "nothing"), default="chests")
    parser.add_argument("--world", default="flat", help="flat, seed:N or a saved world's folder")
    parser.add_argument("--start", type=float, nargs=3, metavar=("X", "Y", "Z"))
    parser.add_argument("--at", type=int, nargs=3, metavar=("X", "Y", "Z"), help="the anchor")
    parser.add_argument("--rotation", type=int, choices=(0, 90, 180, 270), default=0)
    parser.add_argument("--zombie", type=float, default=math.inf, metavar="SECONDS")
    parser.add_argument("--restart", type=float, default=math.inf, metavar="SECONDS")
    parser.add_argument("--timeout", type=float, default=3600, metavar="SECONDS")
    parser.add_argument("--verbose", action="store_true")
    return parser.parse_args()


def stock_chests(server: Simulator, blueprint: Blueprint, feet: BlockPos) -> list[BlockPos]:
    """A row of chests beside the bot, with the bill and dirt for scaffolding."""
    items = blueprint.bill() + Counter({SCAFFOLD: scaffold_for(blueprint)})
    stacks = [
        (item, min(size, count - taken))
        for item, count in items.items()
        for size in [blueprint.game.items[item].stack_size]
        for taken in range(0, count, size)
    ]
    chests = []
    for index, (item, count) in enumerate(stacks):
        number, slot = divmod(index, _CHEST_SLOTS)
        where = feet[0] - 2, feet[1], feet[2] + 2 * number
        if not slot:
            chests.append(where)
            server.command("setblock {} {} {} chest".format(*where))
        line = "item replace block {} {} {} container.{} with {} {}"
        server.command(line.format(*where, slot, item, count))
    return chests


class Run:
    def __init__(self, options: argparse.Namespace, server: Simulator, config: Config) -> None:
        self.options, self.server, self.config = options, server, config
        x, y, z = options.at or (None, None, None)
        self.call = BuildFromSchematic(file=options.file, x=x, y=y, z=z, rotation=options.rotation)
        self.began = 0
        self.events: list[str] = []
        self.placed: set[BlockPos] = set()
        """Every cell in which the server has seen the bot put a block."""
        self.name, self.anchor = "", (0, 0, 0)

    @property
    def seconds(self) -> float:
        return (self.server.tick - self.began) / TICKS_PER_SECOND

    def play(self) -> MissionResult:
        with LocalBot(self.config) as bot:
            self._settle(bot)
            self._prepare(bot)
            self.began = self.server.tick
            if result := self._watch(bot, self.options.restart):
                return result
            scaffold = sum(len(site.scaffold) for site in bot.memory.sites.all("overworld"))
            self.events.append(f"restarted at {self.seconds:.0f} s with {scaffold} scaffold blocks")
        while self.server.call(lambda world: bool(world.players)):
            time.sleep(0.01)
        with LocalBot(self.config) as bot:
            self._settle(bot)
            result = self._watch(bot, math.inf)
            assert result is not None
            return result

    def _settle(self, bot: LocalBot) -> None:
        while not (bot.executive.status().ready and len(bot.mirror.view.map.columns) >= 49):
            bot.tick()

    def _prepare(self, bot: LocalBot) -> None:
        def listen(world: World) -> None:
            world.on_block_placed.append(lambda _, cell: self.placed.add(cell))

        self.server.call(listen)
        if self.options.source == "chests":
            schematic = find_design(self.config.building, self.options.file).schematic
            blueprint = draw_up(load_game(VERSION), schematic)
            for chest in stock_chests(self.server, blueprint, bot.mirror.latest.body.block):
                bot.memory.chests.allow("overworld", chest)
        for _ in range(5):
            bot.tick()

    def _watch(self, bot: LocalBot, until: float) -> MissionResult | None:
        mission = bot.submit(self.call, self.options.timeout)
        step, reflex = "", ""
        while mission.result is None and self.seconds < until:
            body = bot.tick().body
            if not self.name and (sites := bot.memory.sites.all("overworld")):
                self.name, self.anchor = sites[0].design, sites[0].anchor
            if self.seconds >= self.options.zombie and body.on_ground:
                self.options.zombie = math.inf
                x, y, z = body.position
                self.server.command(f"summon zombie {x + 0.4} {y} {z}")
                self.events.append(f"a zombie came at {self.seconds:.0f} s")
            if reflex != (reflex := bot.safety.status.reflex) and reflex:
                self.events.append(f"{reflex} at {self.seconds:.0f} s")
            if self.options.verbose and step != (step := mission.step):
                print(f"{self.seconds:7.1f} s  {step}")
        return mission.result

    def faults(self, world: World, blueprint: Blueprint) -> Iterator[tuple[bool, str]]:
        """Whether each is a block of the design, and what is wrong with it."""
        blocks = world.game.blocks
        low = [at - _MARGIN for at in blueprint.anchor]
        spans = (range(at, at + n + 2 * _MARGIN) for at, n in zip(low, blueprint.size, strict=True))
        for x, y, z in product(*spans):
            there, wanted = world.block_at(x, y, z), blueprint.state_at((x, y, z))
            line = f"{x} {y} {z} has {blocks.describe(there)}"
            if wanted is not None and not blocks.air[wanted]:
                if there != wanted:
                    yield True, f"{line}, not {blocks.describe(wanted)}"
            elif (x, y, z) in self.placed and blocks.name(there) in (*THROWAWAYS, "grass_block"):
                if y < blueprint.anchor[1] - _GROUND_DEPTH:
                    self.events.append(f"{line}, placed below the site and not counted")
                else:
                    yield False, f"{line}: scaffolding"


def main() -> int:
    options = arguments()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("cairn.skills.building").setLevel("DEBUG" if options.verbose else "WARNING")
    with tempfile.TemporaryDirectory() as folder:
        settings = {
            "sim.world": options.world,
            "sim.start": options.start,
            "sim.fast": True,
            "sim.spawning": False,
            "sim.difficulty": "peaceful" if math.isinf(options.zombie) else "normal",
            "link.view_distance": 4 if options.world == "flat" else 6,
            "memory.file": str(Path(folder) / "memory.sqlite"),
            "building.files": [options.file] if Path(options.file).is_file() else [],
        }
        config = load_config(None, settings)
        with Simulator(config.sim, VERSION) as server:
            config = overridden(config, {"link.server": f"127.0.0.1:{server.port}"})
            run = Run(options, server, config)
            result, seconds = run.play(), run.seconds
            design = find_design(config.building, run.name or options.file)
            blueprint = draw_up(load_game(VERSION), design.schematic, options.rotation, design.wood)
            blueprint = blueprint.at(run.anchor)
            faults = server.call(lambda world: list(run.faults(world, blueprint)))
            violations = server.violations
    total, wrong = int(blueprint.solid.sum()), sum(is_block for is_block, _ in faults)
    twins = (f"{twin} is counted for {block}" for block, twin in blueprint.stand_ins.items())
    listed = (line for _, line in faults[:_LISTED])
    print(f"The bot says: {result.reason}", *run.events, *violations, *twins, *listed, sep="\n")
    print(
        f"{total - wrong} of {total} states right ({1 - wrong / total:.1%}), "
        f"{len(faults) - wrong} scaffold blocks left, {seconds:.0f} game s "
        f"({(total - wrong) / seconds:.2f} blocks/s), {time.process_time():.0f} s of CPU"
    )
    return int(wrong > (1 - GOOD_ENOUGH) * total or len(faults) > wrong or bool(violations))


if __name__ == "__main__":
    sys.exit(main())
