"""Checks a task's own fields, and rewrites the tasks round one that is deleted or split."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cairn.config.team import MAX_BOTS
from cairn.team.tasks import Part, Task
from cairn.vocabulary.codes import InputError

MAX_ID = 120


def _flaw(task: Task) -> str:
    if len(task.parts) > MAX_BOTS:
        return f"needs more than {MAX_BOTS} bots"
    if not (0 <= task.estimate < math.inf and 0 <= task.timeout < math.inf):
        return "needs an estimate and a timeout of 0 seconds or more"
    if task.max_attempts < 1:
        return "must be allowed at least one attempt"
    for part in task.parts:
        if not part.goal.strip():
            return "has a part without a goal"
        if part.place and not all(map(math.isfinite, part.place)):
            return "has a place that is no position"
        if min((*part.needs.values(), *part.wants.values()), default=1) < 1:
            return "asks for less than one of an item"
    return ""


def as_new(task: Task, order: tuple[int, ...]) -> Task:
    """The task with no past, and after every task whose bot it must have."""
    if not 1 <= len(task.id) <= MAX_ID:
        raise InputError(f"A task's id is 1 to {MAX_ID} characters, not {task.id[:MAX_ID]!r}.")
    if flaw := _flaw(task):
        raise InputError(f"Task {task.id!r} {flaw}.")
    limits = task.estimate if task.parts else 0.0, task.timeout, task.priority, task.max_attempts
    labels = task.origin, task.job, task.notes
    after = predecessors(task.parts, task.after)
    return Task(task.id, task.title, task.parts, after, *limits, *labels, order=order)


def predecessors(parts: Sequence[Part], after: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*after, *(part.same_as for part in parts if part.same_as))))


def bypassing(task: Task, gone: Task) -> Task:
    """A follower of a deleted task waits for what that one waited for, and takes on its bots."""

    def freed(part: Part) -> Part:
        if part.same_as != gone.id:
            return part
        model = gone.parts[part.same_as_part]
        bots = part.bots or model.bots
        return replace(part, bots=bots, same_as=model.same_as, same_as_part=model.same_as_part)

    return _rewired(task, gone.id, gone.after, tuple(map(freed, task.parts)))


def pieces_of(whole: Task, pieces: Sequence[Task]) -> list[Task]:
    """Each piece that comes after no other piece comes after all that the whole did."""
    ids = {piece.id for piece in pieces}
    made = [as_new(piece, (*whole.order, index)) for index, piece in enumerate(pieces)]
    return [
        replace(piece, after=predecessors((), (*whole.after, *piece.after)))
        if ids.isdisjoint(piece.after)
        else piece
        for piece in made
    ]


def after_pieces(task: Task, whole: str, pieces: Sequence[Task]) -> Task:
    """A follower of a split task waits for all the pieces. The last stands for the whole's bots."""
    inner = {earlier for piece in pieces for earlier in piece.after}
    ends = [piece.id for piece in pieces if piece.id not in inner]
    parts = tuple(
        replace(part, same_as=pieces[-1].id) if part.same_as == whole else part
        for part in task.parts
    )
    return _rewired(task, whole, ends, parts)


def _rewired(task: Task, gone: str, instead: Sequence[str], parts: tuple[Part, ...]) -> Task:
    kept = [earlier for earlier in task.after if earlier != gone]
    return replace(task, parts=parts, after=predecessors(parts, (*kept, *instead)))


def check_ties(task: Task, tasks: Mapping[str, Task]) -> None:
    for part in task.parts:
        if part.same_as and not 0 <= part.same_as_part < len(tasks[part.same_as].parts):
            raise InputError(
                f"Task {task.id!r} needs the bot of part {part.same_as_part} of "
                f"{part.same_as!r}, which has no such part."
            )
