"""How each part of the bot is, in the terms of REP 107."""

import math
from collections.abc import Sequence
from statistics import median_high
from typing import Any

from diagnostic_msgs.msg import DiagnosticStatus, KeyValue

from cairn.vocabulary.missions import Status
from cairn.world.control import SafetyStatus
from cairn.world.percept import BodyState, Percept

OK, WARN = DiagnosticStatus.OK, DiagnosticStatus.WARN
ERROR, STALE = DiagnosticStatus.ERROR, DiagnosticStatus.STALE
_HURT, _DYING, _HUNGRY, _BREATHLESS = 10, 4, 6, 100
_TOO_MANY_MISSED = 0.05


def diagnose(
    percepts: Sequence[Percept], is_stale: bool, safety: SafetyStatus, status: Status
) -> list[Any]:
    percept = percepts[-1]
    parts = [
        _link(percept, is_stale),
        _body(percept.body),
        _safety(safety),
        _tick(percepts),
        _goal(status),
    ]
    for part in parts:
        part.hardware_id = percept.name
    return parts


def named_flat(namespace: str, parts: list[Any]) -> list[Any]:
    return [_copy(part, f"{namespace.strip('/')}: {part.name}") for part in parts]


def named_as_tree(namespace: str, parts: list[Any]) -> list[Any]:
    """As an aggregator would give them: under one parent, which is as bad as the worst."""
    worst = max(parts, key=lambda part: part.level)
    return [_copy(worst, namespace), *(_copy(part, f"{namespace}/{part.name}") for part in parts)]


def _copy(part: Any, name: str) -> Any:
    fields = {key: getattr(part, key) for key in part.get_fields_and_field_types()}
    return DiagnosticStatus(**fields | {"name": name})


def _part(name: str, faults: list[tuple[object, bytes, str]], well: str, **values: object) -> Any:
    """The first of the `faults` that holds gives the level and the message."""
    level, message = next(((level, words) for holds, level, words in faults if holds), (OK, well))
    pairs = [KeyValue(key=key, value=str(value)) for key, value in values.items()]
    return DiagnosticStatus(level=level, name=name, message=message, values=pairs)


def _link(percept: Percept, is_stale: bool) -> Any:
    realm = percept.realm
    faults: list[tuple[object, bytes, str]] = [
        (percept.ended, ERROR, percept.ended),
        (is_stale, STALE, "no ticks arrive"),
        (not percept.in_world, WARN, "not in the world"),
    ]
    values = {"version": realm.version, "dimension": realm.dimension, "tick": percept.tick}
    return _part("link", faults, "in the world", **values)


def _body(body: BodyState) -> Any:
    faults: list[tuple[object, bytes, str]] = [
        (body.health <= 0, ERROR, "dead"),
        (body.health <= _DYING, ERROR, "badly hurt"),
        (body.on_fire, WARN, "on fire"),
        (body.air <= _BREATHLESS, WARN, "short of air"),
        (body.health <= _HURT, WARN, "hurt"),
        (body.food <= _HUNGRY, WARN, "hungry"),
    ]
    values = {"health": round(body.health, 1), "food": body.food, "air": body.air}
    return _part("body", faults, "well", **values, deaths=body.deaths)


def _safety(safety: SafetyStatus) -> Any:
    faults: list[tuple[object, bytes, str]] = [
        (safety.stopped, ERROR, "the emergency stop is held"),
        (not safety.active, ERROR, "not active"),
        (safety.reflex, WARN, safety.alarm),
    ]
    return _part("safety", faults, safety.pause or "all clear", last_veto=safety.veto)


def _tick(percepts: Sequence[Percept]) -> Any:
    times = [1000 * each.answered_in for each in percepts if math.isfinite(each.answered_in)]
    missed = len(percepts) - len(times)
    words = f"{missed} of the last {len(percepts)} ticks had no command in time"
    faults: list[tuple[object, bytes, str]] = [
        (missed > _TOO_MANY_MISSED * len(percepts), WARN, words)
    ]
    usual, worst = (round(pick(times or [math.inf]), 1) for pick in (median_high, max))
    return _part("tick", faults, "on time", median_ms=usual, worst_ms=worst, missed=missed)


def _goal(status: Status) -> Any:
    faults: list[tuple[object, bytes, str]] = [(status.paused, WARN, f"paused: {status.paused}")]
    values = {"step": status.step, "queued": status.queued, "model_calls": status.llm_calls}
    return _part("goal", faults, status.goal or "idle", **values, cost_usd=f"{status.cost_usd:.4f}")
