import resource
import shutil
from contextlib import contextmanager

import pytest
from rosbags.rosbag2 import StoragePlugin, Writer
from tools.recording import read_independently, unlike_blocks

from cairn.cli.main import main
from cairn.nodes import names
from cairn.nodes.recorder_node import encode
from cairn.recording.bag import Bag
from cairn.recording.checking import check
from cairn.recording.coding import typestore_for
from cairn.recording.playback import Playback
from cairn.recording.recorder import Recorder
from cairn.recording.room import make_room
from cairn.recording.spooling import Spool
from cairn.recording.topics import TOPICS, MapChange, stamp_of, type_name
from cairn.recording.writing import BagWriter
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.events import Event, EventKind
from cairn.world.command import Command
from cairn.world.control import CommandRequest, SafetyJournal, SafetyStatus
from cairn.world.mirror import SnapshotPage
from cairn.world.percept import Percept
from support.mutation import damaged_bytes, fuzz
from support.recording import START, TICK

LIVE = [kind for kind in TOPICS if kind is not SnapshotPage]


def assert_same_world(bag, live):
    view = bag.view_at(live.percept.tick)
    assert len(view.map.columns) >= 25
    assert unlike_blocks(view.map, live.map) == 0
    assert (view.percept.body, view.percept.inventory) == (
        live.percept.body,
        live.percept.inventory,
    )


def as_ros2_records(source, target, kinds, storage=StoragePlugin.MCAP, digest=None):
    with Bag(source) as bag, Writer(target, version=9, storage_plugin=storage) as writer:
        topics = {}
        for kind in kinds:
            store, name = typestore_for(kind), type_name(kind)
            topics[kind] = writer.add_connection(
                f"/other/{TOPICS[kind].name}",
                name,
                msgdef=store.generate_msgdef(name, ros_version=2)[0],
                rihs01=digest or store.hash_rihs01(name),
            )
        for index, entry in enumerate(bag.entries(*kinds)):
            writer.write(topics[entry.kind], entry.time + index, entry.data)
    return target


def test_the_recorded_topics_are_the_nodes_topics():
    assert {TOPICS[kind].name for kind in LIVE} <= set(map(str, vars(names).values()))


def test_the_map_and_the_inventory_come_back_at_any_tick(run):
    assert unlike_blocks(run.midway.map, run.final.map) > 0
    with Bag(run.path) as bag:
        assert (bag.first_tick, bag.last_tick) == (1, run.final.percept.tick)
        assert_same_world(bag, run.midway)
        assert_same_world(bag, run.final)


