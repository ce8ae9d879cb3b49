"""The map, with the body's predictions laid over the server's word until it has answered."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from cairn.game.game import Game
from cairn.game.geometry import BlockPos, ChunkPos, Vec3, block_of
from cairn.protocol.map_budget import MapBudget
from cairn.protocol.vectors import located, vector
from cairn.world.feed import MapFeed
from cairn.world.percept import Realm

_SPARE_CHUNKS = 3
"""How far beyond the server's view distance vanilla's client keeps chunks."""


@dataclass(slots=True, eq=False)
class Prediction:
    sequence: int
    block: BlockPos
    """The cell whose fate tells whether the act worked."""
    worked: Callable[[int], bool]
    states: Mapping[BlockPos, int]
    breaks: bool = False
    confirmed: bool = False
    contradicted: bool = False
    """The server has named another state for the cell since."""


class Blocks:
    def __init__(self, game: Game, realm: Realm, view_distance: int) -> None:
        self.map = MapFeed(realm)
        self._budget = MapBudget(self.map)
        self.acknowledged = 0
        self._game = game
        self._view_distance = view_distance
        self._sequence = 0
        self._biome: tuple[object, int | None] = None, None
        self._watched: list[Prediction] = []
        self._beneath: dict[BlockPos, tuple[int, Prediction]] = {}
        """For each predicted cell: the server's state, and the latest prediction on it."""

    def start_afresh(self, realm: Realm) -> None:
        self.map, self._sequence, self.acknowledged = MapFeed(realm), 0, 0
        self._budget = MapBudget(self.map)
        self._beneath.clear()

    def keep_nearest(self, here: Vec3) -> None:
        for key in self._budget.excess(here):
            self._unload(key)

    def biome_at(self, block: BlockPos) -> int | None:
        """Its id, or None where nothing is loaded."""
        x, y, z = block
        if (column := self.map.columns.get((x >> 4, z >> 4))) is None:
            return None
        level = min(max(y - self.map.realm.min_y, 0), self.map.realm.height - 1)
        if (cell := (column.received, x >> 2, level >> 2, z >> 2)) != self._biome[0]:
            biomes = column.received.section(level >> 4).biomes()
            self._biome = cell, biomes.item(level >> 2 & 3, z >> 2 & 3, x >> 2 & 3)
        return self._biome[1]

    def next_sequence(self) -> int:
        self._sequence += 1
        return self._sequence

    def predict(
        self, block: BlockPos, states: Mapping[BlockPos, int], worked: Callable[[int], bool]
    ) -> Prediction:
        """Show `states` at once, under the next sequence number. `settle` must follow."""
        prediction = Prediction(self.next_sequence(), block, worked, states)
        for cell, state in states.items():
            known = self._beneath[cell][0] if cell in self._beneath else self.map.block_at(*cell)
            self._beneath[cell] = known, prediction
            self.map.set_block(*cell, state)
        self._watched.append(prediction)
        return prediction

    def settle(self, prediction: Prediction) -> None:
        """Stop waiting for the server, and show what it last said."""
        self._watched.remove(prediction)
        self._roll_back(prediction)

    def on_map_chunk(self, fields: dict[str, Any]) -> None:
        chunk = fields["chunk"]
        self.map.load(chunk)
        self._budget.note_chunk((chunk.x, chunk.z), fields["size"])
        for x, y, z in [*self._beneath, *(each.block for each in self._watched)]:
            if (x >> 4, z >> 4) == (chunk.x, chunk.z):
                self._beneath.pop((x, y, z), None)
                self._hear((x, y, z), self.map.block_at(x, y, z))

    def on_unload_chunk(self, fields: dict[str, Any]) -> None:
        self._unload((fields["chunkX"], fields["chunkZ"]))

    def on_update_view_distance(self, fields: dict[str, Any]) -> None:
        self._view_distance = fields["viewDistance"]

    def on_update_view_position(self, fields: dict[str, Any]) -> None:
        """Vanilla does not tell a dead player to unload anything: the client must forget it."""
        radius = max(2, self._view_distance) + _SPARE_CHUNKS
        for x, z in list(self.map.columns):
            if max(abs(x - fields["chunkX"]), abs(z - fields["chunkZ"])) > radius:
                self._unload((x, z))

    def on_block_change(self, fields: dict[str, Any]) -> None:
        self._change(located(fields["location"]), fields["type"])

    def on_multi_block_change(self, fields: dict[str, Any]) -> None:
        x, y, z = (fields["chunkCoordinates"][axis] * 16 for axis in "xyz")
        if len(fields["records"]) > 16**3:
            raise ValueError("more changes than a section has blocks")
        for record in fields["records"]:
            cell = x + (record >> 8 & 15), y + (record & 15), z + (record >> 4 & 15)
            self._change(cell, record >> 12)

    def on_spawn_entity(self, fields: dict[str, Any]) -> None:
        """A block's drop is word of its end too. Some servers tell only the other players more."""
        if fields["type"] == self._game.entities["item"].id:
            for each in self._watched:
                if each.breaks and each.block == block_of(vector(fields)) and not each.confirmed:
                    self._change(each.block, each.states[each.block])

    def on_acknowledge_player_digging(self, fields: dict[str, Any]) -> None:
        self.acknowledged = max(self.acknowledged, fields["sequenceId"])
        for prediction in self._watched:
            if prediction.sequence <= self.acknowledged:
                self._roll_back(prediction)

    def _unload(self, key: ChunkPos) -> None:
        self.map.unload(*key)
        self._budget.note_unloaded(key)

    def _change(self, cell: BlockPos, state: int) -> None:
        if not 0 <= state < self._game.blocks.state_count:
            raise ValueError(f"this version has no block state {state}")
        if cell in self._beneath:
            self._beneath[cell] = state, self._beneath[cell][1]
        else:
            self.map.set_block(*cell, state)
            self._budget.note_change()
        self._hear(cell, state)

    def _hear(self, cell: BlockPos, state: int) -> None:
        for prediction in self._watched:
            if prediction.block == cell:
                prediction.contradicted = not prediction.worked(state)
                prediction.confirmed |= not prediction.contradicted

    def _roll_back(self, prediction: Prediction) -> None:
        for cell in prediction.states:
            if cell in self._beneath and self._beneath[cell][1] is prediction:
                state, _ = self._beneath.pop(cell)
                if self.map.block_at(*cell) != state:
                    self.map.set_block(*cell, state)
