"""A team's state in words, for `cairn status`, the dashboard and the report."""

from collections.abc import Sequence

from cairn.team.state import BotView, TaskView, TeamState
from cairn.team.tasks import TaskState

_LISTED = 5


def first_few(words: Sequence[str], most: int, between: str = ", ") -> str:
    return between.join(words[:most]) + f" and {len(words) - most} more" * (len(words) > most)


def tally(state: TeamState) -> str:
    if not any(state.counts):
        return "No tasks"
    others = (TaskState.RUNNING, TaskState.READY, TaskState.WAITING, TaskState.FAILED)
    rest = [f"{state.counts[each]:,} {each.name.lower()}" for each in others if state.counts[each]]
    return ", ".join(
        [f"{state.counts[TaskState.DONE]:,} of {sum(state.counts):,} tasks done", *rest]
    )


def omissions(state: TeamState) -> str:
    tasks = f"The {len(state.tasks)} tasks round the work in hand are shown."
    spans = f"The first {state.spans_left_out:,} spans are left out."
    said = (tasks, len(state.tasks) < sum(state.counts)), (spans, state.spans_left_out)
    return " ".join(words for words, applies in said if applies)


def occupation(bot: BotView, state: TeamState) -> str:
    """Words that follow the bot's name."""
    if bot.absent or not bot.task:
        return bot.absent or "is free"
    title = next((task.title for task in state.tasks if task.id == bot.task), bot.task)
    return f"works on {title!r}" + (f": {bot.step}" if bot.step else "")


def held_up(state: TeamState) -> list[TaskView]:
    """The tasks that have failed, then those that are stuck, then the others that wait."""
    tasks = [task for task in state.tasks if task.blockers or task.state == TaskState.FAILED]
    return sorted(tasks, key=lambda task: (not task.stuck, -task.state))


def hindrances(task: TaskView) -> tuple[str, ...]:
    """Words that follow the task's title."""
    return (f"has failed: {task.reason}",) if task.state == TaskState.FAILED else task.blockers


def summary(state: TeamState) -> str:
    lines = [f"Team goal: {state.goal or 'none'}", tally(state) + ".", state.note]
    lines += [f"  {bot.name} {occupation(bot, state)}" for bot in state.bots]
    if waiting := held_up(state):
        lines.append("Held up:")
        lines += [f"  {task.title!r} {hindrances(task)[0]}" for task in waiting[:_LISTED]]
        unstarted = sum(state.counts[each] for each in (TaskState.WAITING, TaskState.READY))
        if (more := unstarted + state.counts[TaskState.FAILED] - _LISTED) > 0:
            lines.append(f"  and {more:,} more")
    return "\n".join(filter(None, lines))
