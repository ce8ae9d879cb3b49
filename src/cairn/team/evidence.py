"""Two graphs and the links between them: what a team knew, and the actions that it considered.

A task's readiness and the facts about the bots lead to actions. The chosen action leads to an
outcome, which is known from then on and makes later tasks ready.
"""

from collections import defaultdict, deque
from dataclasses import asdict
from typing import Any

from cairn.team.graph import TaskGraph
from cairn.team.scheduling.decisions import Assignment
from cairn.team.tasks import Span, TaskState

Record = dict[str, Any]


def with_outcomes(graph: TaskGraph) -> list[tuple[Assignment, Span]]:
    """Each assignment, oldest first, and the span that it began."""
    spans = defaultdict[tuple[str, str, float], deque[Span]](deque)
    for span in graph.spans():
        spans[span.task, span.bot, span.start].append(span)
    made = graph.logged(Assignment)
    return [(each, spans[each.task, each.bot, each.at].popleft()) for each in made]


class DualGraph:
    def __init__(self, graph: TaskGraph) -> None:
        self.known: list[Record] = []
        self.actions: list[Record] = []
        self.edges: list[Record] = []
        self._graph = graph
        self._setbacks: dict[str, list[tuple[Span, str]]] = defaultdict(list)
        decisions = with_outcomes(graph)
        self._ready = {each.task for each, _ in decisions}
        self._ready.update(task.id for task in graph if task.state != TaskState.WAITING)
        self._add_tasks({each.task: each.title for each, _ in decisions})
        for number, (assignment, span) in enumerate(decisions, 1):
            self._add_decision(number, assignment, span)

    def _is_done(self, task_id: str) -> bool:
        return task_id in self._graph and self._graph[task_id].state == TaskState.DONE

    def _add_tasks(self, titles: dict[str, str]) -> None:
        graph = self._graph
        for task_id, title in (titles | {task.id: task.title for task in graph}).items():
            if task_id not in self._ready:
                continue
            ready = self._know(f"ready:{task_id}", "task_ready", f"{title!r} was ready")
            for earlier in graph[task_id].after if task_id in graph else ():
                if self._is_done(earlier):
                    self._link(f"done:{earlier}", ready, "enables")
            if self._is_done(task_id):
                done = self._know(f"done:{task_id}", "task_done", f"{title!r} was done")
                self._link(ready, done, "precedes")

    def _add_decision(self, number: int, made: Assignment, span: Span) -> None:
        chosen = f"action:{number}:{made.bot}"
        for candidate in made.candidates:
            bot, action = candidate.bot, f"action:{number}:{candidate.bot}"
            facts = asdict(candidate) | {"at": made.at}
            cost = facts.pop("cost")
            if action == chosen:
                facts |= {"position": made.position, "carried": dict(made.carried)}
            seen = self._know(f"bot:{number}:{bot}", "bot", f"{bot} was free and able", **facts)
            verdict = "chosen" if action == chosen else "passed_over"
            self._consider(action, number, made, verdict, bots=[bot], cost=cost)
            self._link(seen, action, "supports")
        for index, (reason, bots) in enumerate(made.refused.items()):
            action = f"action:{number}:refused:{index}"
            fact = self._know(f"bar:{number}:{index}", "bar", reason, at=made.at, bots=bots)
            self._consider(action, number, made, "refused", bots=bots)
            self._link(fact, action, "rules_out")
        for earlier, setback in self._setbacks[made.task]:
            if earlier.end <= made.at and earlier.start < made.at:
                self._link(setback, chosen, "prompts_retry")
        if span.outcome == "running":
            return
        words = f"{made.bot}: {span.outcome}" + (f", {span.reason}" if span.reason else "")
        outcome = self._know(f"outcome:{number}", "outcome", words, at=span.end)
        self._link(chosen, outcome, "results_in")
        if span.outcome != "done":
            self._setbacks[made.task].append((span, outcome))
        elif self._is_done(made.task):
            self._link(outcome, f"done:{made.task}", "establishes")

    def _know(self, key: str, kind: str, text: str, **facts: object) -> str:
        self.known.append({"id": key, "kind": kind, "text": text, **facts})
        return key

    def _consider(
        self, key: str, number: int, made: Assignment, verdict: str, **rest: object
    ) -> None:
        about = {"decision": number, "at": made.at, "task": made.task, "part": made.part}
        self.actions.append({"id": key, **about, "goal": made.goal, "verdict": verdict, **rest})
        self._link(f"ready:{made.task}", key, "calls_for")

    def _link(self, source: str, target: str, relation: str) -> None:
        self.edges.append({"from": source, "to": target, "relation": relation})
