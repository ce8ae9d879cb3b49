"""The folder that a run writes to, and resumes from."""

import fcntl
import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel, ValidationError

from cairn.bench.suites.episode import (
    ACTION_LOG,
    INTERIM,
    METRICS,
    ORDERS,
    SUMMARY,
    Attempt,
    Episode,
    Summary,
    write_whole,
)
from cairn.vocabulary.codes import InputError

_PLAN = "plan.json"


class _Plan(BaseModel):
    suite: str
    episodes: dict[str, Episode]


class Results:
    def __init__(self, folder: Path, plan: _Plan) -> None:
        self.folder = folder
        self.suite = plan.suite
        self._episodes = plan.episodes
        self.commit = _commit()

    def attempts(self) -> list[Attempt]:
        """Of this run and of earlier ones in the same folder."""
        not_run = Summary(state="cancelled", reason="not run")
        return [Attempt(each, self.summary_of(each) or not_run) for each in self._episodes.values()]

    def is_done(self, episode: Episode) -> bool:
        summary = self.summary_of(episode)
        return summary is not None and summary.state != "cancelled"

    def cut_short(self, episode: Episode, ending: Summary) -> Summary:
        """`ending`, with the figures that the episode last wrote."""
        if (interim := self.summary_of(episode, INTERIM)) is None:
            return ending
        reason = f"{ending.reason}, with {interim.reason}"
        return interim.model_copy(update={"state": ending.state, "reason": reason, "met": False})

    def summary_of(self, episode: Episode, file: str = SUMMARY) -> Summary | None:
        try:
            return Summary.model_validate_json((self._of(episode) / file).read_bytes())
        except (FileNotFoundError, ValidationError):
            return None

    def prepare(self, episode: Episode) -> Path:
        folder = self._of(episode)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        write_whole(folder / ORDERS, episode.model_dump_json(indent=1))
        write_whole(folder / ACTION_LOG, "[]")
        write_whole(folder / METRICS, "{}")
        return folder

    def record(self, episode: Episode, summary: Summary) -> None:
        summary.commit = self.commit
        write_whole(self._of(episode) / SUMMARY, summary.model_dump_json(indent=1))

    def _of(self, episode: Episode) -> Path:
        return self.folder / "episodes" / episode.id


@contextmanager
def open_results(folder: Path, suite: str, episodes: Sequence[Episode]) -> Iterator[Results]:
    """The folder must be empty, or hold the same suite under the same settings."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise InputError(f"Cannot write results to {folder}: {error.strerror}.") from None
    try:
        yield Results(folder.resolve(), _claim(folder, lock, suite, episodes))
    finally:
        os.close(lock)


def _claim(folder: Path, lock: int, suite: str, episodes: Sequence[Episode]) -> _Plan:
    def taken(why: str) -> InputError:
        return InputError(f"{folder} {why}: choose another folder with --out.")

    plan = _Plan(suite=suite, episodes={})
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if any(folder.iterdir()):
            plan = _Plan.model_validate_json((folder / _PLAN).read_bytes())
        if plan.suite != suite:
            raise taken(f"holds the results of the suite {plan.suite}")
        earlier = {each.group: _terms(each) for each in plan.episodes.values()}
        for episode in episodes:
            terms = _terms(episode)
            same = plan.episodes.setdefault(episode.id, episode) == episode
            if not same or earlier.get(episode.group, terms) != terms:
                raise taken("holds results of this suite under other settings")
        write_whole(folder / _PLAN, plan.model_dump_json())
    except BlockingIOError:
        raise taken("is in use by another run") from None
    except (FileNotFoundError, ValidationError):
        raise taken("holds other files") from None
    except OSError as error:
        raise taken(f"cannot be used ({error.strerror})") from None
    return plan


def _terms(episode: Episode) -> object:
    """What all episodes that are counted together have in common."""
    varying = {"sim": {"world", "start", "luck"}, "link": {"version"}}
    return episode.task, episode.config.model_dump(exclude=varying)


def _commit() -> str:
    """Of the checkout that this file is tracked in, if there is one."""

    def git(*arguments: str) -> str:
        command = ["git", "--no-optional-locks", "-C", str(Path(__file__).parent), *arguments]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    if not shutil.which("git") or not git("ls-files", __file__):
        return "unknown"
    changed = git("status", "--porcelain", "--", str(Path(__file__).parents[2]))
    return git("rev-parse", "--short=12", "HEAD") + ("-changed" if changed else "")
