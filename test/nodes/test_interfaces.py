import dataclasses

import numpy as np
import pytest
from rclpy.serialization import deserialize_message, serialize_message
from tools.interface_page import DESCRIBED
from tools.interfaces import FOLDER, interface_files
from tools.reference import reference_files

from cairn.game.geometry import Face
from cairn.nodes import names
from cairn.nodes.actions import action_type, goal_message, read_goal
from cairn.nodes.wire import from_message, to_message
from cairn.skills.runner import ROUTINES
from cairn.vocabulary.calls import SkillCall
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint
from cairn.vocabulary.skills import SKILLS, Craft, Goto
from cairn.world import percept as p
from cairn.world.command import Command, HandAction, Hands, Look, Move, Window, WindowAction
from cairn.world.control import CommandRequest
from support.paths import ROOT


def carried(value):
    message = to_message(value)
    return from_message(type(value), deserialize_message(serialize_message(message), type(message)))


def test_the_message_files_match_the_vocabulary_and_the_dataclasses():
    on_disk = {str(f.relative_to(FOLDER)): f.read_text() for f in FOLDER.rglob("*.*")}
    assert on_disk == interface_files(), "run `make generate`"


def test_the_generated_references_are_current():
    files = reference_files()
    assert {path: (ROOT / path).read_text() for path in files} == files, "run `make generate`"


def test_the_reference_describes_every_name():
    listed = {name for key, name in vars(names).items() if key.isupper() and isinstance(name, str)}
    assert listed - {names.THE_TEAM} == DESCRIBED


def test_each_primitive_skill_has_a_routine():
    assert set(ROUTINES) == {skill for skill in SKILLS.values() if skill.primitive}


@pytest.mark.parametrize(
    "value",
    [
        Command(),
        Command(1, 2, Move(1, -1, jump=True), Look(-170.5, 12.25), waiting=True),
        Command(hands=Hands(HandAction.DIG, 2**40, 3, (-1, -60, 29_000_000), Face.WEST)),
        Command(window=Window(WindowAction.CRAFT, 7, (0, 0, 0), ("stick", "", "", ""), 2)),
        CommandRequest(Command(window=Window(WindowAction.SWAP, 1)), "goto", bytes(range(16))),
        SkillCall.of(Craft(item="stick", count=4, pack_up=True)),
        SkillCall.of(Goto(x=0, y=-60, z=-5)),
    ],
)
def test_values_survive_the_wire(value):
    assert carried(value) == value


def test_a_percept_survives_the_wire():
    positions = np.array([1.5, -60.0, 2.25])
    sent = p.Percept(
        body=p.BodyState(position=(0.1, 64.0, -0.3), effects=(p.Effect("haste", 2, 100),)),
        entities=p.Entities((7,), ("item",), positions, -positions, (3,), ("stone",), (5,)),
        map=p.MapUpdate((1, -2), (p.PackedChunk(3, -4, b"\0\xff"),), (1, -2, 3, 27_000)),
        acts=(p.ActReport(9, p.ActStatus.FAILED, Code.PROTECTED, "no"),),
        chat=(p.ChatLine("Ann", "hé\0 \ud83d there"),),
    )
    got = carried(sent)
    assert (got.body, got.inventory, got.acts) == (sent.body, sent.inventory, sent.acts)
    assert got.entities.find(7) == sent.entities.find(7)
    assert dataclasses.astuple(got.map) == dataclasses.astuple(sent.map)
    assert got.chat[0].text == "hé ? there"


def test_an_action_goal_has_the_skills_defaults_and_its_checkpoint():
    assert read_goal(Craft, action_type(Craft).Goal(item="stick"))[0] == Craft(item="stick")
    call = Craft(item="stick", count=8), Checkpoint(target=12, placed=(1, -60, 3))
    assert read_goal(Craft, goal_message(*call)) == call
