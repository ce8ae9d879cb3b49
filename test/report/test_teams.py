import json
import shutil

import pytest

from cairn.report.gathering import gather
from cairn.team.records import TEAM_STATE_FILE
from cairn.vocabulary.codes import InputError


def test_a_teams_recording_brings_the_bags_of_its_bots(team, bag):
    (team / "Ann").symlink_to(bag)
    (team / "Bob.mcap").write_text("no bag")
    (story,), _, (sheet,) = gather([team])
    assert story.team == 0 and story.track
    assert [label.look for label in sheet.labels] == ["failed", "stuck", "stuck", "done"]
    assert "Bob.mcap" in sheet.facts[-1]
    assert sheet.settled == [30, None, None, 10]


def test_only_an_episode_of_a_team_has_one(team, bench):
    shutil.copy(team / TEAM_STATE_FILE, sorted(bench.glob("episodes/*"))[1])
    assert [story.team for story in gather([bench]).stories] == [None, 0]


@pytest.mark.parametrize(
    "damage",
    [
        {"counts": []},
        {"tasks": 7},
        {"game_seconds": float("inf")},
        {"tasks": [{"id": "a", "title": "", "state": 0, "after": ["a"]}]},
    ],
)
def test_a_damaged_record_is_refused(team, damage):
    file = team / TEAM_STATE_FILE
    file.write_text(json.dumps(json.loads(file.read_text()) | damage))
    with pytest.raises(InputError, match="is damaged"):
        gather([team])
