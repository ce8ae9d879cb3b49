"""Asks an OpenAI-compatible endpoint."""

import os
import re
import time
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import product
from typing import Any
from urllib.parse import urlsplit

import numpy as np
import openai
from numpy.typing import NDArray

from cairn.advisor.oracle import Answer, Message, Outage, Unbilled, UnbilledOutage
from cairn.advisor.providers import KEY_VARIABLE, PROVIDERS, provider_name
from cairn.config.planner import DEFAULT_ENDPOINT, PlannerConfig
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure

_DEFAULT_BY_NAME = DEFAULT_ENDPOINT.replace("127.0.0.1", "localhost")
_THIS_MACHINE = re.compile(r"(.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|::1?")
_OVERFLOW = re.compile(r"context.(size|length|window)", re.IGNORECASE)
_PAYMENT_REQUIRED = 402
_FIELDS = ("content", "reasoning_content", "reasoning")
"""LM Studio and Ollama may put the whole answer among the thoughts."""


def _limit_time(timeout: float, response: Any) -> None:
    """The package's timeout is for each read, and a busy DeepSeek sends blank lines for minutes."""
    pieces, deadline = response.iter_raw, time.monotonic() + timeout

    def in_time() -> Iterator[bytes]:
        for piece in pieces():
            if time.monotonic() > deadline:
                raise openai.APITimeoutError(response.request)
            yield piece

    response.iter_raw = in_time


def _client_for(endpoint: str, key: str, timeout: float) -> openai.OpenAI:
    """It tells nobody anything but the endpoint, and the endpoint nothing meant for others."""
    # The package would hand OpenAI's keys, ids and headers to whatever the endpoint is.
    for name in [name for name in os.environ if name.startswith("OPENAI_")]:
        del os.environ[name]
    may_use_proxies = not _THIS_MACHINE.fullmatch(urlsplit(endpoint).hostname or "")
    return openai.OpenAI(
        base_url=endpoint,
        api_key=key or "none",
        timeout=timeout,
        max_retries=0,
        http_client=openai.DefaultHttpxClient(
            trust_env=may_use_proxies,
            follow_redirects=False,
            event_hooks={"response": [partial(_limit_time, timeout)]},
        ),
    )


