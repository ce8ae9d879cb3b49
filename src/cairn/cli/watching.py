"""Follows a bot until its goal ends, the user interrupts, or the bot is gone."""

import time
from collections.abc import Callable

from cairn.cli.display import Display
from cairn.client.bot import Bot, SentGoal
from cairn.nodes.signals import Interruption
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.missions import MissionResult

_SET_UP_CODES = (Code.BAD_INPUT, Code.NO_MODEL)
_CANCEL_SECONDS = 2.0


def watch(
    bot: Bot,
    display: Display,
    goal: str | None,
    timeout: float,
    interrupted: Interruption,
    lost: Callable[[], MissionResult | None],
) -> MissionResult:
    """`lost` gives the result to end with once the bot is gone."""
    sent: SentGoal | None = None
    while not interrupted:
        bot.spin()
        display.show(bot.status)
        if sent is not None and sent.result is not None:
            return sent.result
        if (result := lost()) is not None:
            return result
        if sent is not None and sent.is_lost():
            return bot.status.ending(Code.NOT_READY, "the bot did not take the goal; send it again")
        if goal is None and timeout and bot.status.uptime >= timeout:
            return bot.status.ending(Code.NONE, "time is up")
        if goal is not None and sent is None and bot.is_listening():
            sent = bot.send(goal, timeout)
    if sent is not None:
        sent.cancel()
        deadline = time.monotonic() + _CANCEL_SECONDS
        while sent.result is None and time.monotonic() < deadline:
            bot.spin()
    stopped = bot.status.ending(Code.NONE if goal is None else Code.CANCELLED, "stopped")
    return sent.result if sent is not None and sent.result is not None else stopped


def conclude(display: Display, result: MissionResult, started: float, as_json: bool) -> int:
    """Shows the summary and gives the exit status."""
    if result.code in _SET_UP_CODES:
        sentence = result.reason[:1].upper() + result.reason[1:]
        raise InputError(sentence if sentence.endswith((".", "?")) else f"{sentence}.")
    display.summarise(result, time.monotonic() - started, as_json)
    return 0 if result.ok else 1
