"""Files as people save and type them, and the line of what is wrong in one."""

import json

import pytest

from cairn.bench.scenarios.schema import Scenario
from cairn.bench.scenarios.venues import Simulated, load_script
from cairn.cli.main import main
from cairn.config.documents import read_document
from cairn.config.loading import load_config
from cairn.config.root import Config
from cairn.schematics.library import read_schematic
from cairn.vocabulary.codes import InputError

SCENARIO = """\
name: Logs
world: seed:7
difficulty: easy
players:
  Ada: [1, 2, 3]
events:
  - at: 1
    player: Ada
    says: "come here"
goal: "!collect oak_log 2"
"""


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file.yaml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        SCENARIO.replace("\n", "\r"),
        SCENARIO.replace("\n", " \t\r\n").encode("utf-16"),
        SCENARIO.encode("utf-16-le"),
        SCENARIO.replace("\n  ", "\n\t").replace(": ", ":\t"),
        SCENARIO.replace(" ", "\xa0"),
        SCENARIO.replace(' "', " \u201c").replace('"', "\u201d"),
        SCENARIO.replace('"', ""),
        SCENARIO.replace("seed:7", "Seed:7").replace("difficulty: easy", "DIFFICULTY: Easy"),
        SCENARIO.replace("says", "Says"),
    ],
    ids=range(9),
)
def test_each_way_of_saving_gives_the_same(saved, content):
    scenario = read_document(saved(content), Scenario)
    assert scenario == read_document(saved(SCENARIO), Scenario)
    assert (scenario.goal, scenario.events[0].says) == ("!collect oak_log 2", "come here")


def test_names_may_be_spelt_as_the_game_shows_them(saved):
    text = "Sim:\n  Unbreakable: [Oak Log, 'minecraft:stone']\n  Game-Mode: Adventure\n"
    config = load_config(saved(text + "companion:\n  forbidden skills: [Dig Down]"))
    assert (config.sim.unbreakable, config.sim.game_mode) == (("oak_log", "stone"), "adventure")
    assert config.companion.forbidden_skills == ("dig_down",)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("easy", "eazy", "line 3: difficulty should be 'peaceful'"),
        ("seed:7", "nowhere", "line 2: There is no world"),
        ("player: Ada", "player: Bob", "line 8: Bob speaks"),
        ("at: 1", "at: 99", "line 7: the event at 99 s"),
        ("oak_log", "oak_lgo", "line 10: There is no block .* did you mean oak_log"),
        ('"come here"', "\u201ccome # here\u201d", "line 9: write .* curly"),
        ('"!collect oak_log 2"', '"!collect oak_log 2\n\n', "line 10: found unexpected end"),
        ("goal", "Name: x\ngoal", "name is given twice"),
        ("goal", "config:\n  body: {}\n  link:\n    view_distance: 1\ngoal", "line 13: link.view"),
        ("goal", "config:\n  sim.time: 1\n  link.nmae: x\ngoal", "line 12: link.nmae is not"),
        ("goal", "config:\n  Link:\n    Server: x\ngoal", "line 12: link.server cannot be set"),
        ("goal", "config: &a {b: *a}\ngoal", "line 10: there are over"),
        ("  Ada: [", "\tAda: [", "line 5: it is indented with a tab, and others with spaces"),
        ("    says", "   says", "line 9: it is not indented like"),
        ("Logs", "Logs: two", "line 1: .*lacks its quotes"),
        ("Logs", "Lo\x1ags", "line 1: it holds a control character"),
    ],
)
def test_a_scenarios_fault_has_its_line(saved, old, new, message):
    with pytest.raises(InputError, match=rf"file\.yaml, .*{message}"):
        Simulated(Config()).check(load_script(saved(SCENARIO.replace(old, new)), Config()))


def test_aliases_cannot_multiply_without_end(saved):
    rows = [f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 400}]" for n in range(4)]
    with pytest.raises(InputError, match="over 200,000 keys and values"):
        load_config(saved("\n".join(["k0: &k0 x", *rows])))


SUITE = """\
name: wood
seeds: 1
goals:
  - name: first
    items: {stick: 1}
  - name: second
    inventory:
      oak_log: 1
    items:
      stick: 2
configurations:
  slow:
    navigation: {sprint: no}
"""
TASKS = json.dumps({name: {"target": ["stick"], "timeout": 9} for name in "ab"}, indent="\t")


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (SUITE.replace("stick: 2", "stik: 2"), "s.yaml", "line 10: The goal second: There is no"),
        (SUITE.replace("stick: 2", "stick: 2\n      Stick: 1"), "s.yaml", "stick is given twice"),
        (SUITE.replace("oak_log: 1", "oak_log: lots"), "s.yaml", "line 8: goals.1.inventory"),
        (SUITE.replace("sprint", "sprnt"), "s.yaml", "line 13: The configuration slow"),
        (SUITE + "version: 1.12", "s.yaml", "line 14: version: Cairn speaks"),
        (SUITE + "worlds:\n  - flat\n  - nowhere", "s.yaml", "line 16: There is no world"),
        ("stik".join(TASKS.rsplit("stick", 1)), "t.json", "line 10: The goal b: There is no"),
        ('"soon"'.join(TASKS.rsplit("9", 1)), "t.json", "line 12: The task b: timeout should"),
        (TASKS.replace('"b"', '"a"'), "t.json", "line 8: a is given twice"),
    ],
    ids=range(9),
)
def test_a_suites_fault_has_its_line(saved, capsys, content, name, message):
    only_seeds = ["--worlds", "seed", "--seeds", "1"] * name.endswith("json")
    assert main(["bench", str(saved(content, name)), "--dry-run", *only_seeds]) == 2
    said = capsys.readouterr().err
    assert f"{name}, line" in said and message in said


DRAWING = "key:\n  L: oak_log[axis=x]\n  S: stone\nlayers:\n  - LS\n  - SL\n"


def test_a_drawing_may_name_blocks_as_the_game_shows_them(saved):
    typed = DRAWING.replace("oak_log[axis=x]", "Oak Log [Axis = X]").replace("st", "minecraft:St")
    clean = read_schematic(saved(DRAWING, "clean.yaml"))
    assert read_schematic(saved(typed)).palette == clean.palette


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("stone", "stoen", "line 3: .*did you mean stone"),
        ("axis=x", "axis=w", "line 2: The axis of oak_log must be"),
        ("SL", "SX", "line 6: Row 1 of layer 2 has 'X'"),
    ],
)
def test_a_drawings_fault_has_its_line(saved, old, new, message):
    with pytest.raises(InputError, match=message):
        read_schematic(saved(DRAWING.replace(old, new)))
