"""When a job that is planned afresh after each failure has been tried enough."""

from collections import Counter

from cairn.team.decomposing.contract import Job
from cairn.team.tasks import TaskState
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure

_MOST_FAILURES = 6
_MOST_TASKS = 400
MISHAPS = (Code.DIED, Code.DISCONNECTED, Code.NOT_READY)
"""They say nothing about the job itself."""


def give_up_if_hopeless(job: Job) -> None:
    """It is, once the same thing has gone wrong twice, or many things have."""
    failed = sorted(job.having(TaskState.FAILED), key=lambda task: task.history[-1].at)
    # A throw may well go astray twice.
    telling = (task for task in failed if task.code not in MISHAPS and len(task.parts) < 2)
    repeats = Counter((task.title, task.code) for task in telling)
    if len(failed) >= _MOST_FAILURES or max(repeats.values(), default=0) > 1:
        raise Failure(failed[-1].code, failed[-1].reason)
    if len(job.tasks) > _MOST_TASKS:
        raise Failure(Code.STUCK, f"{_MOST_TASKS} tasks have not brought it to an end")
