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
from cairn.vocabulary.plans import MAX_STEPS, MAX_TASKS, PlannedTask
from cairn.vocabulary.skills import Skill


class _Step(BaseModel):
    model_config = ConfigDict(extra="allow")

    skill: str


class DraftTask(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str = Field(max_length=MAX_SAID)
    steps: list[_Step] = Field(max_length=MAX_STEPS)
    after: list[str] = []
    bot: str = ""
    bots: int = 1


class _Answer(BaseModel):
    say: str = ""
    steps: list[_Step] = Field([], max_length=MAX_STEPS)
    more: bool = False
    tasks: list[DraftTask] = Field([], max_length=MAX_TASKS)


class Advice(NamedTuple):
    said: str
    steps: list[Skill]
    more: bool = False
    tasks: tuple[PlannedTask, ...] = ()


def read_answer(game: Game, text: str) -> Advice:
    answer = parsed(text)
    said = textwrap.shorten(answer.say, MAX_SAID, placeholder="...")
    return Advice(said, read_steps(game, answer.steps), answer.more)


def read_steps(game: Game, steps: Sequence[_Step]) -> list[Skill]:
    try:
        return [
            with_true_names(game, make_skill(step.skill, step.model_extra or {})) for step in steps
        ]
    except InputError as error:
        raise Failure(Code.INVALID_PLAN, f"The model's plan was refused. {error}") from None


def read_summary(text: str) -> str:
    return textwrap.shorten(parsed(text).say, 2 * MAX_SAID, placeholder="...")


def written(steps: Sequence[Skill]) -> str:
    """As the model would write them."""
    calls = [{"skill": step.name(), **step.model_dump(exclude_defaults=True)} for step in steps]
    return json.dumps(calls, separators=(",", ":"))


def parsed(text: str) -> _Answer:
    # Small models put their thoughts before the JSON, and a code fence round it.
    body = re.sub(r"^```(json)?|```$", "", text.rpartition("</think>")[2].strip())
    try:
        answer = _Answer.model_validate_json(body)
        if answer.model_fields_set & {"say", "steps", "tasks"}:
            return answer
    except ValidationError:
        pass
    reason = f"The model's answer is not a plan of at most {MAX_STEPS} steps."
    raise Failure(Code.INVALID_PLAN, reason)
