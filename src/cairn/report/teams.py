"""What a report draws of a team."""

from dataclasses import dataclass
from pathlib import Path

from cairn.team.drawing.labels import Label, label_of
from cairn.team.drawing.lanes import Lanes, lanes_of
from cairn.team.drawing.layout import Layers, Layout
from cairn.team.records import TEAM_STATE_FILE, read_team_state
from cairn.team.state import TeamState
from cairn.team.tasks import TaskState
from cairn.team.wording import held_up, omissions, tally
from cairn.world.description import counted

_ROOM = 1060, 520


@dataclass
class TeamSheet:
    name: str
    goal: str
    state: str
    note: str
    facts: list[str]
    ids: list[str]
    labels: list[Label]
    before: list[list[int]]
    order: list[int]
    """The tasks' indexes, each after those that it comes after."""
    settled: list[float | None]
    """When each task was done or had failed for good."""
    held_up: list[int]
    fitted: Layout
    titled: Layout
    lanes: Lanes


def is_team(folder: Path) -> bool:
    return (folder / TEAM_STATE_FILE).is_file()


def sheet_of_team(folder: Path) -> TeamSheet:
    state = read_team_state(folder)
    layers, ids = Layers(state.tasks), [task.id for task in state.tasks]
    policy = state.policy and f"policy {state.policy}"
    return TeamSheet(
        name=folder.resolve().name,
        goal=state.goal,
        state=("success" if state.ok else "failure") if state.ended else "unfinished",
        note=state.note,
        facts=[
            tally(state),
            counted(len(state.bots), "bot"),
            policy,
            omissions(state),
        ],
        ids=ids,
        labels=[*map(label_of, state.tasks)],
        before=layers.before,
        order=layers.order,
        settled=_settled(state, layers),
        held_up=[ids.index(task.id) for task in held_up(state)],
        fitted=layers.fitted(*_ROOM),
        titled=layers.titled(),
        lanes=lanes_of(state),
    )


def _settled(state: TeamState, layers: Layers) -> list[float | None]:
    ends = {span.task: span.end for span in state.spans}
    settled: list[float | None] = [None] * len(state.tasks)
    for index in layers.order:
        task = state.tasks[index]
        if task.state == TaskState.FAILED:
            settled[index] = ends.get(task.id, state.game_seconds)
        elif task.state == TaskState.DONE:
            earlier = (settled[each] or 0.0 for each in layers.before[index])
            settled[index] = max([ends.get(task.id, 0.0), *earlier])
    return settled
