"""Task graphs for tests."""

import random

from cairn.team.graph import TaskGraph
from cairn.team.scheduling.scheduler import Scheduler
from cairn.team.tasks import Part, Task, Worker
from cairn.vocabulary.codes import Code


def task(key, *after, parts=None, **fields):
    return Task(key, key.upper(), parts or (Part(f"!say {key}"),), after, **fields)


def graph_of(*tasks, keeper=None):
    graph = TaskGraph(keeper)
    graph.insert(tasks)
    return graph


def layered(count, width):
    """Each task comes after one or two of the layer before it."""
    dice = random.Random(count)
    tasks = []
    for number in range(count):
        layer = number // width
        before = range(max(0, layer - 1) * width, layer * width)
        near = [each for each in before if abs(each % width - number % width) <= 1]
        after = (f"t{each}" for each in dice.sample(near, min(len(near), dice.randint(1, 2))))
        title = f"Build layer {layer + 1} of region {number % width + 1}"
        parts = (Part(f"!say {number}"),)
        tasks.append(Task(f"t{number}", title, parts, tuple(after), dice.uniform(8, 40)))
    return graph_of(*tasks)


def play(graph, names, ends, failing=()):
    """Bots take their tasks' estimates until `ends` parts have ended. Gives the workers."""
    workers, scheduler = [Worker(name) for name in names], Scheduler()

    def due(bot):
        running = graph[graph.busy[bot]]
        return running.started + running.estimate

    scheduler.round(graph, workers)
    for _ in range(ends):
        if not graph.busy:
            break
        bot = min(graph.busy, key=due)
        graph.now = due(bot)
        if graph.busy[bot] in failing:
            graph.fail(bot, Code.NO_PATH, "there is no way to the site")
        else:
            graph.succeed(bot, "finished")
        scheduler.round(graph, workers)
    return workers
