"""What is written on each task, and beside it."""

from dataclasses import dataclass

from cairn.team.state import TaskView
from cairn.team.tasks import TaskState
from cairn.team.wording import hindrances
from cairn.world.description import counted

LOOKS = ("done", "running", "ready", "waiting", "stuck", "failed")


@dataclass(frozen=True, slots=True)
class Label:
    title: str
    look: str
    caption: str
    facts: tuple[str, ...]
    blockers: tuple[str, ...]


def label_of(task: TaskView) -> Label:
    look = "stuck" if task.stuck and task.state != TaskState.FAILED else task.state.name.lower()
    blockers = hindrances(task)
    who = ", ".join(task.crew) if task.goals else "milestone"
    caption = blockers[0] if blockers else " · ".join(filter(None, (look, who)))
    facts = [*task.goals, f"estimated at {task.estimate:.0f} s"] if task.goals else ["a milestone"]
    if task.attempts:
        facts.append(counted(task.attempts, "failed attempt"))
    if task.reason and task.state != TaskState.FAILED:
        facts.append(task.reason)
    return Label(task.title, look, caption, tuple(facts), blockers)
