"""Reads what the user named: bags, benchmark folders and single episodes."""

from pathlib import Path

from cairn.bench.suites.report import Group
from cairn.recording.opening import is_bag
from cairn.report.from_bag import story_of_bag
from cairn.report.from_bench import episodes_in, stories_of_bench
from cairn.report.story import Story
from cairn.vocabulary.codes import InputError


def gather(paths: list[Path], bot: str = "") -> tuple[list[Story], list[tuple[str, Group]]]:
    """`bot` is the namespace to take from bags that hold several."""
    episodes = {path: _episodes_unless_bag(path) for path in paths}
    stories: list[Story] = []
    groups: list[tuple[str, Group]] = []
    for path, folders in episodes.items():
        if not folders:
            stories.append(story_of_bag(path, bot))
            continue
        name = path.resolve().name
        told, figures = stories_of_bench(folders)
        if folders != [path]:
            groups += [(name, each) for each in figures]
            for story in told:
                story.facts.insert(0, name)
        stories += told
    return stories, groups


def _episodes_unless_bag(path: Path) -> list[Path]:
    try:
        path.stat()
        if (folders := episodes_in(path)) or is_bag(path):
            return folders
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    raise InputError(f"{path} is neither a bag nor a folder with episodes of `cairn bench`.")
