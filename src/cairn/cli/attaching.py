"""Finds a running bot for the commands that ask it one thing."""

import time
from collections.abc import Callable

from cairn.client.listener import SILENCE_SECONDS, Listener
from cairn.nodes.namespace import claimed
from cairn.vocabulary.codes import InputError

_GLANCE_SECONDS = 1.0


def await_answer(bot: Listener, has_come: Callable[[], object]) -> None:
    """It gives up soon if no run holds the namespace and nothing has been heard from it."""
    began = time.monotonic()
    is_expected = bot.namespace in claimed()
    while not has_come():
        is_expected = is_expected or bot.status.uptime > 0
        if time.monotonic() - began > (SILENCE_SECONDS if is_expected else _GLANCE_SECONDS):
            raise no_bot(bot.namespace)
        bot.spin(0.02)


def no_bot(namespace: str) -> InputError:
    choices = " or ".join(each for each in claimed() if each != namespace)
    advice = f"choose {choices} with --namespace" if choices else "start one with `cairn run`"
    return InputError(f"No bot answers in /{namespace}: {advice}.")
