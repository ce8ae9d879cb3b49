"""Reads what the user named: bags, teams' recordings, benchmark folders and single episodes."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cairn.bench.suites.report import Group
from cairn.recording.opening import is_bag
from cairn.report.from_bag import story_of_bag
from cairn.report.from_bench import episodes_in, stories_of_bench
from cairn.report.story import Story
from cairn.report.teams import TeamSheet, is_team, sheet_of_team
from cairn.vocabulary.codes import InputError


class Gathered(NamedTuple):
    stories: list[Story]
    groups: list[tuple[str, Group]]
    teams: list[TeamSheet]


def gather(paths: list[Path], bot: str = "") -> Gathered:
    """`bot` is the namespace to take from bags that hold several."""
    episodes = {path: _episodes_unless_recorded(path) for path in paths}
    found = Gathered([], [], [])
    for path, folders in episodes.items():
        if not folders:
            if is_team(path):
                _add_team(found, path)
            else:
                found.stories.append(story_of_bag(path, bot))
            continue
        name = path.resolve().name
        told, figures = stories_of_bench(folders)
        if folders != [path]:
            found.groups.extend((name, each) for each in figures)
            for story in told:
                story.facts.insert(0, name)
        for folder, story in zip(folders, told, strict=True):
            if is_team(folder):
                story.team = len(found.teams)
                found.teams.append(sheet_of_team(folder))
        found.stories.extend(told)
    return found


def _add_team(found: Gathered, folder: Path) -> None:
    """A bot that never joined has an empty bag, which must not cost the others their report."""
    sheet = sheet_of_team(folder)
    for bag in sorted(filter(is_bag, folder.glob("*"))):
        try:
            found.stories.append(replace(story_of_bag(bag), team=len(found.teams)))
        except InputError as error:
            sheet.facts.append(f"Left out: {error}")
    found.teams.append(sheet)


def _episodes_unless_recorded(path: Path) -> list[Path]:
    try:
        path.stat()
        if (folders := episodes_in(path)) or is_bag(path) or is_team(path):
            return folders
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    raise InputError(
        f"{path} is neither a bag, a team's recording nor a folder with episodes of `cairn bench`."
    )
