"""Measures recording and replay: python -m tools.recording FOLDER [--seed N] [--only PART]

`run` records an iron-pickaxe run on Normal in real time, from dusk, hunger and a zombie,
and compares its replay with the live bot.
`kill` ends a recording run with SIGKILL. `hour` repeats the first part's bag, with later ticks.
"""

import argparse
import json
import struct
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import numpy as np
import psutil
from mcap.reader import make_reader
from mcap_ros2.decoder import DecoderFactory
from rosbags.highlevel import AnyReader

from cairn.cli.preparation import prepare
from cairn.cli.supervisor import Supervisor
from cairn.client.bot import Bot
from cairn.codec.versions import DEFAULT_VERSION
from cairn.config.sim import SimConfig
from cairn.game.inventory import ARMOUR, OFFHAND
from cairn.nodes.mirroring import MirrorLink
from cairn.nodes.recorder_node import encode
from cairn.recording.bag import NANOSECONDS, Bag
from cairn.recording.checking import check
from cairn.recording.playback import Playback
from cairn.recording.recorder import Recorder
from cairn.recording.topics import TOPICS, Entry, stamp_of
from cairn.recording.writing import BagWriter
from cairn.sim.simulator import Simulator
from cairn.world.command import Command
from cairn.world.control import CommandRequest
from cairn.world.mirror import Mirror, SnapshotPage
from cairn.world.percept import Percept
from cairn.world.voxels import VoxelMap

_SETTLING_SECONDS = 20
_CHANGED = {"safety.eat_food": 10}
_TROUBLES = (
    "execute at Cairn run summon zombie ~0.3 ~ ~",
    "give Cairn bread 4",
    "effect give Cairn hunger 4 255",
)
_DUSK = 12500


def read_independently(folder: Path) -> tuple[int, int, int]:
    """How many messages the metadata lists, rosbags decodes, and mcap decodes."""
    with AnyReader([folder]) as reader:
        listed = reader.message_count
        first = sum(bool(reader.deserialize(raw, on.msgtype)) for on, _, raw in reader.messages())
    second = 0
    for file in folder.glob("*.mcap"):
        with file.open("rb") as stream:
            decoded = make_reader(stream, decoder_factories=[DecoderFactory()])
            second += sum(1 for _ in decoded.iter_decoded_messages())
    return listed, first, second


def unlike_blocks(one: VoxelMap, other: VoxelMap) -> int:
    """A chunk that only one of them has counts whole."""
    sections = range(one.realm.height >> 4)
    unlike = len(one.columns.keys() ^ other.columns.keys()) * len(sections) * 4096
    for key in one.columns.keys() & other.columns.keys():
        pairs = ((one.columns[key].section(at), other.columns[key].section(at)) for at in sections)
        unlike += sum(int(np.count_nonzero(ours != theirs)) for ours, theirs in pairs)
    return unlike


@contextmanager
def _recording(bag: Path, seed: int) -> Iterator[tuple[Supervisor, Bot, Callable[..., None]]]:
    world = SimConfig(world=f"seed:{seed}", difficulty="normal", time=_DUSK)
    bag.parent.mkdir(parents=True, exist_ok=True)
    memory = {"memory": {"file": str(bag.with_suffix(".sqlite"))}}
    (config := bag.with_suffix(".yaml")).write_text(json.dumps(memory))
    values = {"namespace": "measured", "record": str(bag), "config": str(config)}
    with (
        Simulator(world, DEFAULT_VERSION) as server,
        prepare(values | {"server": f"127.0.0.1:{server.port}"}, "!observe") as ready,
        Supervisor(ready.namespace, ready.config_file, print, ready.parameters) as supervisor,
        Bot(ready.namespace) as bot,
    ):

        def until(condition: Callable[[], object]) -> None:
            while not condition():
                if ending := supervisor.check():
                    raise SystemExit(f"The {ending.node} node ended: {ending.last_words}")
                bot.spin()

        until(lambda: bot.status.ready and bot.is_listening())
        for command in _TROUBLES:
            server.command(command)
        yield supervisor, bot, until


def _usage(supervisor: Supervisor, bag: Path) -> np.ndarray:
    """Wall seconds, bytes, and the CPU seconds of the recorder and of the other nodes."""
    cpu = {
        node.name: sum(psutil.Process(process.pid).cpu_times()[:2])
        for node, process in supervisor.processes.items()
    }
    size = sum(each.stat().st_size for each in bag.glob("*.mcap"))
    return np.array([time.monotonic(), size, cpu.pop("recorder"), sum(cpu.values())])


