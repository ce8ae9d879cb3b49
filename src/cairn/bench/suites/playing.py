"""What an episode's own process does."""

import json
import time
from collections.abc import Mapping
from pathlib import Path

from cairn.bench.scenarios.console import CommandFailed
from cairn.bench.suites.contestant import ActionLog, Advance, Contestant, goal_of
from cairn.bench.suites.endurance import Endurance
from cairn.bench.suites.episode import (
    ACTION_LOG,
    METRICS,
    ORDERS,
    SUMMARY,
    TRACK,
    Episode,
    Player,
    Summary,
    seconds_by_activity,
    write_whole,
)
from cairn.bench.suites.judging import is_emergency, judge
from cairn.bench.suites.referee import Referee
from cairn.bench.suites.staging import referee_for
from cairn.bench.suites.worlds import ground_near
from cairn.config.loading import overridden
from cairn.game.game import load_game
from cairn.game.geometry import TICKS_PER_SECOND, block_of
from cairn.sim.terrain.opening import open_terrain
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.missions import MissionRequest, MissionResult

_LEDGER = "spending"


def play(
    folder: Path, contestants: Mapping[Player, Contestant], teams: Mapping[Player, Contestant]
) -> None:
    episode = Episode.model_validate_json((folder / ORDERS).read_bytes())
    # The episodes of a run share one ceiling, and no memory.
    ledger = episode.config.planner.ledger or str(folder.parents[1] / _LEDGER)
    config = overridden(
        episode.config, {"planner.ledger": ledger, "memory.file": "", "team.file": ""}
    )
    episode = episode.model_copy(update={"config": config})
    contestant = (teams if episode.task.bots > 1 else contestants)[episode.player]
    try:
        summary = _attempt(_with_destination(episode), contestant, folder)
    except (InputError, CommandFailed) as fault:
        summary = Summary(state="error", reason=str(fault))
    write_whole(folder / SUMMARY, summary.model_dump_json())


def _attempt(episode: Episode, contestant: Contestant, folder: Path) -> Summary:
    with referee_for(episode) as referee:
        log = ActionLog(folder / ACTION_LOG, lambda: referee.seconds)
        referee.doing = lambda: (log.reflex, log.step)
        began = time.monotonic()
        if episode.task.rota:
            summary = Endurance(episode, referee, log, folder).play(contestant)
        else:
            with contestant(episode, referee.config, log) as advance:
                summary = judge(episode, referee, _play_out(episode, referee, advance))
    log.flush()
    write_whole(folder / TRACK, referee.track.model_dump_json())
    seconds = summary.game_seconds or 0.0
    metrics = {
        "game_seconds": seconds,
        "ticks": round(seconds * TICKS_PER_SECOND),
        "playing_wall_seconds": round(time.monotonic() - began, 2),
        "seconds_by_activity": seconds_by_activity(log.steps, seconds),
        "steps": len(log.steps),
        "failed_steps": sum(step.outcome != "ok" for step in log.steps),
        "destination": episode.destination,
    }
    write_whole(folder / METRICS, json.dumps(metrics, indent=1))
    return summary


def _play_out(episode: Episode, referee: Referee, advance: Advance) -> MissionResult:
    for goal in (*episode.task.first, goal_of(episode)):
        ending = _pursue(MissionRequest(goal), episode.task.timeout, referee, advance)
        if is_emergency(ending):
            referee.note_logout(ending.reason)
        if not ending.ok:
            break
    return ending


def _pursue(
    goal: MissionRequest, limit: float, referee: Referee, advance: Advance
) -> MissionResult:
    while True:
        ending = advance(goal)
        for each in referee.everyone:
            each.keep_up()
        if any(each.deaths for each in referee.everyone):
            return MissionResult(False, Code.DIED, "the bot died")
        if referee.seconds > limit:
            return MissionResult(False, Code.TIMEOUT, f"gave up after {limit:g} game seconds")
        if ending:
            return ending


def _with_destination(episode: Episode) -> Episode:
    if not episode.task.distance:
        return episode
    sim, version = episode.config.sim, episode.config.link.version
    terrain = open_terrain(sim.world, load_game(version))
    x, _, z = block_of(sim.start or terrain.spawn())
    destination = ground_near(terrain, version, x + episode.task.distance, z)
    return episode.model_copy(update={"destination": destination})
