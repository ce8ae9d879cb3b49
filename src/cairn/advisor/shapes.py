"""What the model is told of the vocabulary, and the shape of its answer."""

import json
from functools import cache
from typing import Any, get_args

from cairn.config.planner import PlannerConfig
from cairn.vocabulary.plans import MAX_STEPS, MAX_TASKS
from cairn.vocabulary.skills import SKILLS, Skill

MAX_SAID = 240
MAX_TITLE = 40
_KINDS: dict[Any, str] = {str: "string", int: "integer", int | None: "integer", bool: "boolean"}
_NOT_OFFERED = ("observe", "say", "logout")
"""It has the situation already, talks through `say` in its answer, and may not log out."""
_FINE_PRINT = ("pack_up", "furnaces", "wait", "fuel", "within", "radius", "clear")


def _fields(skill: type[Skill]) -> dict[str, Any]:
    hidden = (*_FINE_PRINT, *skill.options, *("xyz" if skill.name() == "withdraw" else ""))
    return {name: field for name, field in skill.model_fields.items() if name not in hidden}


def _choices(field: Any) -> list[str]:
    return [each for each in get_args(field.annotation) if isinstance(each, str)]


def _offered() -> list[type[Skill]]:
    return [skill for name, skill in SKILLS.items() if name not in _NOT_OFFERED]


def _signature(skill: type[Skill]) -> str:
    fields = (
        f"{name}={'|'.join(_choices(field))}" if _choices(field) else name
        for name, field in _fields(skill).items()
    )
    about = str(skill.__doc__).replace("`", "").split(". ")[0]
    return f"{skill.name()}({','.join(fields)}) {about}"


def _for_one() -> tuple[str, str]:
    example = {"say": "On it!", "steps": [{"skill": "obtain", "item": "torch", "count": 4}]}
    return (
        "You are a Minecraft survival bot. Turn the request into as few steps as will do, ",
        f"Answer with JSON alone, such as {json.dumps(example)}. "
        'Add "more": true only if you must see the result before you can plan the rest.',
    )


def _for_a_team() -> tuple[str, str]:
    tasks = [
        {"name": "bed", "steps": [{"skill": "obtain", "item": "white_bed"}]},
        {"name": "rest", "steps": [{"skill": "sleep"}], "after": ["bed"]},
    ]
    example = json.dumps({"say": "On it!", "tasks": tasks}, separators=(",", ":"))
    return (
        "You lead a team of Minecraft survival bots. Turn the request into a few tasks, ",
        f"Answer with JSON alone, such as {example}. Tasks run at the same time unless one is "
        '"after" others. The team shares big steps and items by itself. Add "bot": NAME only if '
        'that bot must do a task, and "bots": N if N bots must each do all of it at once.',
    )


@cache
def instructions(config: PlannerConfig, for_a_team: bool = False) -> str:
    """The same for every request, so that an endpoint can cache it."""
    role, form = _for_a_team() if for_a_team else _for_one()
    return "\n".join(
        (
            f"{role}using only these skills:",
            *map(_signature, _offered()),
            "Prefer obtain: it works out tools and ingredients by itself. Use Minecraft ids. "
            "Leave out arguments that you do not need. You can build house or shelter.",
            form,
            "For a question, small talk or what you cannot do, give no "
            f"{'tasks' if for_a_team else 'steps'}. Say at most two "
            f"sentences, {config.tone}, easy for a reader of {config.reading_age}. "
            "State only what you are told here, or say that you do not know.",
        )
    )


def _object(properties: dict[str, Any], required: list[str]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def _step(skill: type[Skill]) -> dict[str, Any]:
    fields, kinds = _fields(skill), skill.kinds()
    properties = {
        name: {"type": _KINDS[kinds[name]]} | ({"enum": _choices(field)} if _choices(field) else {})
        for name, field in fields.items()
    }
    required = [name for name, field in fields.items() if field.is_required()]
    name = {"skill": {"type": "string", "enum": [skill.name()]}}
    return _object(name | properties, ["skill", *required])


@cache
def answer_schema(team: tuple[str, ...] = ()) -> dict[str, Any]:
    steps = {"type": "array", "items": {"anyOf": [*map(_step, _offered())]}, "maxItems": MAX_STEPS}
    said = {"type": "string", "maxLength": MAX_SAID}
    if not team:
        return _object({"say": said, "steps": steps, "more": {"type": "boolean"}}, ["say", "steps"])
    name = {"type": "string", "maxLength": MAX_TITLE}
    task = {
        "name": name,
        "steps": steps | {"minItems": 1},
        "after": {"type": "array", "items": name, "maxItems": MAX_TASKS},
        "bot": {"type": "string", "enum": list(team)},
        "bots": {"type": "integer", "minimum": 1, "maximum": len(team)},
    }
    tasks = {"type": "array", "items": _object(task, ["name", "steps"]), "maxItems": MAX_TASKS}
    return _object({"say": said, "tasks": tasks}, ["say", "tasks"])


SUMMARY_INSTRUCTIONS = (
    "Sum up this Minecraft chat in at most 50 words. Keep what the players want and have asked "
    'for. Answer with JSON alone: {"say": "the summary"}.'
)
SUMMARY_SCHEMA = _object({"say": {"type": "string", "maxLength": 2 * MAX_SAID}}, ["say"])
