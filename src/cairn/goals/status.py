"""The executive's state, as its senders and watchers see it."""

from dataclasses import replace

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.goals.dispatch import Surroundings
from cairn.goals.mission import Mission
from cairn.goals.queue import GoalQueue
from cairn.vocabulary.missions import Status


def status_of(
    surroundings: Surroundings, queue: GoalQueue, inbox: list[Mission], goal: Mission | None
) -> Status:
    """It is about `goal`. The `inbox` has the messages that are yet to be read."""
    percept, safety, voice = surroundings.percept, surroundings.safety, surroundings.voice
    known, view = surroundings.last_known, surroundings.mirror.view
    labels = zip(known.entities.kinds, known.entities.labels, strict=True)
    goals = [*queue.goals, *inbox]
    at_work = queue.current or goal or Mission("")
    held = [each.hold.reason for each in goals if each.hold]
    waiting = tuple(str(each.goal) for each in goals if each is not goal)
    return replace(
        queue.totals(goal),
        in_world=percept.in_world,
        ready=surroundings.is_ready(),
        goal=str(goal.goal) if goal else "",
        origin=goal.origin if goal else "",
        step=at_work.step,
        done=at_work.progress.done,
        total=at_work.progress.total,
        note=at_work.progress.note,
        reflex=safety.alarm,
        queued=len(waiting),
        waiting=waiting,
        paused=surroundings.hindrance if safety.stopped else "".join(held[:1]),
        health=known.body.health,
        food=known.body.food,
        position=known.body.position,
        notices=tuple(voice.notices),
        noticed=voice.noticed,
        uptime=percept.tick / TICKS_PER_SECOND,
        ended=percept.ended,
        plan=tuple(map(str, goal.course.steps)) if goal else (),
        plan_done=len(goal.course.finished) if goal else 0,
        llm_calls=surroundings.chronicle.llm_calls,
        cost_usd=surroundings.chronicle.cost_usd,
        name=known.name,
        version=view.game.version if view else "",
        dimension=known.realm.dimension,
        difficulty=known.realm.difficulty,
        forbidden=tuple(surroundings.config.companion.forbidden_skills),
        keys=tuple(each.key for each in (*queue.missions, *inbox) if each.key),
        players=tuple(label for kind, label in labels if kind == "player"),
        away=percept.away,
    )
