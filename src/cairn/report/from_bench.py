"""The stories of a benchmark's episodes."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

from cairn.bench.suites.episode import (
    ACTION_LOG,
    GOAL_LOG,
    INTERIM,
    ORDERS,
    STEPS,
    SUMMARY,
    TRACK,
    Attempt,
    Episode,
    Incident,
    Step,
    Summary,
    Track,
)
from cairn.bench.suites.report import Group, groups_of
from cairn.report.story import Lane, Mark, Sample, Span, Story
from cairn.report.terrain import draw_terrain
from cairn.vocabulary.codes import InputError

T = TypeVar("T")

_SETTINGS_SHOWN = {"link": ("version",), "sim": ("world", "start", "difficulty")}
"""The rest is not read, so that results outlive changes to the configuration."""
_MOST_CHUNKS, _MOST_WORLDS = 1200, 24


def episodes_in(path: Path) -> list[Path]:
    """Of a results folder, or the one episode that `path` is."""
    return sorted(each.parent for each in (*path.glob(ORDERS), *path.glob(f"episodes/*/{ORDERS}")))


def stories_of_bench(folders: list[Path]) -> tuple[list[Story], list[Group]]:
    attempts = [_attempt_in(folder) for folder in folders]
    stories = [_story(*pair) for pair in zip(folders, attempts, strict=True)]
    worlds = defaultdict[tuple[str, str], list[Story]](list)
    failures_first = sorted(zip(attempts, stories, strict=True), key=lambda pair: pair[0][1].met)
    for (episode, _), story in failures_first:
        if story.track and not episode.rcon:
            worlds[episode.config.sim.world, episode.config.link.version].append(story)
    drawn = list(worlds.items())[:_MOST_WORLDS]
    for (world, version), there in drawn:
        draw_terrain(world, version, there, _MOST_CHUNKS // len(drawn))
    return stories, groups_of(attempts)


def _read(file: Path, parse: Callable[[bytes], T]) -> T | None:
    """None if it was never written."""
    try:
        return parse(file.read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{file} is not as `cairn bench` writes it.") from None


def _episode(text: bytes) -> Episode:
    orders = json.loads(text)
    config = {
        section: {key: orders["config"][section][key] for key in keys}
        for section, keys in _SETTINGS_SHOWN.items()
    }
    return Episode.model_validate_json(json.dumps(orders | {"config": config}))


def _goals(text: bytes) -> list[Span]:
    """A line that has no end yet is left out."""
    lines = (json.loads(line) for line in text.split(b"\n")[:-1])
    rows = [each | {"lane": "goal", "name": "user", "text": each["goal"]} for each in lines]
    return TypeAdapter(list[Span]).validate_python(rows)


def _attempt_in(folder: Path) -> Attempt:
    episode = _read(folder / ORDERS, _episode)
    if episode is None:
        raise InputError(f"{folder} has lost its {ORDERS}.")
    summary = _read(folder / SUMMARY, Summary.model_validate_json)
    if summary is None:
        so_far = _read(folder / INTERIM, Summary.model_validate_json)
        summary = so_far or Summary(state="cancelled", reason="not finished")
        summary.state = "cancelled"
    return Attempt(episode, summary)


def _story(folder: Path, attempt: Attempt) -> Story:
    episode, summary = attempt
    steps = _read(folder / ACTION_LOG, STEPS.validate_json) or []
    track = _read(folder / TRACK, Track.model_validate_json) or Track()
    seconds = summary.game_seconds or max((each.end or each.start for each in steps), default=0.0)
    repeat = f", try {episode.repeat}" * (episode.repeat > 1)
    story = Story(
        title=f"{episode.task.name} · {episode.world} · start {episode.start}{repeat}",
        facts=[
            episode.configuration,
            episode.player,
            f"Minecraft {episode.config.link.version}",
            episode.config.sim.difficulty,
        ],
        state=summary.state,
        reason=summary.reason,
        seconds=seconds,
        damage=summary.damage,
        deaths=summary.deaths,
        calls=summary.llm_calls,
        cost=summary.cost_usd,
        track=[Sample(*each) for each in track.samples] or list(_known_places(attempt, seconds)),
        is_sketch=not track.samples,
        marks=[Mark(each.seconds, each.what, _told(each)) for each in summary.incidents],
        map_note="No terrain is drawn.",
    )
    goal = episode.task.goal or episode.task.name
    is_met = None if summary.state == "cancelled" else summary.met
    whole = Span("goal", "user", goal, 0.0, seconds, is_met, summary.reason)
    story.spans = [
        *(_read(folder / GOAL_LOG, _goals) or [whole]),
        *(_span("skill", each, " ", seconds) for each in steps),
        *(_span("reflex", each, ":", seconds) for each in track.reflexes),
    ]
    return story


def _span(lane: Lane, step: Step, separator: str, seconds: float) -> Span:
    name = step.step.partition(separator)[0]
    if step.end is None:
        return Span(lane, name, step.step, step.start, max(step.start, seconds))
    return Span(lane, name, step.step, step.start, step.end, step.outcome == "ok", step.reason)


def _told(incident: Incident) -> str:
    attacker = incident.attacker and f" by {incident.attacker}"
    harm = f"{incident.damage or 'unknown damage'}{attacker}, leaving {incident.health:g} health"
    return incident.words or harm


def _known_places(attempt: Attempt, seconds: float) -> Iterator[Sample]:
    """For an episode without a track, as on a real server."""
    episode, summary = attempt
    if start := episode.config.sim.start:
        yield Sample(0.0, *start)
    for each in summary.incidents:
        if each.position:
            yield Sample(each.seconds, *each.position, each.health)
    if summary.position:
        yield Sample(seconds, *summary.position)
