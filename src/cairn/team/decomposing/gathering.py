"""Gathering: every bot digs until the team holds enough in all.

A bot without a share gets an even part of what the team still lacks. So one that finishes early
takes over some of a slower one's work, or a lost one's, and nobody is interrupted until the end.
The bots' claims keep them at different trees and veins.
"""

from math import ceil

from cairn.game.game import Game
from cairn.navigation.deposits import wild_blocks
from cairn.team.decomposing.contract import Job, Team
from cairn.team.tasks import Part, Task, TaskState
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import harvest_of, members, parts_of
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import Collect, Obtain, Skill

_SECONDS_EACH = 4.0
_FRUITLESS = 2
"""So many failed shares that brought nothing, and a bot gets no other."""


def takes(game: Game, call: Skill) -> bool:
    """Any `collect`, and an `obtain` of what is dug out of the ground or a tree as it is."""
    if not isinstance(call, Obtain):
        return isinstance(call, Collect)
    if len(parts_of(call.item)) > 1:
        return False
    states = (game.blocks[block].default_state for block in wild_blocks(game, call.item))
    is_dug = any(game.blocks.full_cube[state] for state in states)
    return is_dug and not members(game, call.item).isdisjoint(harvest_of(game, call.item).drops)


def look(job: Job, team: Team) -> list[Task]:
    call = job.call
    assert isinstance(call, Collect | Obtain)
    name, held = _name_of(call), _held(job, team, call)
    have = sum(count - _carried_before(job, call, bot, count) for bot, count in held.items())
    if (lacking := call.count - have) <= 0:
        job.summary = f"gathered {have} {name}"
        for task in job.open:
            team.finish(task, "the team has enough")
        return []
    for task in job.open:
        if _bot_of(task) not in team.bots and not job.bots:
            team.finish(task, f"{_bot_of(task)} has dropped out")
    able = [bot for bot in job.bots or team.able(type(call)) if not _is_spent(job, bot, held)]
    if not able:
        failed = job.having(TaskState.FAILED)
        why = failed[-1].reason if failed else f"no bot may {call.name()}"
        raise Failure(Code.NOT_FOUND, f"the team has {max(0, have)} of {call.count} {name}: {why}")
    ours = {task.id for task in job.open}
    elsewhere = {bot for bot, task in team.graph.busy.items() if task not in ours}
    share = ceil(lacking / max(1, len(set(able) - elsewhere)))
    working = set(map(_bot_of, job.open))
    idle = sorted((bot for bot in able if bot not in working), key=elsewhere.__contains__)
    # More bots than items would race for them, and bring too many.
    takers = idle[: max(0, call.count - len(working))]
    return [_share(job, call, bot, share, held.get(bot, 0)) for bot in takers]


def _name_of(call: Collect | Obtain) -> str:
    return call.block if isinstance(call, Collect) else call.item


def _held(job: Job, team: Team, call: Collect | Obtain) -> dict[str, int]:
    """What a bot has taken with it off the server does not count."""
    game, name = team.game, _name_of(call)
    held = team.held(
        harvest_of(game, name).drops if isinstance(call, Collect) else members(game, name)
    )
    return {bot: held[bot] for bot in team.bots if not job.bots or bot in job.bots}


def _carried_before(job: Job, call: Collect | Obtain, bot: str, count: int) -> int:
    """If more is asked for, what the bot had when the job first saw it."""
    wants_more = isinstance(call, Collect) or call.more
    return int(job.notes.setdefault(f"had {bot}", count)) if wants_more else 0


def _bot_of(task: Task) -> str:
    return task.parts[0].bots[0]


def _is_spent(job: Job, bot: str, held: dict[str, int]) -> bool:
    failed = (task for task in job.having(TaskState.FAILED) if _bot_of(task) == bot)
    return sum(int(task.notes["had"]) >= held.get(bot, 0) for task in failed) >= _FRUITLESS


def _share(job: Job, call: Collect | Obtain, bot: str, count: int, had: int) -> Task:
    """If it is sent a second time it may ask too much, which the team's total cuts short."""
    update = (
        {"count": count} if isinstance(call, Collect) else {"count": had + count, "more": False}
    )
    return Task(
        job.new_id(),
        f"gather {count} {_name_of(call)}",
        (Part(f"!{call.model_copy(update=update)}", (bot,)),),
        estimate=count * _SECONDS_EACH,
        max_attempts=1,
        origin="gathering",
        notes={"had": had},
    )