def measure_run(folder: Path, seed: int) -> None:
    path, mirror = folder / "run", Mirror()
    with _recording(path, seed) as (supervisor, bot, until):
        goal = bot.send("!obtain iron_pickaxe", 900)
        until(lambda: bot.status.uptime > _SETTLING_SECONDS)
        before = _usage(supervisor, path)
        until(lambda: goal.result)
        seconds, size, recorder, others = _usage(supervisor, path) - before
        # Perception's own map, by the snapshot service, owes nothing to the recorded changes.
        MirrorLink(bot.node, mirror, lambda _: None)
        until(lambda: mirror.current)
        assert mirror.view is not None and goal.result is not None
        live, result = mirror.view.frozen(), goal.result
    print(f"Goal: {result.reason}, in {result.game_seconds:.0f} game seconds.")
    print(
        f"Over {seconds:.0f} s: {size / 1e6 / seconds * 60:.2f} MB a minute; the recorder took"
        f" {recorder:.2f} s of CPU, {recorder / others:.1%} of the five nodes' {others:.1f} s."
    )
    with Bag(path) as bag:
        view = bag.view_at(live.percept.tick)
        assert view is not None
        carried = dict(view.percept.inventory.totals(range(ARMOUR.start, OFFHAND + 1)))
        print(f"Map: {unlike_blocks(live.map, view.map)} blocks differ,", end=" ")
        print(f"in {len(live.map.columns)} chunks. Same inventory: {carried == result.inventory}.")
        for settings in ({}, _CHANGED):
            found = check(bag, settings)
            ending = f"tick {found.difference.percept.tick}" if found.difference else "none"
            print(f"Check with {settings}: {found.decisions} same decisions,", end=" ")
            print(f"{found.by_reflexes} by reflexes; first difference: {ending}.")
    print("Listed, read by rosbags, read by mcap:", *read_independently(path))


def measure_kill(folder: Path, seed: int) -> None:
    path = folder / "killed"
    with _recording(path, seed) as (supervisor, bot, until):
        until(lambda: bot.status.uptime > _SETTLING_SECONDS / 2)
        # Just before the next write is when the most is lost.
        written, metadata = [], path / "metadata.yaml"
        for _ in range(3):
            seen = metadata.stat().st_mtime_ns
            until(lambda seen=seen: metadata.stat().st_mtime_ns != seen)
            written.append(time.time())
        time.sleep(max(0.0, 0.85 * min(np.diff(written))))
        killed_at = time.time()
        for process in reversed(supervisor.processes.values()):
            process.kill()
    with Bag(path) as bag:
        print(f"After SIGKILL the bag has lost {killed_at - bag.end / NANOSECONDS:.2f} s.")
    print("Listed, read by rosbags, read by mcap:", *read_independently(path))


def repeat(source: Path, target: Path, seconds: float) -> None:
    """Each round is a new session, as if the bot had joined again."""
    target.mkdir()
    with Bag(source) as bag:
        writer = BagWriter(target, bag.namespace)
        recorder, flushed_at = Recorder(writer, encode), bag.start
        kinds = [kind for kind in TOPICS if kind is not SnapshotPage]
        for lap in count():
            for at, kind, data in bag.entries(*kinds):
                if (at := at + lap * (bag.end - bag.start)) > bag.time_at(seconds):
                    writer.end_file()
                    return
                if kind in (Percept, Command, CommandRequest):
                    session, tick = stamp_of(data)
                    stamp = struct.pack("<qq", session + 100 * lap, tick + lap * bag.last_tick)
                    data = data[:4] + stamp + data[20:]
                recorder.add(Entry(at, kind, data))
                if (request := recorder.mirror.wanted()) and (first := recorder.mirror.latest):
                    recorder.mirror.restore(request, SnapshotPage(first.session, first.tick - 1, 1))
                if at - flushed_at > 1.2 * NANOSECONDS:
                    flushed_at = at
                    writer.flush()


@contextmanager
def _timed(what: str) -> Iterator[None]:
    def clocks() -> np.ndarray:
        return np.array([time.monotonic(), sum(psutil.Process().cpu_times()[:4])])

    before = clocks()
    yield
    wall, cpu = clocks() - before
    print(f"{what}: {wall:.1f} s ({cpu:.1f} s of CPU).")


def measure_hour(folder: Path, _: int) -> None:
    path = folder / "hour"
    if not path.exists():
        repeat(folder / "run", path, 3600)
    print(f"An hour is {sum(each.stat().st_size for each in path.iterdir()) / 1e6:.0f} MB.")
    with _timed("Opening it and seeking to its last second"), Bag(path) as bag:
        Playback(bag).seek(bag.end - NANOSECONDS)
    with _timed("cairn report"):
        command = ["report", str(path), "--out", str(folder / "hour.html")]
        subprocess.run([sys.executable, "-m", "cairn.cli", *command], check=True)


def main() -> None:
    parts = {"run": measure_run, "kill": measure_kill, "hour": measure_hour}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the bags go")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        parts[name](arguments.folder, arguments.seed)


if __name__ == "__main__":
    main()
