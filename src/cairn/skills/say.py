"""Saying something in chat."""

import re
from dataclasses import replace

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.skills.job import Job
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import Say

_PATIENCE = 30 * TICKS_PER_SECOND
"""Lines wait their turn, to stay under the spam kick."""
_ENDING = 16


def say(pilot: Pilot, call: Say, job: Job) -> Ticks[str]:
    if job.state.done:
        return "said it already"
    pilot.say(call.text)
    job.state = replace(job.state, done=1)
    heard, name = "", pilot.percept.name
    for _ in range(_PATIENCE):
        yield STAND
        # A chat plugin sends players' lines as the server's own.
        lines = [
            line.text
            for line in pilot.percept.chat
            if line.sender == name or (not line.sender and name in line.text)
        ]
        heard += _letters("".join(lines))
        if lines and _letters(call.text)[-_ENDING:] in heard:
            return "said it"
    raise Failure(Code.SERVER_REFUSED, "the server did not pass the message on")


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)
