"""The team's goals in the order of their turns, kept with the graph."""

from pydantic import BaseModel

from cairn.team.goal import TeamGoal
from cairn.team.graph import TaskGraph
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.missions import MissionResult

MAX_GOALS = 64

_NOTE = "agenda"
_REMEMBERED = 16


class _Agenda(BaseModel):
    goals: list[tuple[str, str, float, str, str]] = []
    """Id, words, timeout, key and speaker."""
    results: dict[str, MissionResult] = {}
    """Of the last few that had a key."""
    paused: bool = False


class TeamQueue:
    def __init__(self, graph: TaskGraph) -> None:
        self._graph = graph
        agenda = _Agenda.model_validate_json(graph.notes.get(_NOTE, "{}"))
        self.goals = [
            TeamGoal(words, timeout, key, speaker=speaker, id=goal_id, restored=True)
            for goal_id, words, timeout, key, speaker in agenda.goals
        ]
        self.paused = agenda.paused
        self._results = agenda.results
        self._repeats: list[TeamGoal] = []

    def add(self, goal: TeamGoal) -> None:
        """One that has been sent before shares that one's result."""
        if goal.key in self._results:
            goal.end(self._results[goal.key])
            return
        if first := next((each for each in self.goals if each.is_repeated_by(goal)), None):
            goal.id, first.key, first.restored = first.id, goal.key or first.key, False
            self._repeats.append(goal)
        elif len(self.goals) < MAX_GOALS:
            self.goals.append(goal)
        else:
            raise InputError(f"There are {MAX_GOALS} goals in the queue already.")
        self.save()

    def remove(self, goal_id: str, result: MissionResult) -> list[TeamGoal]:
        """Gives the goal and its repeats, which are yet to be told."""
        gone = [each for each in (*self.goals, *self._repeats) if each.id == goal_id]
        self.goals = [each for each in self.goals if each not in gone]
        self._repeats = [each for each in self._repeats if each not in gone]
        results = self._results | {each.key: result for each in gone if each.key}
        self._results = dict(list(results.items())[-_REMEMBERED:])
        self.paused &= bool(self.goals)
        self.save()
        return gone

    def save(self) -> None:
        goals = [(it.id, it.words, it.timeout, it.key, it.speaker) for it in self.goals]
        agenda = _Agenda(goals=goals, results=self._results, paused=self.paused)
        self._graph.note(_NOTE, agenda.model_dump_json())
