"""Has bots build a design on the simulator, and judges it by the simulator's own blocks.

python -m tools.building FILE [--from chests|nothing] [--zombie SECONDS] [--restart SECONDS]
python -m tools.building FILE --bots N [--kill SECONDS] [--drop SECONDS] [--restart SECONDS]
"""

import argparse
import logging
import math
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from pathlib import Path

from cairn.bench.local import LocalBot
from cairn.bench.local_team import LocalTeam
from cairn.chat.commands import read_command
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
from cairn.team.graph import TaskGraph
from cairn.vocabulary.missions import MissionResult
from cairn.vocabulary.skills import BuildFromSchematic

VERSION = "1.21.11"
GOOD_ENOUGH = 0.99
_CHEST_SLOTS = 27
_MARGIN = 8
_LISTED = 40
_GROUND_DEPTH = 3
"""What is placed further below the site is in the bot's mine."""
_EVENTS = {
    "zombie": "a zombie comes to the bot, or to a team's first",
    "restart": "the bot is restarted, or a team's coordinator",
    "kill": "a team's second bot dies",
    "drop": "a team's last bot leaves for good, with what it carries",
}


def arguments(about: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=about.splitlines()[0])
    parser.add_argument("file", help="a schematic's path, or house or shelter")
    parser.add_argument("--from", dest="source", choices=("chests", "nothing"), default="chests")
    parser.add_argument("--world", default="flat", help="flat, seed:N or a saved world's folder")
    parser.add_argument("--start", type=float, nargs=3, metavar=("X", "Y", "Z"))
    parser.add_argument("--at", type=int, nargs=3, metavar=("X", "Y", "Z"), help="the anchor")
    parser.add_argument("--rotation", type=int, choices=(0, 90, 180, 270), default=0)
    parser.add_argument("--bots", type=int, default=1)
    parser.add_argument("--spare", type=float, default=0, help="share of the bill to stock besides")
    for event, meaning in _EVENTS.items():
        parser.add_argument(
            f"--{event}", type=float, default=math.inf, metavar="SECONDS", help=meaning
        )
    parser.add_argument("--timeout", type=float, default=3600, metavar="SECONDS")
    parser.add_argument("--verbose", action="store_true")
    return parser.parse_args()


def supplies(blueprint: Blueprint, bots: int, spare: float) -> Counter[str]:
    """The bill, and for each bot the dirt that it asks for to scaffold with."""
    bill = Counter({item: math.ceil(n * (1 + spare)) for item, n in blueprint.bill().items()})
    return bill + Counter({SCAFFOLD: bots * scaffold_for(blueprint)})


def stock_chests(server: Simulator, items: Counter[str], feet: BlockPos) -> list[BlockPos]:
    """A row of them, beside `feet`."""
    stacks = [
        (item, min(size, count - taken))
        for item, count in items.items()
        for size in [load_game(VERSION).items[item].stack_size]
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
            self._settle(bot.tick, [bot])
            self._prepare(bot.tick, bot)
            self.began = self.server.tick
            if result := self._watch(bot, self.options.restart):
                return result
            scaffold = sum(len(site.scaffold) for site in bot.memory.sites.all("overworld"))
            self.events.append(f"restarted at {self.seconds:.0f} s with {scaffold} scaffold blocks")
        while self.server.call(lambda world: bool(world.players)):
            time.sleep(0.01)
        with LocalBot(self.config) as bot:
            self._settle(bot.tick, [bot])
            result = self._watch(bot, math.inf)
            assert result is not None
            return result

    def _settle(self, tick: Callable[[], object], bots: Iterable[LocalBot]) -> None:
        for bot in bots:
            while not (bot.executive.status().ready and len(bot.mirror.view.map.columns) >= 49):
                tick()

    def listen(self) -> None:
        def listen(world: World) -> None:
            world.on_block_placed.append(lambda _, cell: self.placed.add(cell))

        self.server.call(listen)

    def _prepare(self, tick: Callable[[], object], bot: LocalBot) -> None:
        self.listen()
        if self.options.source == "chests":
            schematic = find_design(self.config.building, self.options.file).schematic
            blueprint = draw_up(load_game(VERSION), schematic)
            items = supplies(blueprint, self.options.bots, self.options.spare)
            for chest in stock_chests(self.server, items, bot.mirror.latest.body.block):
                bot.memory.chests.allow("overworld", chest)
        for _ in range(TICKS_PER_SECOND):
            tick()

    def is_due(self, event: str) -> bool:
        """Once."""
        if is_due := self.seconds >= getattr(self.options, event):
            setattr(self.options, event, math.inf)
            self.events.append(f"{event} at {self.seconds:.0f} s")
        return is_due

    def _send_zombie(self, bot: LocalBot) -> None:
        body = bot.mirror.latest.body
        if body.on_ground and self.is_due("zombie"):
            x, y, z = body.position
            self.server.command(f"summon zombie {x + 0.4} {y} {z}")

    def _watch(self, bot: LocalBot, until: float) -> MissionResult | None:
        mission = bot.submit(self.call, self.options.timeout)
        step, reflex = "", ""
        while mission.result is None and self.seconds < until:
            bot.tick()
            if not self.name and (sites := bot.memory.sites.all("overworld")):
                self.name, self.anchor = sites[0].design, sites[0].anchor
            self._send_zombie(bot)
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


class TeamRun(Run):
    def play(self) -> MissionResult:
        roster = self.config.team.roster
        with LocalTeam(self.config) as team:
            self._settle(team.tick, team.bots.values())
            self._prepare(team.tick, team.bots[roster[0]])
            self.began = self.server.tick
            goal = team.submit(f"!{self.call}", self.options.timeout)
            while goal.result is None:
                team.tick()
                self._send_zombie(team.bots[roster[0]])
                if self.is_due("kill"):
                    self.server.command(f"kill {roster[1]}")
                if self.is_due("drop"):
                    team.kill(roster[-1])
                if self.is_due("restart"):
                    team.restart_coordinator()
                    goal = team.submit(f"!{self.call}", self.options.timeout)
            self._read(team.coordinator.graph)
            return goal.result

    def _read(self, graph: TaskGraph) -> None:
        for span in graph.spans() if self.options.verbose else ():
            times = f"{span.start:6.1f} to {span.end:6.1f} s"
            print(f"{times}  {span.bot}: {span.title}: {span.outcome}, {span.reason[:300]}")
        for part in (part for task in graph if task.origin == "building" for part in task.parts):
            call = read_command(part.goal)
            self.name, self.anchor = call.file, call.position or self.anchor


def main() -> int:
    options = arguments(__doc__)
    return judge(options, TeamRun if options.bots > 1 else Run)


def judge(options: argparse.Namespace, kind: type[Run]) -> int:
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
        if options.bots > 1:
            del settings["memory.file"]
            settings["team.roster"] = [f"Bot{number + 1}" for number in range(options.bots)]
            settings |= {"team.login_spacing": 0, "team.file": str(Path(folder) / "graph.sqlite")}
        config = load_config(None, settings)
        with Simulator(config.sim, VERSION) as server:
            config = overridden(config, {"link.server": f"127.0.0.1:{server.port}"})
            run = kind(options, server, config)
            result, seconds = run.play(), run.seconds
            design = find_design(config.building, run.name or options.file)
            wood = design.wood or "oak"
            blueprint = draw_up(load_game(VERSION), design.schematic, options.rotation, wood)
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
