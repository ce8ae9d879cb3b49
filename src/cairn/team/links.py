"""The dependencies between tasks, indexed so that no round has to walk the whole graph."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from cairn.team.tasks import Task, TaskState
from cairn.team.wording import first_few
from cairn.vocabulary.codes import InputError

_SHOWN_OF_A_CYCLE = 8


class Links:
    def __init__(self, tasks: Mapping[str, Task]) -> None:
        self._tasks = tasks
        # Dictionaries serve as sets that keep their order, so that runs repeat.
        self.followers: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self.unmet: dict[str, int] = {}
        """How many of the tasks that each comes after are not done."""
        self.path: dict[str, float] = {}
        """The longest chain of estimates that starts with each unfinished task."""

    def link(self, task: Task) -> None:
        unmet = 0
        for earlier in task.after:
            if earlier not in self._tasks:
                raise InputError(f"Task {task.id!r} comes after {earlier!r}, which does not exist.")
            self.followers[earlier][task.id] = None
            unmet += self._tasks[earlier].state != TaskState.DONE
        self.unmet[task.id] = unmet

    def unlink(self, task: Task) -> None:
        for earlier in task.after:
            del self.followers[earlier][task.id]
        del self.unmet[task.id]
        self.path.pop(task.id, None)

    def freed_by(self, finished: str) -> list[str]:
        """Notes that a task is done, and gives those that waited for it alone."""
        unmet = self.unmet
        for later in self.followers[finished]:
            unmet[later] -= 1
        return [later for later in self.followers[finished] if not unmet[later]]

    def downstream(self, ids: Iterable[str]) -> Iterator[str]:
        found = list(dict.fromkeys(ids))
        seen = set(found)
        for each in found:
            yield each
            fresh = [later for later in self.followers[each] if later not in seen]
            seen.update(fresh)
            found += fresh

    def measure(self, changed: Iterable[str]) -> None:
        """Brings `path` up to date, from the changed tasks backwards, and refuses a cycle."""
        tasks, path = self._tasks, self.path
        pending = {each: 0 for each in changed if tasks[each].state != TaskState.DONE}
        affected = list(pending)
        for each in affected:
            for earlier in tasks[each].after:
                if earlier in pending:
                    pending[earlier] += 1
                elif tasks[earlier].state != TaskState.DONE:
                    pending[earlier] = 1
                    affected.append(earlier)
        settled = [each for each in affected if not pending[each]]
        for each in settled:
            task = tasks[each]
            path[each] = task.estimate + max(map(path.__getitem__, self.followers[each]), default=0)
            for earlier in task.after:
                if earlier in pending:
                    pending[earlier] -= 1
                    if not pending[earlier]:
                        settled.append(earlier)
        if len(settled) < len(affected):
            self._refuse_cycle(each for each in affected if pending[each])

    def _refuse_cycle(self, suspects: Iterable[str]) -> None:
        try:
            TopologicalSorter({each: self._tasks[each].after for each in suspects}).prepare()
        except CycleError as error:
            ring = first_few([*map(repr, error.args[1][::-1])], _SHOWN_OF_A_CYCLE, " after ")
            raise InputError(f"These tasks would wait for each other: {ring}.") from None