class Model:
    def __init__(self, config: PlannerConfig) -> None:
        self._config = config
        # Nobody named the default endpoint, and any program may be listening there.
        named = config.endpoint != DEFAULT_ENDPOINT
        self._key = os.environ.get(KEY_VARIABLE, "").strip() if named else ""
        self._client = _client_for(config.endpoint, self._key, config.timeout)
        self._provider = provider = PROVIDERS[provider_name(config)]
        # Older servers refuse to be told not to think. Whatever works is kept in front.
        extras = [provider.no_thinking, {}] if provider.no_thinking else [{}]
        self._manners = list(product(provider.formats, extras))

    @cached_property
    def _embedder(self) -> openai.OpenAI:
        return _client_for(self._config.embedding_endpoint, "", self._config.timeout)

    def ask(self, goal: str, messages: list[Message], schema: dict[str, Any]) -> Answer:
        try:
            for _ in self._manners[1:]:
                try:
                    return self._complete(messages, schema)
                except openai.BadRequestError as error:
                    if _OVERFLOW.search(str(error)):
                        raise
                    self._manners.append(self._manners.pop(0))
            return self._complete(messages, schema)
        except (openai.OpenAIError, ValueError) as error:
            raise self._explained(error) from None

    def embed(self, texts: list[str]) -> NDArray[np.float32]:
        try:
            answer = self._embedder.embeddings.create(
                model=self._config.embedding_model, input=texts, encoding_format="float"
            )
            return np.array([each.embedding for each in answer.data], np.float32)
        except (openai.OpenAIError, ValueError, AttributeError, TypeError) as error:
            where = f"{self._config.embedding_model} at {self._config.embedding_endpoint}"
            reason = f"The embedding model {where} did not answer ({type(error).__name__})."
            raise Failure(Code.MODEL_FAILED, reason) from None

    def names(self) -> list[str]:
        """The models that the endpoint offers."""
        try:
            return [model.id for model in self._client.models.list()]
        except (openai.OpenAIError, ValueError, AttributeError) as error:
            raise self._explained(error) from None

    def _complete(self, messages: list[Any], schema: dict[str, Any]) -> Answer:
        kind, extra = self._manners[0]
        shape: Any = {"type": kind}
        if kind == "json_schema":
            shape[kind] = {"name": "answer", "schema": schema}
        extra = extra | {self._provider.limit: self._config.answer_tokens}
        completion = self._client.chat.completions.create(
            model=self._config.model,
            messages=messages,
            response_format=shape,
            temperature=0 if self._provider.takes_temperature else openai.omit,
            extra_body=extra,
        )
        if not getattr(completion, "choices", None):
            raise ValueError("no choices")
        choice, usage = completion.choices[0], completion.usage
        texts = (getattr(choice.message, field, None) for field in _FIELDS)
        text = next((each.strip() for each in texts if each and each.strip()), "")
        if self._key:
            text = text.replace(self._key, "[key]")
        cut_short = choice.finish_reason == "length"
        if usage is None:
            return Answer(text, cut_short)
        cached = getattr(usage, "prompt_cache_hit_tokens", 0) or 0
        return Answer(text, cut_short, usage.prompt_tokens, usage.completion_tokens, cached)

    def _explained(self, error: Exception) -> Failure:
        """In Cairn's words: an endpoint's own can quote the key."""
        config = self._config
        where = f"The model endpoint {config.endpoint}"
        match error:
            case openai.APITimeoutError():
                return Outage(Code.MODEL_FAILED, f"{where} took over {config.timeout:g} seconds.")
            case openai.APIConnectionError() if "Connect" not in type(error.__cause__).__name__:
                return Outage(Code.MODEL_FAILED, f"{where} hung up before it had answered.")
            case openai.APIConnectionError():
                reason = f"No language model answers at {config.endpoint}"
                return UnbilledOutage(Code.NO_MODEL, f"{reason}: start one, or give --endpoint.")
            case openai.AuthenticationError() | openai.PermissionDeniedError():
                reason = f"{where} wants a valid key in {KEY_VARIABLE}"
                if config.endpoint == DEFAULT_ENDPOINT:
                    reason += f", which is sent to it only as {_DEFAULT_BY_NAME}"
                return Unbilled(Code.NO_MODEL, f"{reason}.")
            case openai.NotFoundError():
                return Unbilled(Code.NO_MODEL, f"{where} has no model called {config.model}.")
            case openai.RateLimitError():
                reason = f"{where} has had too many requests, or its quota is used up."
                return UnbilledOutage(Code.MODEL_FAILED, f"{reason} Try again in a minute.")
            case openai.BadRequestError() if _OVERFLOW.search(str(error)):
                needed = config.prompt_tokens + config.answer_tokens
                reason = f"The model's context is too small: give it at least {needed} tokens."
                return Unbilled(Code.MODEL_FAILED, reason)
            case openai.InternalServerError():
                reason = f"{where} has trouble of its own (HTTP {error.status_code})."
                # A gateway gives up on a call that goes on behind it, and is billed.
                return Outage(Code.MODEL_FAILED, f"{reason} Try again later.")
            case openai.APIStatusError() if error.status_code == _PAYMENT_REQUIRED:
                return Unbilled(Code.NO_MODEL, f"{where} says that the account has no credit left.")
            case openai.APIStatusError():
                return Unbilled(Code.MODEL_FAILED, f"{where} answered HTTP {error.status_code}.")
        return Failure(Code.NO_MODEL, f"{where} does not answer as OpenAI's API does.")
