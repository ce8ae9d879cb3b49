"""Times one bot and teams on the same gathering job, by the simulator's own inventories.

python -m tools.gathering WORLD... [--bots 1 2 4] [--item logs] [--count 128]

The clock runs in game time from the goal, which is given once every bot stands at the start.
"""

import argparse
import statistics
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from cairn.bench.local import LocalBot
from cairn.bench.local_team import LocalTeam
from cairn.bench.suites.schema import WorldEntry
from cairn.bench.suites.worlds import Site, sites_of
from cairn.config.loading import load_config, overridden
from cairn.game.game import load_game
from cairn.game.geometry import TICKS_PER_SECOND
from cairn.sim.simulator import Simulator
from cairn.vocabulary.materials import harvest_of

_SETTLING_TICKS = 100
"""For the chunks to arrive."""


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("worlds", nargs="+", help="seed:N, or a world of the data folder by name")
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--bots", type=int, nargs="+", default=[1, 2, 4])
    parser.add_argument("--item", default="logs")
    parser.add_argument("--count", type=int, default=128)
    parser.add_argument("--timeout", type=float, default=1200, metavar="SECONDS")
    parser.add_argument("--verbose", action="store_true", help="list each bot's shares")
    return parser.parse_args()


def site_named(name: str, data: Path) -> Site:
    sites = sites_of(WorldEntry(world=name if name.startswith("seed:") else "data"), data)
    named = (site for site in sites if name in (site.name, site.world))
    return next(named, None) or sys.exit(f"{data} lists no world called {name}.")


def seconds_for(site: Site, bots: int, options: argparse.Namespace) -> float:
    """One bot works as under `cairn run`, with no coordinator."""
    names = [f"Cairn{number + 1}" for number in range(bots)]
    start = {"sim.start": site.starts[0]} if site.starts else {}
    config = load_config(None, {"sim.world": site.world, "sim.fast": True} | start)
    goal = f"gather {options.count} {options.item}"
    with Simulator(config.sim, site.version) as server:
        config = overridden(config, {"link.server": f"127.0.0.1:{server.port}"})
        if bots == 1:
            with LocalBot(overridden(config, {"link.name": names[0]})) as bot:
                return race(server, site, names, bot.tick, lambda: bot.submit(goal), options)
        with LocalTeam(overridden(config, {"team.roster": names, "team.login_spacing": 0})) as team:
            seconds = race(server, site, names, team.tick, lambda: team.submit(goal), options)
            for it in team.coordinator.graph.spans() if options.verbose else ():
                print(f"  {it.start:6.1f} {it.end:6.1f} {it.bot} {it.title}: {it.reason}")
            return seconds


def race(
    server: Simulator,
    site: Site,
    names: Sequence[str],
    tick: Callable[[], object],
    begin: Callable[[], object],
    options: argparse.Namespace,
) -> float:
    items = harvest_of(load_game(site.version), options.item).drops
    if not items:
        sys.exit(f"Nothing is dug for {options.item}: name a block, its drop or a group.")
    for _ in range(_SETTLING_TICKS):
        tick()
    begin()
    began = server.tick
    while (seconds := (server.tick - began) / TICKS_PER_SECOND) < options.timeout:
        for _ in range(TICKS_PER_SECOND // 4):
            tick()
        held = (server.inventory_of(name) for name in names)
        if (
            sum(count for each in held for item, count in each.items() if item in items)
            >= options.count
        ):
            break
    if server.violations:
        sys.exit(f"A bot broke the game's rules: {server.violations[0]}")
    return (server.tick - began) / TICKS_PER_SECOND if seconds < options.timeout else float("inf")


def main() -> None:
    options = arguments()
    gains: dict[int, list[float]] = {bots: [] for bots in options.bots[1:]}
    for name in options.worlds:
        site = site_named(name, options.data)
        first = seconds_for(site, options.bots[0], options)
        print(f"{name}, {options.bots[0]} at work: {first:.1f} s", flush=True)
        for bots, ratios in gains.items():
            seconds = seconds_for(site, bots, options)
            ratios.append(first / seconds)
            print(
                f"{name}, {bots} at work: {seconds:.1f} s, {ratios[-1]:.2f} times as fast",
                flush=True,
            )
    for bots, ratios in gains.items():
        print(f"Median, {bots} at work: {statistics.median(ratios):.2f} times as fast")


if __name__ == "__main__":
    main()
