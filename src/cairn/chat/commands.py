"""Direct commands for skills: `!collect oak_log 10`, also in Mindcraft's spelling."""

import re
import shlex

from cairn.vocabulary.calls import make_skill, skill_named, usage
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.skills import SKILLS, Skill

_MINDCRAFT = {
    "collectblocks": "collect",
    "gotocoordinates": "goto",
    "gotoplayer": "goto",
    "gotorememberedplace": "goto",
    "followplayer": "follow",
    "giveplayer": "give",
    "putinchest": "deposit",
    "takefromchest": "withdraw",
    "smeltitem": "smelt",
    "placehere": "place",
    "gotobed": "sleep",
    "gotosurface": "dig_up",
}
_NAMES = {name.replace("_", ""): name for name in SKILLS} | _MINDCRAFT
_COMMAND = re.compile(r"!\s*(?P<name>[^\s(]*)(?:\s*\((?P<listed>.*)\)|(?P<spaced>.*))", re.DOTALL)
_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")
_NUMBER = re.compile(r"[-+]?\d+")
_PEOPLE = ("player", "to")


def split_command(text: str) -> tuple[str, str]:
    """The name in lower case and without underscores, and what follows it, out of its brackets."""
    match = _COMMAND.fullmatch(text.strip().translate(_QUOTES))
    assert match is not None
    return match["name"].lower().replace("_", ""), (
        match["listed"] or match["spaced"] or ""
    ).strip()


def words_of(arguments: str) -> list[str]:
    reader = shlex.shlex(arguments, posix=True)
    reader.whitespace_split, reader.commenters = True, ""
    try:
        # A comma between digits, as in 1,000, separates nothing that anyone meant.
        return [word.removesuffix(",") for word in reader if word != ","]
    except ValueError:
        raise InputError("A quotation mark in that command is never closed.") from None


def unquoted(arguments: str) -> str:
    """Free text, which may or may not stand in quotation marks."""
    match = re.fullmatch(r"""(["'])(.*)\1""", arguments, re.DOTALL)
    return match[2] if match else arguments


def read_command(text: str, speaker: str = "") -> Skill:
    name, arguments = split_command(text)
    skill = skill_named(_NAMES.get(name, name))
    if skill.name() == "say":
        return make_skill("say", {"text": unquoted(arguments)})
    if text.rstrip().endswith(")"):
        arguments = re.sub(r"""("[^"]*"|'[^']*')|,""", lambda match: match[1] or " ", arguments)
    given = _by_field(skill, words_of(arguments))
    for field in _PEOPLE:
        if speaker and given.get(field, "").lower() == "me":
            given[field] = speaker
    return make_skill(skill.name(), given)


def _by_field(skill: type[Skill], words: list[str]) -> dict[str, str]:
    """In the order of the fields, or as NAME=VALUE. A position may be left out."""
    given = {}
    fields = list(skill.model_fields)
    for index, word in enumerate(words):
        key, _, value = word.partition("=")
        if value and key in skill.model_fields:
            given[key] = value
            continue
        is_rotation = "rotation" in fields and not any(
            map(_NUMBER.fullmatch, words[index + 1 :][:1])
        )
        if fields[:1] == ["x"] and (not _NUMBER.fullmatch(word) or is_rotation) and fields[3:]:
            del fields[:3]
        elif fields[:1] == ["to"] and "x" in given:
            del fields[0]
        if not fields:
            raise InputError(f"Too many arguments (usage: {usage(skill)}).")
        given[fields.pop(0)] = word
    return given
