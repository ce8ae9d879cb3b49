"""Turns a name and loose arguments into a skill, or says in one sentence what is wrong."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from pydantic import ValidationError

from cairn.vocabulary.codes import InputError
from cairn.vocabulary.skills import SKILLS, Skill


@dataclass(frozen=True, slots=True)
class Argument:
    """Exactly one of the values is set."""

    name: str
    text: str | None = None
    number: int | None = None
    flag: bool | None = None


@dataclass(frozen=True, slots=True)
class SkillCall:
    """A step of a plan, as it travels between nodes. Its reader validates it again."""

    skill: str
    arguments: tuple[Argument, ...] = ()

    @classmethod
    def of(cls, skill: Skill) -> "SkillCall":
        kinds = {str: "text", int: "number", bool: "flag"}
        given = skill.model_dump(exclude_none=True).items()
        arguments = (Argument(name, **{kinds[type(value)]: value}) for name, value in given)
        return cls(skill.name(), tuple(arguments))

    def validated(self) -> Skill:
        arguments = {
            each.name: value
            for each in self.arguments
            for value in (each.text, each.number, each.flag)
            if value is not None
        }
        return make_skill(self.skill, arguments)


def plain_name(text: str) -> str:
    """`oak_log`, of "Oak Log" or of `minecraft:oak_log`."""
    return re.sub(r"[\s-]+", "_", text.strip().lower().removeprefix("minecraft:"))


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """The end of a sentence that refuses `word`."""
    nearest = get_close_matches(word, list(known), n=1, cutoff=cutoff)
    return f"; did you mean {nearest[0]}?" if nearest else "."


def rule_in(message: str) -> str:
    """Pydantic's complaint, from "should" on."""
    return message.split(", unable")[0].removeprefix("Input ").removeprefix("String ")


def skill_named(name: str) -> type[Skill]:
    if name not in SKILLS:
        raise InputError(f"There is no skill called {name[:64]!r}{did_you_mean(name[:64], SKILLS)}")
    return SKILLS[name]


def usage(skill: type[Skill]) -> str:
    words = (
        name.upper() if field.is_required() else f"[{name.upper()}]"
        for name, field in skill.model_fields.items()
    )
    return " ".join((f"!{skill.name()}", *words))


def make_skill(name: str, arguments: Mapping[str, object]) -> Skill:
    skill = skill_named(name)
    try:
        return skill.model_validate(arguments)
    except ValidationError as error:
        fault = error.errors()[0]
        field = "".join(map(str, fault["loc"][:1]))[:64]
        if fault["type"] == "call":
            problem = f"{name} {fault['msg']}"
        elif fault["type"] == "missing":
            problem = f"{name} needs its {field}"
        elif fault["type"] == "extra_forbidden":
            problem = f"{name} has no argument called {field!r}"
        else:
            rule = rule_in(fault["msg"])
            problem = f"The {field} of {name} {rule}, not {str(fault['input'])[:64]!r}"
        raise InputError(f"{problem} (usage: {usage(skill)}).") from None
