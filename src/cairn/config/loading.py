"""The configuration: defaults, then the file, then single settings such as options."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from cairn.config.documents import BadValue, read_document, validated
from cairn.config.root import Config
from cairn.vocabulary.calls import plain_name


def load_config(path: Path | None = None, settings: Mapping[str, Any] | None = None) -> Config:
    return overridden(read_document(path, Config) if path else Config(), settings or {})


def overridden(config: Config, settings: Mapping[str, Any]) -> Config:
    """`settings` has dotted keys, such as link.name."""
    values = config.model_dump(mode="json")
    for key, value in settings.items():
        *parents, last = map(plain_name, key.split("."))
        section = values
        for parent in parents:
            section = section.setdefault(parent, {})
            if not isinstance(section, dict):
                raise BadValue(f"{key} is not a known key.", key.split("."))
        section[last] = value
    return validated(Config, values)


def flattened(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for spelt, value in values.items():
        key = plain_name(str(spelt))
        if isinstance(value, Mapping):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def on_simulator(config: Config, port: int) -> Config:
    """The simulator is no place for a Microsoft login."""
    account = "test" if config.link.account == "production" else config.link.account
    return overridden(config, {"link.server": f"127.0.0.1:{port}", "link.account": account})
