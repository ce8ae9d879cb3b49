"""Which end state an episode has come to. The bot's own word only tells failures apart."""

import math
from collections import Counter
from operator import attrgetter

from cairn.bench.suites.episode import Episode, State, Summary
from cairn.bench.suites.referee import AT_HOME, Referee
from cairn.bench.suites.schema import Task
from cairn.game.geometry import Vec3
from cairn.vocabulary.codes import Code
from cairn.vocabulary.missions import MissionResult
from cairn.world.control import EMERGENCY_LOGOUT

ARRIVED_WITHIN = 2.0
"""Of the destination: the farthest corner of a neighbouring block is 1.6 away."""
_STATE_OF_CODE: dict[Code, State] = {
    **dict.fromkeys((Code.INTERNAL, Code.DISCONNECTED, Code.BAD_INPUT, Code.NO_MODEL), "error"),
    **dict.fromkeys((Code.NO_PATH, Code.NOT_FOUND, Code.NO_SOURCE), "blocked"),
    **dict.fromkeys((Code.PROTECTED, Code.UNBREAKABLE, Code.WRONG_GAME_MODE), "blocked"),
    Code.NOT_ALLOWED: "blocked",
    Code.TIMEOUT: "timeout",
}


def is_emergency(ending: MissionResult) -> bool:
    return ending.code == Code.DISCONNECTED and EMERGENCY_LOGOUT in ending.reason


def summary_so_far(referee: Referee) -> Summary:
    everyone = referee.everyone
    incidents = sorted(
        (it for each in everyone for it in each.incidents), key=attrgetter("seconds")
    )
    return Summary(
        state="failure",
        game_seconds=referee.seconds,
        damage=sum(each.damage for each in everyone),
        deaths=sum(each.deaths for each in everyone),
        logouts=referee.logouts,
        cause=" | ".join(str(each) for each in incidents if each.what != "hurt"),
        incidents=incidents,
        violations=referee.violations(),
    )


def judge(episode: Episode, referee: Referee, ending: MissionResult) -> Summary:
    summary = summary_so_far(referee)
    summary.add_usage(ending)
    summary.reason = summary.cause or ending.reason
    if summary.deaths or summary.logouts:
        return summary
    summary.state = _STATE_OF_CODE.get(ending.code, "failure")
    if summary.state == "error":
        return summary
    summary.held = _held(episode.task, referee)
    summary.position = referee.position()
    if summary.state == "timeout":
        return summary
    lack = _lack(episode, summary.held, summary.position) or _not_stored(episode, referee)
    lack = lack or _with_the_wrong_bot(episode.task, referee)
    summary.met = not lack
    if lack:
        summary.reason = f"{lack}; the bot said: {ending.reason}"
        if any(summary.held.values()):
            summary.state = "partial"
    elif episode.task.unhurt and summary.damage:
        summary.state, summary.reason = "failure", f"it lost {summary.damage:g} health"
    else:
        summary.state = "success"
    # The simulator's anti-cheat is stricter than vanilla, which is all that the peer answers to.
    if summary.violations and episode.player != "mineflayer":
        summary.state = "failure"
        summary.reason = f"an anti-cheat would flag {summary.violations[0]}"
    return summary


def _held(task: Task, referee: Referee) -> dict[str, int]:
    """By the whole team, or by the bot that is nearest to having it all."""
    held = [Counter({name: it.holding(name) for name in task.items}) for it in referee.everyone]
    if task.with_one_bot:
        held = [min(held, key=lambda each: (Counter(task.items) - each).total())]
    return {name: sum(each[name] for each in held) for name in task.items}


def _with_the_wrong_bot(task: Task, referee: Referee) -> str:
    for share, each in zip(task.shares(), referee.everyone, strict=True):
        for name, count in share.items.items():
            if (held := each.holding(name)) < count:
                return f"{each.config.link.name} holds {held} of {count} {name}"
    return ""


def _lack(episode: Episode, held: dict[str, int], position: Vec3) -> str:
    for name, count in episode.task.items.items():
        if held[name] < count:
            return f"it holds {held[name]} of {count} {name}"
    if episode.destination and (gap := math.dist(position, episode.destination)) > ARRIVED_WITHIN:
        return f"it is {gap:.0f} blocks from its destination"
    return ""


def _not_stored(episode: Episode, referee: Referee) -> str:
    for name, count in episode.task.stored.items():
        if (gap := math.dist(referee.position(), referee.home)) > AT_HOME:
            return f"it is {gap:.0f} blocks from home"
        if (stored := referee.stored(name)) < count:
            return f"the chests hold {stored} of {count} {name}"
        if carried := referee.holding(name):
            return f"it still carries {carried} {name}"
    return ""
