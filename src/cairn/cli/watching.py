"""Follows a bot until its goal ends, the user interrupts, or the bot is gone."""

import time
from collections.abc import Callable
from dataclasses import replace

from cairn.cli.display import Display
from cairn.cli.supervisor import Ending
from cairn.client.bot import Bot
from cairn.goals.voice import sentence
from cairn.nodes.sending import SentGoal
from cairn.nodes.signals import Interruption
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.missions import MissionResult, Status
from cairn.world.control import EMERGENCY_LOGOUT

_SET_UP_CODES = (Code.BAD_INPUT, Code.NO_MODEL)
_CANCEL_SECONDS = 2.0
_POLL_SECONDS = 0.25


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
        bot.spin(_POLL_SECONDS)
        display.show(bot.status)
        if sent is not None and sent.result is not None:
            return sent.result
        if (result := lost()) is not None:
            return result
        if sent is not None and sent.is_lost():
            return bot.status.ending(Code.NOT_READY, "the bot did not take the goal; send it again")
        if goal is None and timeout and bot.status.uptime >= timeout:
            return _end_of_run(bot.status, Code.NONE, "time is up")
        if goal is not None and sent is None and bot.is_listening():
            sent = bot.send(goal, timeout)
    if goal is None:
        return _end_of_run(bot.status, Code.NONE, "stopped")
    if sent is not None:
        sent.cancel()
        deadline = time.monotonic() + _CANCEL_SECONDS
        while sent.result is None and time.monotonic() < deadline:
            bot.spin()
    stopped = bot.status.ending(Code.CANCELLED, "stopped")
    return sent.result if sent is not None and sent.result is not None else stopped


def result_of(ending: Ending, status: Status, *, has_goal: bool) -> MissionResult:
    """What a run comes to when it ends with one of its nodes."""
    if (ending.node, ending.status) == ("perception", 0):
        reason = status.ended or "the bot has logged out"
        is_wanted = not (has_goal or reason.startswith(EMERGENCY_LOGOUT))
        return _end_of_run(status, Code.NONE if is_wanted else Code.DISCONNECTED, reason)
    if ending.status == InputError.EXIT_STATUS:
        # The node has said why.
        raise SystemExit(ending.status)
    reason = ending.last_words or f"the {ending.node} node ended with status {ending.status}"
    return _end_of_run(status, Code.DISCONNECTED, reason)


def _end_of_run(status: Status, code: Code, reason: str) -> MissionResult:
    """No goal's result says what the model has cost, so the status must."""
    return replace(
        status.ending(code, reason), llm_calls=status.llm_calls, cost_usd=status.cost_usd
    )


def conclude(display: Display, result: MissionResult, started: float, as_json: bool) -> int:
    """Shows the summary and gives the exit status."""
    if result.code in _SET_UP_CODES:
        raise InputError(sentence(result.reason))
    display.summarise(result, time.monotonic() - started, as_json)
    return 0 if result.ok else 1
