"""What every section of the configuration has in common."""

from typing import Literal, get_args, get_origin

from pydantic import BaseModel, ConfigDict, model_validator

from cairn.vocabulary.calls import plain_name


class Section(BaseModel):
    """Unknown keys are errors. A field's docstring is its help text."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False
    )

    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, given: object) -> object:
        """`Game-Mode: Survival` is `game_mode: survival`."""
        if not isinstance(given, dict):
            return given
        values = {}
        fields = cls.model_fields
        for key, value in given.items():
            name = key if key in fields else plain_name(str(key))
            if name not in fields:
                values[key] = value
            elif name in values:
                raise ValueError(f"{name} is given twice")
            else:
                kind = fields[name].annotation
                is_choice = isinstance(value, str) and get_origin(kind) is Literal
                is_known = is_choice and plain_name(value) in get_args(kind)
                values[name] = plain_name(value) if is_known else value
        return values
