"""From a suite and the user's choices to a list of episodes. All bad input is refused here."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product
from pathlib import Path

from cairn.bench.suites.episode import Episode, Player, names_of
from cairn.bench.suites.schema import MAX_EPISODES, Share, Suite, Task, WorldEntry
from cairn.bench.suites.worlds import SERVER, Site, sites_of
from cairn.chat.grammar import read_goal
from cairn.codec.versions import version_named
from cairn.config.documents import BadValue, at, validated
from cairn.config.loading import flattened, overridden
from cairn.config.root import Config
from cairn.game.game import Game, load_game
from cairn.game.geometry import Vec3
from cairn.game.inventory import CARRIED
from cairn.sim.terrain.opening import open_terrain
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.materials import item_name

ALL_SEEDS = "seed"

_COUNTED = ("inventory", "items", "stored")
_LONGEST_STEM = 15
_SET_ELSEWHERE = r"link\.(server|version)|sim\.(world|start|difficulty|time|fast)"


@dataclass(frozen=True)
class Choices:
    """An empty choice of names takes them all."""

    config: Config = field(default_factory=Config)
    data: Path = Path("../shared/data")
    players: tuple[Player, ...] = ("ros",)
    real_time: bool = False
    version: str = ""
    worlds: Collection[str] = ()
    """Each is a name, or the part of one before a hyphen."""
    goals: Collection[str] = ()
    configurations: Collection[str] = ()
    seeds: tuple[int, ...] | None = None
    starts: int | None = None
    start: int | None = None
    repeats: int | None = None
    sample: int | None = None
    bots: int | None = None
    rcon: str = ""
    node_modules: str = ""


def plan(suite: Suite, choices: Choices) -> list[Episode]:
    tasks = {task.name: task for task in suite.goals}
    sites = _sites(suite, choices)
    episodes: list[Episode] = []
    for goal, name in product(
        _chosen("goal", tasks, choices.goals),
        _chosen("configuration", suite.configurations, choices.configurations),
    ):
        config = _configured(suite, name, choices)
        if choices.bots:
            tasks[goal] = _for_bots(tasks[goal], choices.bots)
        if tasks[goal].bots > 1:
            config = _for_a_team(config, tasks[goal].bots, choices)
        elif forbidden := tasks[goal].shares()[0].forbidden:
            both = tuple(dict.fromkeys((*config.companion.forbidden_skills, *forbidden)))
            config = overridden(config, {"companion.forbidden_skills": both})
        every = (
            episode
            for site in sites
            for episode in _episodes(tasks[goal], name, config, site, suite, choices)
        )
        group = list(islice(every, MAX_EPISODES + 1))
        if not group:
            raise InputError(f"The goal {goal} has no episodes: {_why_none(choices)}.")
        if suite.one_start_each and not choices.sample:
            turn = group[zlib.crc32(goal.encode()) % len(group)]
            group = [each for each in group if (each.world, each.start) == (turn.world, turn.start)]
        if len(episodes) + len(group) > MAX_EPISODES:
            raise InputError(f"A run may have at most {MAX_EPISODES} episodes.")
        for episode, player in product(_spread(group, choices.sample), choices.players):
            episodes.append(_played_by(episode, player, choices))
    return episodes


def _for_bots(task: Task, bots: int) -> Task:
    try:
        return validated(Task, task.model_dump() | {"bots": bots})
    except BadValue as error:
        raise InputError(f"The goal {task.name} does not suit --bots {bots}: {error}") from None


def _for_a_team(config: Config, bots: int, choices: Choices) -> Config:
    """Only a server that throttles logins is waited for."""
    numbered = (f"{config.link.name[:_LONGEST_STEM]}{number}" for number in range(1, bots + 1))
    roster = config.team.roster[:bots] if len(config.team.roster) >= bots else tuple(numbered)
    spacing = config.team.login_spacing if choices.rcon or config.sim.login_throttle else 0
    return overridden(config, {"team.roster": roster, "team.login_spacing": spacing})


def _why_none(choices: Choices) -> str:
    if choices.start:
        return f"no world has a start {choices.start} that suits it"
    return "a world needs two starts for it"


def _chosen(kind: str, known: Collection[str], wanted: Collection[str]) -> list[str]:
    def fits(name: str, word: str) -> bool:
        return name == word or (kind == "world" and name.startswith(f"{word}-"))

    for word in wanted:
        if not any(fits(name, word) for name in known):
            raise InputError(f"The suite has no {kind} {word!r}, only {', '.join(known)}.")
    return [name for name in known if not wanted or any(fits(name, word) for word in wanted)]


def _sites(suite: Suite, choices: Choices) -> list[Site]:
    seeds = suite.seeds if choices.seeds is None else choices.seeds
    entries = [*suite.worlds, *(WorldEntry(world=f"seed:{seed}") for seed in seeds)]
    if set(choices.worlds) == {ALL_SEEDS}:
        entries = [entry for entry in entries if entry.world.startswith("seed:")]
    sites: list[Site] = []
    for entry in entries:
        with at("worlds", entry.world):
            sites += sites_of(entry, choices.data)
    if not sites:
        raise InputError("The suite has no worlds: give it `worlds` or `seeds`.")
    [(name, count)] = Counter(site.name for site in sites).most_common(1)
    if count > 1:
        raise InputError(f"The suite has the world {name} twice.")
    names = _chosen("world", [site.name for site in sites], choices.worlds)
    if (version := choices.version or suite.version) and suite.version and not choices.worlds:
        newest = version_named(version).data_version
        older = [site for site in sites if version_named(site.version).data_version <= newest]
        sites = older or sites
    sites = [
        site._replace(version=version_named(version or site.version).name)
        for site in sites
        if site.name in names
    ]
    if choices.rcon and (len(sites) > 1 or not sites[0].starts):
        raise InputError("A server has one world: choose one that has starts, with --worlds.")
    for site in () if choices.rcon else sites:
        if site.world == SERVER:
            raise InputError("The world `server` needs --server and --rcon.")
        with at("worlds", site.world):
            open_terrain(site.world, load_game(site.version))
    return sites


def _configured(suite: Suite, name: str, choices: Choices) -> Config:
    settings = dict(flattened(suite.configurations[name]))
    try:
        for key in settings:
            if re.fullmatch(_SET_ELSEWHERE, key):
                raise BadValue(f"{key} cannot be set here.", key.split("."))
            if choices.rcon and key.startswith("sim."):
                raise BadValue(f"{key} needs the simulator.", key.split("."))
        settings |= {"sim.difficulty": suite.difficulty, "sim.time": suite.time}
        settings["sim.fast"] = not choices.real_time
        return overridden(choices.config, settings)
    except BadValue as error:
        where = "configurations", name, *error.location
        raise BadValue(f"The configuration {name}: {error}", where) from None


def _episodes(
    task: Task, configuration: str, config: Config, site: Site, suite: Suite, choices: Choices
) -> Iterator[Episode]:
    try:
        task = _checked(load_game(site.version), task, names_of(config, task))
    except BadValue as error:
        where = "goals", task.name, *error.location
        raise BadValue(f"The goal {task.name}: {error}", where) from None
    if choices.rcon and (task.distance or task.stored or task.rota):
        raise InputError(f"The goal {task.name} needs the simulator.")
    starts: list[Vec3 | None] = [*site.starts] or [None]
    for number, start in enumerate(starts[: choices.starts], 1):
        if choices.start not in (None, number):
            continue
        ends: dict[str, Vec3 | None] = {"": None}
        if task.between_starts:
            ends = {f"-to-{to}": end for to, end in enumerate(starts, 1) if to != number}
        for (leg, end), repeat in product(ends.items(), range(choices.repeats or suite.repeats)):
            place = {"sim.world": site.world, "sim.start": start, "link.version": site.version}
            yield Episode(
                id=f"{task.name}+{configuration}+{site.name}+{number}{leg}+{repeat + 1}",
                task=task,
                player="ros",
                configuration=configuration,
                world=site.name,
                start=number,
                destination=end,
                repeat=repeat + 1,
                config=overridden(config, {**place, "sim.luck": config.sim.luck + repeat}),
                rcon=choices.rcon,
            )


def _checked(game: Game, task: Task, names: Sequence[str]) -> Task:
    """With its items spelt as the game spells them, and its goal filled in."""
    each = [
        share.model_copy(update={key: _spelt(game, getattr(share, key)) for key in _COUNTED[:2]})
        for share in task.each
    ]
    counts = {key: _spelt(game, getattr(task, key)) for key in _COUNTED}
    task = task.model_copy(update={**counts, "each": tuple(each)})
    for share in task.shares():
        _require_fitting(game, share)
    goal = task.goal or " and ".join(_clauses(task, names))
    for words in filter(None, (*task.first, goal, *task.rota)):
        with at(words):
            read_goal(game, words)
    return task.model_copy(update={"goal": goal})


def _require_fitting(game: Game, share: Share) -> None:
    for name in share.inventory:
        with at(name):
            game.items.id(name)
    stacks = (math.ceil(n / game.items[name].stack_size) for name, n in share.inventory.items())
    if sum(stacks) > len(CARRIED):
        raise BadValue(f"Its inventory takes more than {len(CARRIED)} slots.", ["inventory"])


def _clauses(task: Task, names: Sequence[str]) -> Iterator[str]:
    """Of a goal that asks for the `items`, and for them to be with the right bots."""
    yield from (f"obtain {count} {item}" for item, count in task.items.items())
    holdings = [share.items for share in task.each]
    # A team that is asked for several things brings them together anyway.
    if task.with_one_bot and len(task.items) == 1 and min(task.items.values()) > 1:
        holdings = [task.items]
    for name, items in zip(names, holdings if task.bots > 1 else (), strict=False):
        yield from (f"give {count} {item} to {name}" for item, count in items.items())


def _spelt(game: Game, counts: dict[str, int]) -> dict[str, int]:
    spelt = {}
    for text, count in counts.items():
        with at(text):
            if (name := item_name(game, text)) in spelt:
                raise InputError(f"{name} is given twice.")
        spelt[name] = count
    return spelt


def _spread(episodes: list[Episode], count: int | None) -> list[Episode]:
    """Evenly spaced, so that nobody picks the easy ones."""
    if count is None or count >= len(episodes):
        return episodes
    return [episodes[math.floor((each + 0.5) * len(episodes) / count)] for each in range(count)]


def _played_by(episode: Episode, player: Player, choices: Choices) -> Episode:
    update: dict[str, object] = {"id": f"{episode.id}+{player}", "player": player}
    if player == "mineflayer":
        # It is made for servers without an anti-cheat, and would lose time to refusals.
        update["config"] = overridden(episode.config, {"sim.anti_cheat": False})
        update["node_modules"] = choices.node_modules
    return episode.model_copy(update=update)
