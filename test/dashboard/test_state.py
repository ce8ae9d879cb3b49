import math
from dataclasses import replace

import pytest

from cairn.dashboard import readings, scene
from cairn.dashboard.rows import Tone
from cairn.dashboard.sketch import Sketch
from cairn.dashboard.state import BotState
from cairn.dashboard.timeline import KEPT
from cairn.vocabulary.codes import Code
from cairn.vocabulary.events import Event, EventKind
from cairn.vocabulary.missions import Status
from cairn.vocabulary.plans import Exchange
from cairn.world.control import Journey, SafetyStatus
from cairn.world.mirror import SnapshotPage, SnapshotRequest
from cairn.world.percept import BodyState, Hurt, MapUpdate, Slots
from support.glimpses import GAME, flat_chunks, mobs, percept, placing

STONE = GAME.blocks.state("stone")
CALM = SafetyStatus(active=True)
FLEEING = SafetyStatus(True, "flee", "creeper at 3 blocks")


def state_after(*news):
    state = BotState()
    for each in news:
        state.hear(each)
    return state


def whole_sketch():
    sketch = Sketch()
    sketch.receive(percept(1))
    sketch.restore(sketch.wanted(), SnapshotPage(1, 1, 1, flat_chunks()))
    assert sketch.wanted() is None
    return sketch


def test_the_map_outlasts_a_gap_and_a_snapshot_mends_it():
    sketch = whole_sketch()
    sketch.receive(percept(3, map=placing("stone", (1, -60, 1))))
    assert sketch.voxels.block_at(1, -60, 1) == STONE
    first = replace(flat_chunks(), blocks=placing("stone", (1, -60, 1), (2, -60, 2)).blocks)
    sketch.restore(SnapshotRequest(), SnapshotPage(1, 3, 2, first))
    sketch.receive(percept(4, map=placing("air", (1, -60, 1))))
    sketch.restore(SnapshotRequest(3, 1), SnapshotPage(1, 3, 2, MapUpdate()))
    assert [sketch.voxels.block_at(n, -60, n) for n in (1, 2)] == [0, STONE]
    assert sketch.wanted() is None


def test_a_snapshot_is_used_though_percepts_are_lost_meanwhile():
    sketch = Sketch()
    sketch.receive(percept(1))
    sketch.restore(SnapshotRequest(), SnapshotPage(1, 2, 2, flat_chunks()))
    sketch.receive(percept(50))
    sketch.restore(SnapshotRequest(2, 1), SnapshotPage(1, 2, 2, MapUpdate()))
    assert sketch.voxels.is_loaded(0, 0)
    assert sketch.wanted() == SnapshotRequest()


def test_winding_back_undoes_later_changes_to_the_map():
    sketch = whole_sketch()
    sketch.receive(percept(9, map=placing("stone", (1, -60, 1))))
    sketch.receive(percept(4))
    sketch.restore(sketch.wanted(), SnapshotPage(1, 4, 1, flat_chunks()))
    assert sketch.voxels.block_at(1, -60, 1) == 0
    assert sketch.wanted() is None


def test_another_dimension_starts_with_no_map_and_takes_no_old_snapshot():
    sketch = whole_sketch()
    sketch.receive(percept(2, session=2))
    sketch.restore(sketch.wanted(), SnapshotPage(1, 1, 1, flat_chunks()))
    assert not sketch.voxels.columns
    assert sketch.wanted() == SnapshotRequest()


def eventful():
    return state_after(
        CALM,
        percept(20),
        Event(20, EventKind.GOAL, "get wood", text="user"),
        Event(21, EventKind.VERDICT, subject="collect oak_log 3"),
        Event(21, EventKind.SKILL, subject="collect oak_log 3", serial=2),
        percept(40, hurts=(Hurt(0, "arrow", 1), Hurt(1, "fall")), entities=mobs(skeleton=(4, 0))),
        FLEEING,
        percept(41),
        Event(
            42, EventKind.SKILL_END, "", "collect oak_log 3", False, Code.PREEMPTED, "x", serial=2
        ),
        CALM,
        percept(80),
        percept(100, body=BodyState(position=(3.5, -60, -1.5), health=0)),
    )


