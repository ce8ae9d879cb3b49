"""Text components as plain English, and text that is safe to show."""

import json
import re
from functools import cache
from itertools import count

from cairn.codec.stored import ENGLISH_FILE, read_table

MAX_LENGTH = 32_768
_MAX_SUBSTITUTED = 8 * MAX_LENGTH
"""Characters in all: nested translations can multiply their length at each level."""
_MAX_DEPTH = 64
_MAX_ARGUMENTS = 64
_LONGEST_TEMPLATE = 2048
_LONGEST_LINE = 300
_PLACEHOLDER = re.compile(r"%(?:(\d{1,3})\$)?([s%])")
_UNPRINTABLE = re.compile("§.?|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@cache
def _english() -> dict[str, str]:
    english: dict[str, str] = json.loads(read_table(ENGLISH_FILE))
    return english


class _Flattener:
    def __init__(self) -> None:
        self._steps_left = MAX_LENGTH
        self._room = _MAX_SUBSTITUTED

    def text(self, component: object, depth: int = 0) -> str:
        self._steps_left -= 1
        if component is None or depth > _MAX_DEPTH or self._steps_left < 0:
            return ""
        if isinstance(component, list):
            return "".join(self.text(part, depth + 1) for part in component)
        if not isinstance(component, dict):
            return str(component)[:MAX_LENGTH]
        if "translate" in component:
            own = self._translate(component, depth)
        else:
            # NBT lists have one type, so they wrap bare strings under an empty key.
            key = next((key for key in ("text", "selector", "keybind") if key in component), "")
            own = self.text(component.get(key), depth + 1)
        return own + self.text(component.get("extra"), depth + 1)

    def _translate(self, component: dict[str, object], depth: int) -> str:
        key, given = str(component["translate"]), component.get("with")
        given = given if isinstance(given, list | bytes) else []
        arguments = [self.text(argument, depth + 1) for argument in given[:_MAX_ARGUMENTS]]
        template = str(_english().get(key, component.get("fallback", key)))
        if template == key and arguments and "%" not in key:
            return f"{key} ({', '.join(arguments)})"
        template, positions = template[:_LONGEST_TEMPLATE], count()
        self._steps_left -= template.count("%")

        def fill(match: re.Match[str]) -> str:
            if match[2] == "%":
                return "%"
            index = int(match[1]) - 1 if match[1] else next(positions)
            text = arguments[index][: self._room] if 0 <= index < len(arguments) else ""
            self._room -= len(text)
            return text

        return _PLACEHOLDER.sub(fill, template)


def plain_text(component: object) -> str:
    """From NBT or parsed JSON. Colour codes and terminal control characters are dropped."""
    return _UNPRINTABLE.sub("", _Flattener().text(component)[:MAX_LENGTH])


def printable(text: str) -> str:
    """Without colour codes, or anything but line breaks that steers a terminal."""
    plain = re.sub("§.?", "", text)
    return "".join(each if each.isprintable() or each == "\n" else " " for each in plain)


def one_line(text: str, longest: int = _LONGEST_LINE) -> str:
    return " ".join(printable(text[:MAX_LENGTH]).split())[:longest]
