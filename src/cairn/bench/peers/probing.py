"""The CPU rows: both sides answer the same questions about the same chunks."""

import json
import time
from base64 import b64decode
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from io import BufferedReader
from select import select
from typing import Any, TypeVar

from pydantic import BaseModel

from cairn.bench.peers.mineflayer import driver
from cairn.bench.peers.questions import ORE_COUNT, ORE_RADIUS, ORES, Questions
from cairn.bench.scenarios.stage import wait_for
from cairn.codec.chunks import index_sections
from cairn.config.loading import on_simulator
from cairn.config.root import Config
from cairn.game.game import load_game
from cairn.game.geometry import BlockPos, centre_of
from cairn.navigation.finding import nearest_blocks
from cairn.navigation.goals import Near
from cairn.navigation.planning import plan
from cairn.navigation.request import Request
from cairn.navigation.route import Step
from cairn.navigation.tools import Kit, Tool
from cairn.protocol.dialogue import packed_chunk
from cairn.sim.simulator import Simulator
from cairn.vocabulary.codes import InputError
from cairn.world.percept import PackedChunk, Realm
from cairn.world.voxels import VoxelMap

T = TypeVar("T")

PROBE_ROWS = ("search", "buried", "ores", "chunks")

_PICKAXE = "iron_pickaxe"
_PEER_LIMIT_MS = 5000
_PATIENCE_SECONDS = 180


class Probe(BaseModel):
    """One question. Times are CPU milliseconds; `ok` is a whole route, or the exact blocks."""

    row: str
    question: str
    cairn_ms: float
    cairn_again_ms: float | None = None
    """Asked a second time, when the sections that it reads are already unpacked."""
    peer_ms: float
    cairn_ok: bool = True
    peer_ok: bool = True


def probe(config: Config, rows: Collection[str], node_modules: str) -> Iterator[Probe]:
    questions = Questions(config)
    asked = {"search": questions.surface_targets, "buried": questions.buried_ores}
    targets = [(row, target) for row in asked if row in rows for target in asked[row]()]
    ores = ORES if "ores" in rows else ()
    orders = {"start": questions.start, "targets": [each for _, each in targets], "ores": ores}
    peer = _peer_answers(config, node_modules, orders)
    ours = _Ours(config.link.version, questions.start, peer["chunks"])

    for (row, target), theirs in zip(targets, peer["targets"], strict=True):
        first, again, found = ours.measure(partial(ours.finds_route, target))
        yield Probe(
            row=row,
            question=f"from {questions.start} to {target}",
            cairn_ms=first,
            cairn_again_ms=again,
            cairn_ok=found,
            peer_ms=theirs["ms"],
            peer_ok=theirs["found"],
        )
    for names, theirs in zip(ores, peer["ores"], strict=True):
        first, again, blocks = ours.measure(partial(ours.nearest, names))
        yield Probe(
            row="ores",
            question=f"{names[0]} from {questions.start}",
            cairn_ms=first,
            cairn_again_ms=again,
            cairn_ok=questions.are_nearest(names, blocks),
            peer_ms=theirs["ms"],
            peer_ok=questions.are_nearest(names, [*map(tuple, theirs["blocks"])]),
        )
    stages = {"parsed": ours.parse, "arrival": ours.receive, "all unpacked": ours.unpack}
    for stage, work in stages.items() if "chunks" in rows else ():
        count = len(peer["chunks"])
        yield Probe(
            row=f"chunks, {stage}",
            question=f"each of {count} columns round {questions.start}",
            cairn_ms=_timed(work)[0] / count,
            peer_ms=peer["decoding"]["ms"] / count,
        )


def _peer_answers(config: Config, node_modules: str, asked: Mapping[str, object]) -> Any:
    orders = {**asked, "count": ORE_COUNT, "radius": ORE_RADIUS, "limitMs": _PEER_LIMIT_MS}
    name = config.link.name
    with Simulator(config.sim, config.link.version) as simulator:
        config = on_simulator(config, simulator.port)
        with driver("answers.js", node_modules, config, orders) as output:
            wait_for("mineflayer to join", lambda: simulator.call(lambda it: name in it.players))
            simulator.command(f"give {name} {_PICKAXE}")
            lines = BufferedReader(output)  # type: ignore[type-var]
            while select([output], [], [], _PATIENCE_SECONDS)[0] and (line := lines.readline()):
                if line.startswith(b'{"'):
                    return json.loads(line)
    raise InputError("mineflayer gave no answers: check its packages and the version of Node.js.")


def _timed(work: Callable[[], T]) -> tuple[float, T]:
    began = time.process_time()
    answer = work()
    return 1000 * (time.process_time() - began), answer


class _Ours:
    def __init__(self, version: str, start: BlockPos, chunks: list[dict[str, Any]]) -> None:
        self._game, self._realm, self._start = load_game(version), Realm(version), start
        self._sections = self._realm.height >> 4
        self._packets = [{**each, "chunkData": b64decode(each["chunkData"])} for each in chunks]
        self._received = self.receive()

    def measure(self, question: Callable[[VoxelMap], T]) -> tuple[float, float, T]:
        """On a map that nothing has read yet, and again. Code and tables are loaded before."""
        question(self._map(self._received))
        asking = partial(question, self._map(self._received))
        first, answer = _timed(asking)
        return first, _timed(asking)[0], answer

    def finds_route(self, target: BlockPos, world: VoxelMap) -> bool:
        x, y, z = self._start
        start, kit = Step(self._start, (x + 0.5, y, z + 0.5)), Kit((Tool(""), Tool(_PICKAXE)))
        route = plan(Request(self._game, world.frozen(), start, Near(target, 1), kit))
        return route.target is not None

    def nearest(self, names: tuple[str, ...], world: VoxelMap) -> list[BlockPos]:
        wanted, origin = self._game.blocks.mask(names), centre_of(self._start)
        return nearest_blocks(self._game, world, wanted, origin, ORE_COUNT, ORE_RADIUS)

    def parse(self) -> None:
        for packet in self._packets:
            index_sections(packet["chunkData"], self._game.version, self._sections)

    def receive(self) -> list[PackedChunk]:
        version, states = self._game.version, self._game.blocks.state_count
        return [packed_chunk(each, version, self._sections, states) for each in self._packets]

    def unpack(self) -> None:
        for column in self._map(self.receive()).columns.values():
            for index in range(self._sections):
                column.section(index)

    def _map(self, chunks: list[PackedChunk]) -> VoxelMap:
        world = VoxelMap(self._realm)
        for chunk in chunks:
            world.load(chunk)
        return world