def test_each_file_begins_with_the_map_and_stands_alone(run):
    files = sorted(run.path.glob("*.mcap"))
    assert len(files) == -(-run.final.percept.tick // 100) > 2
    for file in files:
        with Bag(file) as bag:
            assert next(bag.entries(*TOPICS)).kind is SnapshotPage
    with Bag(files[-1]) as bag:
        assert_same_world(bag, run.final)


def test_two_other_readers_decode_every_message(run):
    listed, by_rosbags, by_mcap = read_independently(run.path)
    assert listed == by_rosbags == by_mcap > 3 * run.final.percept.tick


def test_a_sample_of_percepts_misses_no_chat_hurt_or_change(run):
    def news(percepts):
        return [(each.tick, each.chat, each.hurts) for each in percepts if each.chat or each.hurts]

    with Bag(run.path) as bag:
        whole = [each.value for each in bag.read(Percept)]
        sample = [each.value for each in bag.read(Percept, every=50)]
        changes = [each.value for each in bag.read(MapChange)]
    assert news(sample) == news(whole)
    assert any(each.chat for each in sample) and any(each.hurts for each in sample)
    assert len(sample) < len(whole) / 10 and sample[-1].tick == whole[-1].tick
    assert [(each.tick, each.map.blocks) for each in changes if each.map.blocks] == [
        (each.tick, each.map.blocks) for each in whole if each.map.blocks
    ]


def test_events_tell_the_goal_its_plan_the_verdict_and_the_skill(run):
    with Bag(run.path) as bag:
        events = [each.value for each in bag.read(Event)]
    first = [each for each in events if each.goal == "!collect oak_log 1"]
    assert [each.kind.name for each in first] == [
        *("GOAL", "PLAN", "VERDICT", "SKILL", "SKILL_END", "GOAL_END")
    ]
    assert first[1].steps == (first[2].subject,) == ("collect oak_log 1",)
    assert first[3].serial == first[4].serial != first[0].serial == first[5].serial
    refusal = next(each for each in events if each.kind == EventKind.VERDICT and not each.ok)
    assert refusal.subject.startswith("craft diamond_pickaxe") and refusal.code != Code.NONE


def test_the_journey_leads_to_its_target(run):
    assert run.journey.targets == (20, -60, 20)
    assert run.journey.points[-3:] == pytest.approx((20.5, -60, 20.5), abs=1.5)


def test_seeking_gives_the_states_and_the_map_of_that_moment(run):
    with Bag(run.path) as bag:
        playback = Playback(bag)
        for live in (run.final, run.midway):
            last = playback.seek(START + TICK * live.percept.tick + TICK // 2)
            assert [each.kind for each in last[-3:]] == [Event, SafetyStatus, Percept]
            assert last[:-2] == list(bag.entries(Event, end=last[-1].time + 1))
            assert playback.view().percept.tick == live.percept.tick
            assert unlike_blocks(playback.view().map, live.map) == 0


def test_the_reflexes_decide_the_same_despite_lost_requests_a_stop_and_new_settings(run):
    with Bag(run.path) as bag:
        finding = check(bag)
    assert finding.difference is None and finding.is_exact
    assert finding.decisions == run.final.percept.tick and finding.by_reflexes > 32


def test_a_changed_threshold_is_named_at_its_first_tick(run, tmp_path, capsys):
    (config := tmp_path / "changed.yaml").write_text("safety:\n  eat_food: 2\n")
    assert main(["replay", str(run.path), "--check", "--config", str(config)]) == 1
    told = capsys.readouterr().out
    assert f"First difference at tick {run.eating}," in told and "recorded: eat" in told
    with Bag(run.path) as bag:
        sooner = check(bag, {"safety.eat_food": 19}).difference
    assert run.peckish <= sooner.percept.tick < run.eating and sooner.today.reflex == "eat"


@pytest.mark.parametrize("storage", [StoragePlugin.SQLITE3, StoragePlugin.MCAP])
def test_a_bag_from_ros2_bag_record_replays(run, tmp_path, storage):
    with Bag(as_ros2_records(run.path, tmp_path / "bag", LIVE, storage)) as bag:
        assert bag.namespace == "/other" and not bag.keyframes
        assert_same_world(bag, run.final)
        assert check(bag).decisions == run.final.percept.tick


def test_without_the_journal_the_check_holds_until_a_request_was_lost(run, tmp_path):
    kinds = (Percept, CommandRequest, Command)
    with Bag(as_ros2_records(run.path, tmp_path / "bag", kinds)) as bag:
        finding = check(bag)
    assert not finding.is_exact and finding.difference.percept.tick > run.eating + 120


def test_a_recorder_that_misses_percepts_mends_its_map_in_a_new_file(run, tmp_path):
    (folder := tmp_path / "gap").mkdir()
    recorder = Recorder(writer := BagWriter(folder, "/cairn"), encode)
    with Bag(run.path) as bag:
        page = next(each.value for each in bag.read(SnapshotPage) if each.value.tick == 200)
        for entry in bag.entries(Percept):
            if not 10 < (tick := stamp_of(entry.data)[1]) < 198:
                recorder.add(entry)
            if tick == 203:
                recorder.mirror.restore(recorder.mirror.wanted(), page)
    writer.end_file()
    with Bag(folder) as bag:
        assert [each.tick for each in bag.keyframes] == [0, 203]
        assert_same_world(bag, run.final)


@contextmanager
def files_of_at_most(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_write_that_fails_half_way_leaves_the_bag_of_the_last_flush(run, tmp_path):
    (folder := tmp_path / "full").mkdir()
    writer = BagWriter(folder, "/cairn")
    with Bag(run.path) as bag:
        entries = list(bag.entries(*LIVE))
    for entry in entries[:100]:
        writer.write(entry)
    writer.flush()
    for entry in entries[100:]:
        writer.write(entry)
    room = (folder / "full_0.mcap").stat().st_size + 500
    with pytest.raises(OSError), files_of_at_most(room):
        writer.flush()
    writer.abandon()
    assert read_independently(folder) == (100, 100, 100)


def test_a_full_disk_loses_nothing_and_a_new_recorder_goes_on_in_the_bag(run, tmp_path, caplog):
    (folder := tmp_path / "on").mkdir()
    with Bag(run.path) as bag:
        entries = list(bag.entries(Percept))
        page = next(each.value for each in bag.read(SnapshotPage) if each.value.tick == 200)
    spool = Spool(folder, "/cairn", encode)
    with files_of_at_most(4000):
        for some in (entries[:50], entries[50:100]):
            spool.add(some)
            spool.flush()
    spool.flush()
    spool.flush()
    assert caplog.text.count("Cannot write") == 1
    with (folder / "on_0.mcap").open("ab") as torn:
        torn.write(b"\x06half a record")

    spool = Spool(folder, "/cairn", encode)
    spool.add(entries[197:203])
    spool.mirror.restore(spool.mirror.wanted(), page)
    spool.add(entries[203:])
    assert spool.close() and len(set(read_independently(folder))) == 1
    with Bag(folder) as bag:
        ticks = [stamp_of(each.data)[1] for each in bag.entries(Percept)]
        assert ticks == [*range(1, 101), *range(204, len(entries) + 1)]
        assert [each.tick for each in bag.keyframes] == [0, 203]
        assert_same_world(bag, run.final)


def test_a_bag_that_was_cut_off_in_a_write_gives_what_came_before(run, tmp_path):
    shutil.copytree(run.path, torn := tmp_path / "torn")
    (torn / "metadata.yaml").unlink()
    for later in sorted(torn.glob("*.mcap"))[2:]:
        later.unlink()
    data = (torn / "run_1.mcap").read_bytes()
    (torn / "run_1.mcap").write_bytes(data[: data.rindex(b"\x28\xb5\x2f\xfd") + 20])
    with Bag(torn) as bag:
        assert bag.last_tick == 200
        assert check(bag).difference is None


def test_nothing_is_overwritten(run, tmp_path, capsys):
    before = {each: each.read_bytes() for each in run.path.iterdir()}
    for taken in (run.path, run.path / "metadata.yaml"):
        assert main(["run", "--world", "flat", "--record", str(taken)]) == 2
        assert "overwrites nothing" in capsys.readouterr().err
    assert before == {each: each.read_bytes() for each in run.path.iterdir()}
    with pytest.raises(InputError, match="Cannot record"):
        make_room(run.path / "metadata.yaml" / "below")
    make_room(tmp_path)


def test_bad_input_gets_one_sentence(run, tmp_path, capsys):
    (junk := tmp_path / "junk.mcap").write_bytes(b"not a bag" * 20)
    older = as_ros2_records(run.path, tmp_path / "old", [Percept], digest="RIHS01_" + "0" * 64)
    refusals = {
        "does not exist": [tmp_path / "absent"],
        "is no rosbag2": [__file__],
        "cannot be read": [junk],
        "no Percepts": [as_ros2_records(run.path, tmp_path / "blind", [SafetyJournal])],
        "no commands": [as_ros2_records(run.path, tmp_path / "idle", [Percept]), "--check"],
        "another Percept": [older],
        "The rate must": [run.path, "--rate", "nan"],
        "past the end": [run.path, "--seek", "9999"],
        "is for --check": [run.path, "--config", "x"],
        "holds /cairn": [run.path, "--bot", "nobody"],
    }
    for words, arguments in refusals.items():
        assert main(["replay", *map(str, arguments)]) == 2
        told = capsys.readouterr().err
        assert words in told and told.count("\n") == 1


def test_a_teams_recording_is_opened_by_a_bots_name(run, tmp_path):
    shutil.copytree(run.path, tmp_path / "Ada")
    with Bag(tmp_path) as bag:
        assert bag.path == tmp_path / "Ada"
    shutil.copytree(run.path, tmp_path / "Bob")
    for name in ("Bob", "bob", "/cairn/bob"):
        with Bag(tmp_path, name) as bag:
            assert bag.path == tmp_path / "Bob"
    for name in ("", "Eve"):
        with pytest.raises(InputError, match="holds the bags Ada, Bob: name one with --bot"):
            Bag(tmp_path, name)
    with Bag(run.path, "Cairn") as bag:
        assert bag.namespace == "/cairn"


def test_a_damaged_bag_is_read_or_refused(run, tmp_path):
    data = min(run.path.glob("*.mcap")).read_bytes()

    def attempt(random):
        # The index is at the end; the rest is compressed, so that most damage there is alike.
        cut = random.choice((0, len(data) - 2000))
        (path := tmp_path / "a.mcap").write_bytes(data[:cut] + damaged_bytes(random, data[cut:]))
        with Bag(path) as bag:
            list(bag.read(Percept, every=20))
            bag.view_at(bag.last_tick)

    fuzz(attempt, 15, InputError)
