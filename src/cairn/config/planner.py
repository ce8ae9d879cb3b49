"""The language model, for what the grammar cannot read."""

from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field

from cairn.config.section import Section

DEFAULT_ENDPOINT = "http://127.0.0.1:11434/v1"

ProviderName = Literal["auto", "ollama", "lmstudio", "llamacpp", "deepseek", "openai", "other"]


def _has_an_address(endpoint: str) -> str:
    address = urlsplit(endpoint)
    if not address.hostname or address.port == 0:
        raise ValueError("it needs a host, and a port above 0 if any")
    return endpoint


def _holds_no_secret(endpoint: object) -> object:
    """Any other refusal would quote it."""
    if isinstance(endpoint, str) and set(endpoint) & set("@?#"):
        raise ValueError("it may hold no password or query; put a key in CAIRN_API_KEY")
    return endpoint


Endpoint = Annotated[
    str,
    Field(pattern=r"^https?://\S+$"),
    AfterValidator(_has_an_address),
    BeforeValidator(_holds_no_secret),
]


class PlannerConfig(Section):
    endpoint: Endpoint = DEFAULT_ENDPOINT
    """An OpenAI-compatible endpoint. Any but this default is sent the key in CAIRN_API_KEY."""
    provider: ProviderName = "auto"
    """ollama, lmstudio, llamacpp, deepseek, openai or other; auto goes by the host and port."""
    model: str = Field("qwen3:4b", min_length=1)
    """The model's name at that endpoint."""
    timeout: float = Field(60.0, gt=0, le=3600)
    """How many seconds to wait for an answer."""
    allow_paid: bool = False
    """Agree to use an endpoint outside your own network, which may cost money."""
    input_price: float | None = Field(None, ge=0)
    """US dollars for a million prompt tokens. DeepSeek's are known, and a local model is free."""
    output_price: float | None = Field(None, ge=0)
    """US dollars for a million answer tokens."""
    ceiling: float = Field(2.0, ge=0)
    """The most US dollars that one run may spend."""
    ledger: str = ""
    """A file that holds what has been spent. Runs that name the same one share one ceiling."""
    prompt_tokens: int = Field(1500, ge=1200, le=3000)
    """The longest prompt. With the answer it must fit the model's context: 4,096 on Ollama."""
    answer_tokens: int = Field(512, ge=64, le=16_384)
    """The longest answer. Raise it for a model that cannot be kept from thinking aloud."""
    tone: str = Field("kind and cheerful", min_length=1, max_length=80)
    """How the model is to talk."""
    reading_age: int = Field(10, ge=5, le=18)
    """The age of a reader who is to find its words easy."""
    grammar: bool = True
    """Read everyday phrases without the model. Switch it off to compare models."""
    cache: bool = True
    """Use a plan again that has succeeded for the same request and situation."""
    cache_confidence: float = Field(0.98, gt=0, le=1)
    """The share of its runs that must have succeeded."""
    embedding_model: str = ""
    """Recall memories by meaning with this model, instead of by their words."""
    embedding_endpoint: Endpoint = DEFAULT_ENDPOINT
    """Where that model is served, within your own network."""
    transcript: str = ""
    """Append each exchange with the model to this file, one line of JSON each."""
    replay: str = ""
    """Take the answers from such a file, and ask no model."""
