"""Reads a YAML or JSON file that a person wrote, and names the line of whatever is wrong with it.

Code that checks a value says where it is with `at`, and whoever knows the file adds `blaming`.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError

from cairn.config.outlines import Location, Spot, json_spots, line_of, yaml_spots
from cairn.config.yaml_text import tree_of, values_of
from cairn.vocabulary.calls import did_you_mean, plain_name, rule_in
from cairn.vocabulary.codes import InputError

Model = TypeVar("Model", bound=BaseModel)

MAX_YAML_BYTES = 1 << 20
MAX_JSON_BYTES = 16 << 20

_PASTED = str.maketrans({"\xa0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})
"""What comes along unseen with text from a web page."""
_PLAINER = (
    ("expected <block end>", "it is not indented like its neighbours, or runs on after a quote"),
    ("mapping values are not", "it is indented too far, or a value with `: ` lacks its quotes"),
)


class BadValue(InputError):
    def __init__(self, sentence: str, location: Location = ()) -> None:
        super().__init__(sentence)
        self.location = location


@contextmanager
def at(*location: str | int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        inner = error.location if isinstance(error, BadValue) else ()
        raise BadValue(str(error), (*location, *inner)) from None


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Puts the file and the line in front of a `BadValue`."""
    try:
        yield
    except BadValue as error:
        raise InputError(f"{path}, line {line_of(_spots(path), error.location)}: {error}") from None


def read_document(path: Path, model: type[Model]) -> Model:
    values = _read_yaml(path)
    with blaming(path):
        return validated(model, {} if values is None else values)


def read_json(path: Path) -> object:
    text = _text_of(path, MAX_JSON_BYTES)

    def once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(values := dict(pairs)) < len(pairs):
            seen: Counter[Location] = Counter()
            for spot in json_spots(text):
                seen[spot.path] += not spot.is_value
                if seen[spot.path] > 1:
                    key = str(spot.path[-1])[:64]
                    raise InputError(f"{path}, line {spot.line}: {key} is given twice.")
        return values

    try:
        return json.loads(text, object_pairs_hook=once_each)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not JSON ({error.msg}).") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} cannot be read as JSON: {error}.") from None


def validated(model: type[Model], values: object) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = fault.get("ctx", {}).get("error")
        location = fault["loc"][: -1 if fault["type"] == "missing" else None]
        inner = cause.location if isinstance(cause, BadValue) else ()
        raise BadValue(explain(error, model), (*location, *inner)) from None


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    fault = error.errors()[0]
    key = ".".join(str(step)[:64] for step in fault["loc"])
    if fault["type"] == "extra_forbidden":
        return f"{key} is not a known key{_nearest_key(key, model)}"
    if fault["type"] == "missing":
        return f"{key} is missing."
    if fault["type"] in ("model_type", "dict_type"):
        return f"{key or 'the file'} should hold lines of the form `key: value`."
    if fault["type"] in ("tuple_type", "list_type"):
        return f"{key} should be a list, such as [one, two]."
    if fault["type"] == "value_error":
        sentence = f"{key}: {fault['ctx']['error']}".removeprefix(": ")
        return sentence if sentence.endswith((".", "?")) else f"{sentence}."
    given = fault["input"]
    shown = "that" if isinstance(given, Mapping | list) else repr(given)[:64]
    return f"{key} {rule_in(fault['msg'])}, not {shown}."


def _text_of(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            source = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(source) > most_bytes:
        raise InputError(f"{path} is larger than {most_bytes >> 20} MB.")
    try:
        text = source.decode(json.detect_encoding(source))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not UTF-8 text; save it as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n").translate(_PASTED)


def _yaml_text(path: Path) -> str:
    text = _text_of(path, MAX_YAML_BYTES)
    tab = re.search(r"^\t[ \t]*[^\s#]", text, re.MULTILINE)
    if tab and re.search(r"^ [ \t]*[^\s#]", text, re.MULTILINE):
        line = text.count("\n", 0, tab.start()) + 1
        raise InputError(f"{path}, line {line}: it is indented with a tab, and others with spaces.")
    return text.expandtabs(4)


def _read_yaml(path: Path) -> object:
    text = _yaml_text(path)
    try:
        return values_of(text)
    except yaml.MarkedYAMLError as error:
        # What is left open shows only further on.
        is_open = (error.context or "").endswith(("quoted scalar", "simple key", "flow sequence"))
        mark = error.context_mark if is_open else error.problem_mark
        problem = str(error.problem)
        problem = next((plain for words, plain in _PLAINER if problem.startswith(words)), problem)
        raise InputError(f"{path}, line {mark.line + 1 if mark else 1}: {problem}.") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InputError(f"{path}, line {line}: it holds a control character.") from None
    except (ValueError, OverflowError, RecursionError) as error:
        raise InputError(f"{path} cannot be read as YAML: {error}.") from None


def _spots(path: Path) -> Iterator[Spot]:
    if path.suffix.lower() == ".json":
        return json_spots(_text_of(path, MAX_JSON_BYTES))
    return yaml_spots(tree_of(_yaml_text(path)))


def _nearest_key(key: str, model: type[BaseModel]) -> str:
    known = list(_keys(model))
    misplaced = [each for each in known if each.split(".")[-1] == plain_name(key.split(".")[-1])]
    return did_you_mean(misplaced[0] if misplaced else key.lower(), known)


def _keys(model: type[BaseModel]) -> list[str]:
    keys = []
    for name, field in model.model_fields.items():
        keys.append(name)
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                keys += (f"{name}.{inner}" for inner in _keys(kind))
    return keys
