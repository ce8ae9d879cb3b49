"""Each provider's habits and prices, and whether an endpoint may be used at all."""

import ipaddress
import os
import re
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from cairn.config.planner import PlannerConfig
from cairn.vocabulary.codes import InputError

KEY_VARIABLE = "CAIRN_API_KEY"

_HOME_NAMES = re.compile(r"[^.]+|.+\.(localhost|local|lan|internal|home\.arpa)")


class Prices(NamedTuple):
    """US dollars for a million tokens."""

    cached: float
    prompt: float
    answer: float


class Provider(NamedTuple):
    formats: tuple[str, ...]
    """The kinds of `response_format` to try. Each endpoint refuses some with HTTP 400."""
    no_thinking: dict[str, Any]
    """What to send so that no answer tokens go on thoughts."""
    limit: str = "max_tokens"
    takes_temperature: bool = True
    paid: bool = False


PROVIDERS = {
    "ollama": Provider(("json_schema",), {"reasoning_effort": "none"}),
    "lmstudio": Provider(("json_schema",), {}),
    "llamacpp": Provider(("json_schema",), {"chat_template_kwargs": {"enable_thinking": False}}),
    "deepseek": Provider(("json_object",), {"thinking": {"type": "disabled"}}, paid=True),
    # It would bill the schema as prompt tokens, and double their number.
    "openai": Provider(("json_object",), {}, "max_completion_tokens", False, paid=True),
    "other": Provider(("json_schema", "json_object"), {}),
}
_BY_HOST = {"api.deepseek.com": "deepseek", "api.openai.com": "openai"}
_BY_PORT: dict[int | None, str] = {11434: "ollama", 1234: "lmstudio", 8080: "llamacpp"}
_DEEPSEEK_PRICES = {"flash": Prices(0.006, 0.30, 1.20), "v4-pro": Prices(0.044, 1.32, 3.96)}


def provider_name(config: PlannerConfig) -> str:
    address = urlsplit(config.endpoint)
    guess = _BY_HOST.get(address.hostname or "") or _BY_PORT.get(address.port, "other")
    return guess if config.provider == "auto" else config.provider


def is_at_home(endpoint: str) -> bool:
    """On this machine or its own network."""
    host = urlsplit(endpoint).hostname or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return bool(_HOME_NAMES.fullmatch(host))


def prices_of(config: PlannerConfig) -> Prices:
    """Refuses an endpoint that may cost money, unless all is in place to keep count."""
    name, given = provider_name(config), (config.input_price, config.output_price)
    if config.embedding_model and not is_at_home(config.embedding_endpoint):
        raise InputError("planner.embedding_endpoint must be within your own network.")
    if config.replay or (is_at_home(config.endpoint) and not PROVIDERS[name].paid):
        return Prices(given[0] or 0.0, given[0] or 0.0, given[1] or 0.0)
    if not config.allow_paid:
        raise InputError(f"{config.endpoint} may cost money: set planner.allow_paid to agree.")
    if not os.environ.get(KEY_VARIABLE, "").strip():
        raise InputError(f"{config.endpoint} needs a key in the variable {KEY_VARIABLE}.")
    if not (config.endpoint.startswith("https:") or is_at_home(config.endpoint)):
        raise InputError(f"{config.endpoint} would carry your key unencrypted: use https.")
    if given[0] is not None and given[1] is not None:
        return Prices(given[0], given[0], given[1])
    for kind, prices in _DEEPSEEK_PRICES.items() if name == "deepseek" else ():
        if config.model.endswith(kind) and given == (None, None):
            return prices
    raise InputError(
        f"The price of {config.model} is not known: set both planner.input_price and "
        "planner.output_price."
    )
