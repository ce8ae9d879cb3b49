"""Movement packets, stale commands and chat."""

from itertools import pairwise

import pytest

from cairn.body.speech import messages_of
from cairn.world.command import Command, HandAction, Hands, Look, Move
from support.rig import Rig

RUN = Move(forward=1, sprint=True)


@pytest.mark.parametrize(
    ("version", "expected"),
    [
        ("1.21.1", ["held_item_slot", "stop_sprinting", "start_sneaking", "position"]),
        (
            "1.21.4",
            ["held_item_slot", "start_sneaking", "player_input", "stop_sprinting", "position"],
        ),
        ("1.21.11", ["held_item_slot", "player_input", "stop_sprinting", "position"]),
    ],
)
def test_a_tick_has_the_order_of_the_vanilla_client(version, expected):
    rig = Rig(version)
    rig.step(move=RUN)
    rig.step(move=Move(sneak=True), hands=Hands(hotbar=3))
    sent = [packet.fields.get("actionId", packet.name) for packet in rig.ticks[-1]]
    assert sent == expected + ["tick_end"] * (version != "1.21.1")


def test_the_kind_of_move_packet_says_what_changed():
    rig = Rig()
    rig.step()
    assert rig.names() == ["tick_end"]
    rig.step(look=Look(10, 0))
    assert rig.names() == ["look", "tick_end"]
    rig.step(look=Look(20, 0), move=Move(forward=1))
    assert rig.names() == ["player_input", "position_look", "tick_end"]
    rig.step(move=Move(forward=1))
    assert rig.names() == ["position", "tick_end"]


def test_standing_still_repeats_the_position_each_second():
    rig = Rig()
    rig.idle(65)
    assert [b["tick"] - a["tick"] for a, b in pairwise(rig.sent("position"))] == [20, 20]


def test_the_head_turns_at_its_rate_by_the_short_way_and_its_yaw_never_wraps():
    rig = Rig(turn_rate=50)
    for yaw in (170, 170, 170, 170, -170):
        rig.step(look=Look(yaw, 0))
    assert [look["yaw"] for look in rig.sent("look")] == [50, 100, 150, 170, 190]
    assert rig.percept.body.yaw == -170


def test_a_look_that_is_no_number_is_ignored():
    rig = Rig()
    assert rig.step(look=Look(float("nan"), 0)).body.yaw == 0


def test_the_last_command_holds_for_three_ticks():
    rig = Rig()
    rig.step(move=Move(forward=1))
    for _ in range(6):
        rig._exchange(None)
    assert [(keys["tick"], keys["inputs"]["forward"]) for keys in rig.sent("player_input")] == [
        (0, True),
        (4, False),
    ]


@pytest.mark.parametrize(("sessions", "ticks"), [(-1, 0), (0, -4), (0, 1)])
def test_a_command_from_another_time_is_ignored(sessions, ticks):
    rig = Rig()
    rig.idle(5)
    percept = rig.percept
    dig = Hands(HandAction.DIG, 1, block=(8, -1, 9))
    rig._exchange(Command(percept.session + sessions, percept.tick + ticks, RUN, hands=dig))
    assert rig.names() == ["tick_end"]


def test_nothing_moves_until_the_ground_has_arrived():
    rig = Rig()
    rig.teleport(100.5, 0, 100.5)
    rig.idle(5)
    assert not rig.percept.in_world
    assert rig.percept.body.position == (100.5, 0, 100.5)


def test_chat_stays_under_the_spam_limit_of_a_server_at_half_speed():
    rig = Rig()
    rig.avatar.say("\n".join(map(str, range(20))))
    rig.idle(720)
    messages = rig.sent("chat_message")
    assert [each["message"] for each in messages] == list(map(str, range(20)))
    assert max(20 * (n + 1) - each["tick"] / 2 for n, each in enumerate(messages)) < 100


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/op Cairn", ["op Cairn"]),
        ("hi\n / /stop", ["hi", "stop"]),
        ("§c/kill\x00 me\x7f", ["kill me"]),
        ("a" * 255 + " /stop", ["a" * 255, "stop"]),
        ("a" * 256 + "/stop", ["a" * 256, "stop"]),
        ("a" + "😀" * 128, ["a" + "😀" * 127, "😀"]),
        (" \n/", []),
    ],
)
def test_text_becomes_legal_messages_and_never_a_command(text, expected):
    assert list(messages_of(text)) == expected


def test_a_body_that_has_long_stood_still_falls_as_soon_as_its_floor_goes():
    rig = Rig()
    rig.idle(30)
    x, y, z = rig.percept.body.block
    rig.set_block((x, y - 1, z), "air")
    rig.idle(4)
    assert rig.percept.body.position[1] < y
