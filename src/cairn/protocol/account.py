"""Who the bot is. Microsoft's device login runs only for the production account."""

import json
import logging
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from minecraft.authentication import MicrosoftAuthenticationToken
from minecraft.exceptions import YggdrasilError
from minecraft.microsoft.cache import FileCache

from cairn.config.link import LinkConfig
from cairn.vocabulary.codes import InputError

_TOKEN = re.compile(r"""(token['"]\s*:\s*['"])[^'"]*""", re.IGNORECASE)

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Account:
    name: str
    token: Any = field(default=None, repr=False)
    """pyCraft's proof of a Microsoft login, or None for an offline name."""


def sign_in(config: LinkConfig) -> Account:
    """The first Microsoft login logs a code, and waits until the user has entered it."""
    if config.account != "production":
        return Account(config.name)
    token = MicrosoftAuthenticationToken()
    try:
        token.authenticate(
            cache_dir=lambda kind, _user: _OwnerOnlyCache(_token_file(config, kind)),
            on_device_code=lambda code: _log.warning("%s", code["message"]),
            fetch_certificates=True,
        )
    except (YggdrasilError, OSError, KeyError, ValueError) as error:
        # pyCraft quotes the service's whole answer.
        why = _TOKEN.sub(r"\1...", str(error)).rstrip(".")
        raise InputError(f"The Microsoft login failed: {why}.") from None
    return Account(token.profile.name, token)


def account_state(config: LinkConfig) -> str:
    """One sentence on how the bot would sign in. It uses no network."""
    if config.account != "production":
        return f"The {config.account} account joins under the offline name {config.name}."
    file = _token_file(config, "live")
    if not file.is_file() or not FileCache(file).get_cached().get("token"):
        return "No Microsoft login is remembered: the first run shows a code to enter."
    if file.stat().st_mode & 0o077:
        raise InputError(f"Others can read the Microsoft token: run chmod 600 {file}.")
    return f"A Microsoft login is remembered in {file.parent}."


def _token_file(config: LinkConfig, kind: str) -> Path:
    return Path(config.token_folder).expanduser() / f"{config.name}-{kind}.json"


class _OwnerOnlyCache(FileCache):  # type: ignore[misc]
    def _write(self) -> None:
        file: Path = self.cache_location
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_NOFOLLOW, 0o600)
        with os.fdopen(descriptor, "w") as stream:
            os.fchmod(descriptor, 0o600)
            json.dump(self._cache, stream)
