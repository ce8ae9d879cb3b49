import random
import sys
import weakref

import numpy as np
import pytest

from cairn.codec.chunks import encode_sections
from cairn.world import feed
from cairn.world.feed import MapFeed
from cairn.world.mirror import Mirror, SnapshotRequest, Snapshots
from cairn.world.percept import MapUpdate, PackedChunk, Percept, Realm
from cairn.world.voxels import pack_column

REALM = Realm("1.21.4", min_y=0, height=32)


def chunk(x, z, seed):
    blocks = np.random.default_rng(seed).integers(0, 9, (32, 16, 16), np.uint16)
    data = encode_sections(blocks, np.zeros((8, 4, 4), np.uint16), REALM.version)
    return PackedChunk(x, z, pack_column(data, REALM.version, 2, 9))


def contents(world):
    return {key: [c.section(i).tobytes() for i in range(2)] for key, c in world.columns.items()}


class Source:
    """Perception's side of a world that changes at random."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.session, self.ticks = 0, 0
        self.start_session()
        self.snapshots = Snapshots(lambda: self.map.snapshot())

    def start_session(self):
        self.session += 1
        self.map = MapFeed(REALM)

    def tick(self, changes=4):
        dice = self.dice
        for _ in range(changes):
            x, z, roll = dice.randrange(-2, 2), dice.randrange(-2, 2), dice.random()
            if roll < 0.3:
                self.map.load(chunk(x, z, dice.randrange(1000)))
            elif roll < 0.35:
                self.map.unload(x, z)
            else:
                self.map.set_block(16 * x + 3, dice.randrange(32), 16 * z, dice.randrange(99))
        self.ticks += 1
        update = self.map.drain((0, 0, 0))
        self.latest = Percept(self.session, self.ticks, realm=REALM, map=update)
        return self.latest

    def serve(self, mirror):
        if request := mirror.wanted():
            mirror.restore(request, self.snapshots.answer(request, self.latest))


@pytest.fixture(autouse=True)
def small_helpings(monkeypatch):
    monkeypatch.setattr(feed, "CHUNK_BYTES_PER_UPDATE", 5000)


@pytest.mark.parametrize("seed", range(8))
def test_catches_up_after_late_starts_gaps_and_new_sessions(seed):
    source, mirror, late = Source(seed), Mirror(), []
    for tick in range(200):
        if tick == 120:
            source.start_session()
        late.append(source.tick())
        # Percepts and snapshots travel apart, so either may be ahead.
        while late and source.dice.random() < 0.6:
            percept = late.pop(0)
            if tick > 20 and source.dice.random() > 0.03:
                mirror.receive(percept)
        source.serve(mirror)
    for _ in range(40):
        for percept in (*late, source.tick(changes=0)):
            mirror.receive(percept)
        late = []
        source.serve(mirror)
    assert mirror.current
    assert len(source.map.columns) > 8
    assert contents(mirror.view.map) == contents(source.map)


def test_is_not_current_after_a_gap():
    source, mirror = Source(0), Mirror()
    mirror.receive(source.tick(changes=0))
    source.serve(mirror)
    assert mirror.current
    source.tick()
    mirror.receive(source.tick())
    assert not mirror.current
    assert mirror.wanted() == SnapshotRequest()


def test_the_nearest_chunks_go_first():
    world = MapFeed(REALM)
    for x in (5, -9, 0):
        world.load(chunk(x, 0, 1))
    assert [world.drain((80, 0, 0)).chunks[0].x for _ in range(3)] == [5, 0, -9]


def test_a_frozen_map_keeps_its_blocks():
    world = MapFeed(REALM)
    world.load(chunk(0, 0, 1))
    world.set_block(1, 2, 3, 50)
    world.block_at(0, 0, 0)
    frozen = world.frozen()
    world.set_block(1, 2, 3, 60)
    world.set_block(1, 20, 3, 70)
    assert (frozen.block_at(1, 2, 3), world.block_at(1, 2, 3)) == (50, 60)
    assert frozen.block_at(1, 20, 3) < 9


def current_mirror(source):
    mirror = Mirror()
    mirror.receive(percept := source.tick(20))
    while request := mirror.wanted():
        mirror.restore(request, source.snapshots.answer(request, percept))
    return mirror


def test_what_reading_has_unpacked_is_freed_in_time_and_reads_the_same():
    mirror = current_mirror(source := Source(1))
    columns = mirror.view.map.columns.values()
    read, sections = contents(mirror.view.map), [weakref.ref(c.section(0)) for c in columns]
    for _ in range(40):
        mirror.receive(source.tick(0))
    assert sections
    assert not any(each() is not None for each in sections)
    assert contents(mirror.view.map) == read


def test_a_flood_of_changes_is_not_hoarded_while_a_snapshot_is_awaited():
    mirror, flood = Mirror(), MapUpdate(blocks=(0,) * 400_000)
    holders = sys.getrefcount(flood)
    for tick in range(50):
        mirror.receive(Percept(tick=tick, map=flood))
    assert sys.getrefcount(flood) - holders == 5
