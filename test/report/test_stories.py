import io

import pytest
from PIL import Image

from cairn.cli.main import main
from cairn.report.gathering import gather
from cairn.report.sheets import chunks_near
from cairn.report.story import Sample, time_spent

GRASS = (0x7F, 0xB2, 0x38, 0xFF)


def colour_at(sheets, x, z):
    images = [(each, Image.open(io.BytesIO(each.png))) for each in sheets]
    [colour] = [
        image.getpixel((x - sheet.x, z - sheet.z))
        for sheet, image in images
        if 0 <= x - sheet.x < image.width and 0 <= z - sheet.z < image.height
    ]
    return colour


def test_a_bag_tells_what_happened(bag):
    [story] = gather([bag]).stories
    assert (story.state, story.reason, story.damage) == ("partial", "1 of 2 goals met", 3)
    spans = [(each.lane, each.name, each.ok) for each in story.spans]
    assert ("skill", "collect", True) in spans
    assert ("reflex", "emergency_stop", None) in spans
    assert {"chat", "hurt"} <= {each.kind for each in story.marks}
    assert story.track[0].x == 0.5 and story.track[-1].x > 3
    assert story.inventories[-1][1] == {"oak_log": 1}
    assert colour_at(story.sheets, -9, -9) == GRASS != colour_at(story.sheets, 5, 0)
    assert story.slices[0].start > story.seconds - 3
    assert sum(seconds for *_, seconds in time_spent(story)) == pytest.approx(story.seconds)


def test_a_bench_folder_tells_each_episode_and_counts_each_moment_once(bench):
    (walk, fall), groups, _ = gather([bench])
    assert [(group.goal, group.successes) for _, group in groups] == [("a", 1), ("b", 0)]
    assert time_spent(walk) == [
        ("skill", "collect", 6),
        ("reflex", "flee", 3),
        ("goal", "between steps", 1),
    ]
    assert next(each.time for each in walk.track if each.health == 14) == 2.5
    assert colour_at(walk.sheets, 40, 0) == GRASS
    assert fall.is_sketch and [each.kind for each in fall.marks] == ["death"]


def test_a_long_route_gets_a_narrower_map():
    route = [Sample(0, 16 * x, 0, 0) for x in range(100)]
    assert [len(chunks_near(route, most)) for most in (50, 305, 306)] == [50, 100, 306]


def test_it_replaces_only_its_own_report(bench, tmp_path, capsys):
    page = tmp_path / "page.html"
    arguments = ["report", str(bench), "--out", str(page)]
    assert main(arguments) == main(arguments) == 0
    page.write_text("<!doctype html> mine")
    assert main(arguments) == main([*arguments[:-1], str(tmp_path)]) == 2
    assert "is no report" in capsys.readouterr().err
    assert page.read_text() == "<!doctype html> mine"


@pytest.mark.parametrize(
    ("name", "words"), [("gone", "No such file"), (".", "neither"), ("results", "is not as")]
)
def test_bad_input_gets_one_sentence_and_no_page(bench, tmp_path, capsys, name, words):
    next(bench.rglob("action_log.json")).write_text("[{")
    assert main(["report", str(tmp_path / name), "--out", str(tmp_path / "page.html")]) == 2
    assert words in capsys.readouterr().err
    assert not (tmp_path / "page.html").exists()
