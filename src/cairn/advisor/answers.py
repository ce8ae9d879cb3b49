"""Reads the model's answer. Whatever is outside the vocabulary refuses the whole plan."""

import json
import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from cairn.advisor.shapes import MAX_SAID
from cairn.game.game import Game
from cairn.vocabulary.calls import make_skill
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.materials import with_true_names
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.plans import MAX_STEPS
from cairn.vocabulary.skills import Skill


class _Step(BaseModel):
    model_config = ConfigDict(extra="allow")

    skill: str


class _Answer(BaseModel):
    say: str = ""
    steps: list[_Step] = Field([], max_length=MAX_STEPS)
    more: bool = False


class Advice(NamedTuple):
    said: str
    steps: list[Skill]
    more: bool = False


def read_answer(game: Game, text: str) -> Advice:
    answer = _parsed(text)
    try:
        steps = [
            with_true_names(game, make_skill(step.skill, step.model_extra or {}))
            for step in answer.steps
        ]
    except InputError as error:
        raise Failure(Code.INVALID_PLAN, f"The model's plan was refused. {error}") from None
    return Advice(textwrap.shorten(answer.say, MAX_SAID, placeholder="..."), steps, answer.more)


def read_summary(text: str) -> str:
    return textwrap.shorten(_parsed(text).say, 2 * MAX_SAID, placeholder="...")


def written(steps: Sequence[Skill]) -> str:
    """As the model would write them."""
    calls = [{"skill": step.name(), **step.model_dump(exclude_defaults=True)} for step in steps]
    return json.dumps(calls, separators=(",", ":"))


def _parsed(text: str) -> _Answer:
    # Small models put their thoughts before the JSON, and a code fence round it.
    body = re.sub(r"^```(json)?|```$", "", text.rpartition("</think>")[2].strip())
    try:
        answer = _Answer.model_validate_json(body)
        if answer.model_fields_set & {"say", "steps"}:
            return answer
    except ValidationError:
        pass
    reason = f"The model's answer is not a plan of at most {MAX_STEPS} steps."
    raise Failure(Code.INVALID_PLAN, reason)
