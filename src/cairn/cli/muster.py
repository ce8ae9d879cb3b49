"""All that `cairn team` and its launch file do before they start the nodes."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from cairn.cli.options import MOST_BOTS, TEAM_OPTIONS, Values
from cairn.cli.preparation import (
    NO_OWNER,
    Preparation,
    checked_config,
    how_to_watch,
    seat,
    venue,
    written,
)
from cairn.config.loading import overridden
from cairn.config.root import Config
from cairn.nodes.bringup import RECORD_PARAMETER, NodeSpec
from cairn.nodes.namespace import DEFAULT_NAMESPACE, claim
from cairn.recording.room import make_room
from cairn.vocabulary.codes import InputError

STAFF = (NodeSpec("coordinator"), NodeSpec("planner"))
"""The nodes in the team's own namespace. Each bot has those of a lone one."""

_USUAL_BOTS = 2
_LONGEST_NAME = 16


@dataclass(frozen=True, slots=True)
class Muster:
    staff: Preparation
    bots: dict[str, Preparation]
    """Those of this machine, by their names as players."""
    absentees: tuple[str, ...] = ()
    """The rest of the roster, which somebody else starts."""

    @property
    def namespace(self) -> str:
        return self.staff.namespace


@contextmanager
def muster(values: Values, goal: str | None) -> Iterator[Muster]:
    """Refuses bad input, takes the namespaces, and serves the simulator if there is no server."""
    given = _listed(values.get("name", ""))
    config = checked_config({**values, "name": "".join(given[:1])}, goal, TEAM_OPTIONS)
    expected = _listed(values.get("expect", ""))
    if expected and not config.link.server:
        raise InputError("--expect needs --server, so that the other bots can join the same one.")
    names = _names(values.get("bots", ""), given, expected, config)
    config = overridden(config, {"team.roster": [*names, *expected]})
    wanted = values.get("namespace") or config.team.namespace or DEFAULT_NAMESPACE
    record = Path(values["record"]).absolute() if values.get("record") else None
    with venue(config, values) as (config, _, where):
        members = [_as_member(config, name) for name in names]
        with prepare_team(config, members, wanted, record) as ready:
            lines = [
                f"{', '.join(names)} {'are' if names[1:] else 'is'} joining {where}.",
                *(
                    f"Expecting `cairn run --team {ready.namespace} --name {it}`."
                    for it in expected
                ),
                how_to_watch(ready.namespace, values),
                NO_OWNER * (goal is None and not config.companion.owners),
                f"Recording to {record}" * bool(record),
            ]
            greeting = "\n".join(filter(None, lines))
            yield replace(ready, staff=replace(ready.staff, greeting=greeting))


@contextmanager
def prepare_team(
    config: Config, members: Sequence[Config], namespace: str, record: Path | None = None
) -> Iterator[Muster]:
    """For a server that is running. `config` is the coordinator's, and needs no roster."""
    names = [member.link.name for member in members]
    with ExitStack() as stack:
        namespace = stack.enter_context(claim(namespace))
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="cairn-")))
        team = {"team.namespace": namespace, "team.roster": config.team.roster or names}
        members = [overridden(member, team) for member in members]
        seats = [stack.enter_context(seat(member)) for member in members]
        if record:
            make_room(record)

        def prepared(config: Config, namespace: str, name: str) -> Preparation:
            file = written(config, folder / f"config-{name}.yaml")
            parameters = {RECORD_PARAMETER: str(record / name)} if record else {}
            return Preparation(namespace, file, "", parameters)

        # The team's planner recalls what the first bot has been told.
        first = {"link.name": names[0], "memory.file": members[0].memory.file}
        staff = prepared(overridden(config, team | first), namespace, "")
        bots = dict(zip(names, map(prepared, members, seats, names), strict=True))
        yield Muster(staff, bots, tuple(each for each in config.team.roster if each not in bots))


def _listed(names: str) -> list[str]:
    return names.replace(",", " ").split() or [names] * bool(names)


def _names(number: str, given: list[str], expected: list[str], config: Config) -> list[str]:
    """Those listed, or the roster of the configuration, or the one name with numbers."""
    if number and not (number.isdecimal() and len(number) < 9 and 1 <= int(number) <= MOST_BOTS):
        raise InputError(f"--bots must be from 1 to {MOST_BOTS}, not {number[:32]!r}.")
    roster = [name for name in config.team.roster if name.lower() not in map(str.lower, expected)]
    listed = given if given[1:] or (given and number == "1") else roster * (not given)
    if not listed:
        base = config.link.name[: _LONGEST_NAME - 1]
        return [f"{base}{place + 1}" for place in range(int(number or _USUAL_BOTS))]
    if number and int(number) != len(listed):
        raise InputError(f"--bots is {number}, but {len(listed)} bots are named.")
    if len(listed) > MOST_BOTS:
        raise InputError(f"One machine starts at most {MOST_BOTS} bots, not {len(listed)}.")
    return listed


def _as_member(config: Config, name: str) -> Config:
    """Its memory holds its goals, so no two share a file."""
    file = Path(config.memory.file)
    own = str(file.parent / f"{file.stem}-{name.lower()}{file.suffix}") * bool(config.memory.file)
    return overridden(config, {"link.name": name, "memory.file": own})
