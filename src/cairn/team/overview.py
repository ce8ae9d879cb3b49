"""Cuts a graph of any size down to what a topic can carry and a person can take in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from cairn.team.blockers import Blockers
from cairn.team.graph import TaskGraph
from cairn.team.state import BotView, TaskView, TeamState
from cairn.team.tasks import BY_ORDER, Span, Task, TaskState, Worker

MAX_SHOWN = 600
MAX_SPANS = 1000
_MAX_EDGES = 4000
_MAX_TEXT = 240


def overview(graph: TaskGraph, workers: Sequence[Worker]) -> TeamState:
    """What the graph and the scheduler know. The coordinator adds the rest."""
    shown = _selection(graph)
    after = {key: [each for each in task.after if each in shown] for key, task in shown.items()}
    crowded = sum(map(len, after.values())) > _MAX_EDGES
    blockers = Blockers(graph, workers)
    views = (
        TaskView(
            task.id,
            _clipped(task.title),
            task.state,
            tuple(after[task.id][-(_MAX_EDGES // len(shown)) if crowded else 0 :]),
            tuple(_clipped(part.goal) for part in task.parts),
            task.crew,
            task.attempts,
            task.estimate,
            _clipped(task.reason),
            tuple(map(_clipped, blockers.of(task.id))),
            blockers.stuck(task.id),
        )
        for task in sorted(shown.values(), key=BY_ORDER)
    )
    spans = graph.spans(MAX_SPANS)
    return TeamState(
        game_seconds=graph.now,
        counts=tuple(len(graph.having(state)) for state in TaskState),
        tasks=tuple(views),
        bots=tuple(
            BotView(
                each.name,
                task=graph.busy.get(each.name, ""),
                absent=each.absent,
                position=each.position,
            )
            for each in workers
        ),
        spans=tuple(
            replace(span, title=_clipped(span.title), reason=_clipped(span.reason))
            for span in spans
        ),
        spans_left_out=max(0, graph.count_logged(Span) - MAX_SPANS),
    )


def _clipped(text: str) -> str:
    return text if len(text) <= _MAX_TEXT else text[: _MAX_TEXT - 1] + "…"


def _selection(graph: TaskGraph) -> dict[str, Task]:
    shown: dict[str, Task] = {}
    for task in _by_interest(graph):
        shown[task.id] = task
        if len(shown) == MAX_SHOWN:
            break
    return shown


def _by_interest(graph: TaskGraph) -> Iterator[Task]:
    """The work in hand and a share of what went just before it, then outwards. With repeats."""
    share = MAX_SHOWN // 4
    ready, done = graph.having(TaskState.READY), list(graph.having(TaskState.DONE))[::-1]
    front = [
        *graph.having(TaskState.RUNNING),
        *islice(graph.having(TaskState.FAILED), share),
        *islice(ready, share),
    ]
    yield from chain(front, done[:share])
    yield from map(graph.__getitem__, graph.downstream([task.id for task in front], MAX_SHOWN))
    yield from chain(ready, graph.having(TaskState.FAILED), graph.having(TaskState.WAITING), done)
