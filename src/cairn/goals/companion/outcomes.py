"""What is said and remembered when a goal or a step ends."""

from cairn.goals.mission import Mission
from cairn.goals.voice import Voice, sentence
from cairn.memory.memory import Memory
from cairn.vocabulary.materials import harvest_of
from cairn.vocabulary.skills import Collect, Observe, Say
from cairn.world.view import View

_LONGEST_REASON = 200


def tell(mission: Mission, voice: Voice) -> None:
    """In chat, if that is where it came from."""
    result, course = mission.result, mission.course
    if result is None or not mission.speaker or result.was_called_off:
        return
    if not result.ok:
        sorry = "Sorry, I could not do that: " if course.steps else ""
        voice.say(sentence(sorry + result.reason))
    elif not course.steps:
        if not course.answer:
            voice.say(result.reason or "Done.")
    elif isinstance(course.steps[-1], Observe):
        voice.say(course.reasons[-1])
    elif course.reasons and not isinstance(course.steps[-1], Say):
        brief = result.reason if len(result.reason) <= _LONGEST_REASON else course.reasons[-1]
        voice.say(sentence(f"Done: {brief}"))


def remember(mission: Mission, memory: Memory) -> None:
    result, course = mission.result, mission.course
    did_work = course.earlier or any(step.moves_body for step in course.steps)
    if result is not None and did_work and not mission.urgent and not result.was_called_off:
        verdict = "Done" if result.ok else "Failed"
        memory.notes.add(
            "episode", f'{verdict}: "{mission.goal}" ({result.reason[:_LONGEST_REASON]}).'
        )


def remember_ore(mission: Mission, view: View, memory: Memory) -> None:
    """Call it when a skill has ended."""
    step, outcome = mission.running, mission.errand and mission.errand.outcome
    if isinstance(step, Collect) and outcome and outcome.ok:
        ores = [block for block in harvest_of(view.game, step.block).blocks if "_ore" in block]
        if ores:
            where = view.percept.realm.dimension, view.percept.body.block
            memory.sightings.add("ore", min(ores, key=len), *where)