def test_the_timeline_tells_what_happened_newest_first():
    state = eventful()
    assert [row.cells for row in readings.events(state)] == [
        ("0:05", "death", "Died at 3 -60 -2"),
        ("0:02", "preempted", "collect oak_log 3: x"),
        ("0:02", "reflex", "flee: creeper at 3 blocks"),
        ("0:02", "hurt", "arrow by skeleton"),
        ("0:01", "skill", "collect oak_log 3"),
        ("0:01", "goal", "get wood"),
    ]
    assert state.timeline.skills(100) == [(21, 42, "collect oak_log 3", Tone.DIM)]
    assert state.timeline.reflexes(100) == [(41, 80, "flee", Tone.WARNING)]


def test_after_a_seek_back_the_future_is_gone_and_nothing_is_doubled():
    state = eventful()
    state.hear(Event(20, EventKind.GOAL, "get wood", text="user"))
    state.hear(percept(30))
    assert [row.cells[1] for row in readings.events(state)] == ["skill", "goal"]
    assert state.timeline.skills(30) == [(21, 30, "collect oak_log 3", Tone.BUSY)]
    assert state.timeline.reflexes(30) == []
    assert [each.tick for each in state.samples] == [20, 30]


def test_a_reflex_is_not_drawn_across_a_stretch_that_was_skipped():
    state = state_after(FLEEING, percept(10), percept(20), CALM, percept(900))
    assert state.timeline.reflexes(910) == [(10, 20, "flee", Tone.WARNING)]
    assert len(state.stretches()) == 2


def test_a_long_run_keeps_only_the_latest_events():
    state = state_after(*(Event(tick, text=str(tick)) for tick in range(3 * KEPT)))
    rows = readings.events(state)
    assert (len(rows), rows[0].cells[2]) == (KEPT, str(3 * KEPT - 1))


@pytest.mark.parametrize(
    ("safety", "is_silent", "headline"),
    [
        (CALM, False, "All clear"),
        (CALM, True, "Unknown"),
        (FLEEING, False, "Flee"),
        (SafetyStatus(True, pause="eat"), False, "Eat"),
        (SafetyStatus(), False, "Inactive"),
        (SafetyStatus(stopped=True), False, "Emergency stop"),
    ],
)
def test_all_clear_is_said_only_when_it_is_known(safety, is_silent, headline):
    state = state_after(safety, percept(1))
    state.is_silent = is_silent
    assert readings.safety(state).headline == headline


def test_the_inventory_totals_stacks_and_shows_wear():
    items, counts, wear = [""] * 46, [0] * 46, [0] * 46
    contents = {5: "iron_helmet", 9: "dirt", 10: "dirt", 11: "from_a_mod", 37: "iron_pickaxe"}
    for slot, item in contents.items():
        items[slot], counts[slot] = item, 40 if item == "dirt" else 1
    wear[37] = 50
    state = state_after(percept(1, inventory=Slots(items, counts, wear), held=1))
    assert [row.cells for row in readings.inventory(state)] == [
        ("iron pickaxe", "in hand", "80%"),
        ("iron helmet", "worn", "100%"),
        ("dirt", "", "80"),
        ("from a mod", "", "1"),
    ]


def test_latency_counts_missed_ticks_apart():
    waits = (0.002, 0.004, math.inf, 0.004)
    state = state_after(*(percept(n, answered_in=wait) for n, wait in enumerate(waits, 1)))
    assert readings.latency(state) == "p50 4.0, p99 4.0 ms, 1 missed"


def test_spend_is_known_to_a_window_that_opened_late():
    state = state_after(Status(llm_calls=3, cost_usd=0.0125))
    assert readings.spend(state).headline == "$0.0125 in 3 calls"
    state.hear(Exchange(model="tiny", fault="HTTP 500", spent_usd=0.5, ceiling_usd=2))
    assert readings.spend(state).detail == "tiny: HTTP 500. 25% of the $2 ceiling is spent."


def test_the_path_begins_at_the_bot():
    route = Journey(1, tuple(each for x in range(-2, 3) for each in (x + 0.5, -60, 0.5)))
    assert scene.path(state_after(route, percept(1))) == [(0.5, 0.5), (1.5, 0.5), (2.5, 0.5)]


def test_mobs_in_other_caves_are_left_off_the_map():
    entities = mobs(zombie=(3, 0), cow=(5, 0), creeper=(1, 0, -20), arrow=(2, 2))
    markers = scene.markers(state_after(percept(1, entities=entities)).view, 64, is_slice=False)
    assert markers == [((5, 0), scene.Kind.ANIMAL, ""), ((3, 0), scene.Kind.THREAT, "zombie")]
