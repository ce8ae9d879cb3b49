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
    others = claimed()
    is_expected = bot.namespace in others
    while not has_come():
        is_expected = is_expected or bot.status.uptime > 0
        if time.monotonic() - began > (SILENCE_SECONDS if is_expected else _GLANCE_SECONDS):
            choices = " or ".join(each for each in others if each != bot.namespace)
            advice = (
                f"choose {choices} with --namespace" if choices else "start one with `cairn run`"
            )
            raise InputError(f"No bot answers in /{bot.namespace}: {advice}.")
        bot.spin(0.02)
