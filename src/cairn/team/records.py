"""The files that say what a team did, and why."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from graphlib import TopologicalSorter
from pathlib import Path

from pydantic import TypeAdapter

from cairn.team.blockers import Blockers
from cairn.team.evidence import DualGraph, Record, with_outcomes
from cairn.team.graph import TaskGraph
from cairn.team.state import TeamState
from cairn.team.tasks import Edit, TaskState, Worker
from cairn.vocabulary.codes import InputError

FORMAT = 1
TEAM_STATE_FILE = "team_state.json"


def snapshot(graph: TaskGraph, workers: Sequence[Worker]) -> Record:
    blockers = Blockers(graph, workers)
    tasks = [
        asdict(task)
        | {
            "state": task.state.name.lower(),
            "code": task.code.name.lower(),
            "stuck": blockers.stuck(task.id),
            "blockers": [asdict(each) for each in blockers.detailed(task.id)],
        }
        for task in graph
    ]
    return {
        "counts": {state.name.lower(): len(graph.having(state)) for state in TaskState},
        "bots": [worker.name for worker in workers],
        "tasks": tasks,
        "edges": [{"from": earlier, "to": task.id} for task in graph for earlier in task.after],
        "edits": [asdict(edit) for edit in graph.logged(Edit)],
        "timeline": [asdict(span) for span in graph.spans()],
    }


def dual_dag(graph: TaskGraph) -> Record:
    dual = DualGraph(graph)
    return {"known": dual.known, "actions": dual.actions, "edges": dual.edges}


def decision_support(graph: TaskGraph) -> Record:
    decisions = [
        {"decision": number, **asdict(made), "outcome": span.outcome, "reason": span.reason}
        for number, (made, span) in enumerate(with_outcomes(graph), 1)
    ]
    return {"decisions": decisions}


def write_records(
    folder: Path, graph: TaskGraph, workers: Sequence[Worker], state: TeamState
) -> None:
    head = {"format": FORMAT, "goal": state.goal, "policy": state.policy, "at": graph.now}
    whole = replace(state, spans=tuple(graph.spans()), spans_left_out=0)
    files = {
        "task_graph_snapshot.json": head | snapshot(graph, workers),
        "dual_dag_artifact.json": head | dual_dag(graph),
        "decision_support.json": head | decision_support(graph),
        TEAM_STATE_FILE: {"format": FORMAT, **asdict(whole)},
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, record in files.items():
        draft = folder / f"{name}.part"
        draft.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
        draft.replace(folder / name)


def read_team_state(folder: Path) -> TeamState:
    path = folder / TEAM_STATE_FILE
    damaged = InputError(f"{path} is damaged, or is not the record of a team.")
    try:
        state = TypeAdapter(TeamState).validate_json(path.read_bytes())
        TopologicalSorter({task.id: task.after for task in state.tasks}).prepare()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except ValueError:
        raise damaged from None
    times = (state.game_seconds, *(at for span in state.spans for at in (span.start, span.end)))
    if len(state.counts) != len(TaskState) or not all(map(math.isfinite, times)):
        raise damaged
    return state
