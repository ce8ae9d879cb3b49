"""From a call to a blueprint: which design, in which wood, and where."""

import math
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cairn.config.root import Config
from cairn.game.geometry import BlockPos
from cairn.memory.memory import Memory
from cairn.navigation.finding import nearest_blocks
from cairn.schematics.blueprint import draw_up
from cairn.schematics.library import WOODS, Design, find_design
from cairn.schematics.parts import Share
from cairn.schematics.schematic import VOID
from cairn.skills.building.site import Site, states_in
from cairn.skills.building.siting import choose_plot
from cairn.skills.building.supplies import in_words
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint, Failure, triples
from cairn.vocabulary.skills import BuildFromSchematic
from cairn.world.protection import protected_areas
from cairn.world.view import View

_SAME_NEIGHBOURHOOD = 128.0
_PLANKS_IN_A_LOG = 4
_TREE_RADIUS = 64.0
_LOGS_LOOKED_AT = 48


class Commission(NamedTuple):
    name: str
    """With its wood, if it takes any."""
    site: Site

    def title(self) -> str:
        name = self.site.share.in_words() + self.name
        return "{} at {} {} {}".format(name, *self.site.blueprint.anchor)

    def announce(self, view: View, say: Callable[[str], object]) -> None:
        """A team hears the bill once, from the bot that surveys."""
        if self.site.share.count == 1 and (bill := self.site.bill(self.site.chores(view.map))):
            say(f"The {self.title()} takes {in_words(bill)}.")


def commission(
    view: View, config: Config, memory: Memory, call: BuildFromSchematic, resume: Checkpoint
) -> Commission:
    """Without a position, an unfinished build of the same design nearby is taken up again."""
    game, realm = view.game, view.percept.realm
    design = find_design(config.building, call.file)
    protected = protected_areas(config.body, view.percept.protection)
    size = draw_up(game, design.schematic, call.rotation).size
    anchor = (
        call.position
        or next(iter(triples(resume.anchor)), None)
        or _unfinished(view, memory, design, call.rotation)
        or choose_plot(view, size, protected)
    )
    if not realm.min_y <= anchor[1] <= realm.min_y + realm.height - size[1]:
        reason = f"{design.name}, {size[1]} high, does not fit into the world at y={anchor[1]}"
        raise Failure(Code.BAD_INPUT, reason)
    there = states_in(view.map, anchor, size)
    states, counts = np.unique(there[there != VOID], return_counts=True)
    standing: Counter[str] = Counter()
    for state, count in zip(states.tolist(), counts.tolist(), strict=True):
        standing[game.blocks.name(state)] += count
    stock = view.percept.inventory.totals() + memory.chests.stock(realm.dimension)
    wood = design.wood or (_wood_at_hand(view, standing, stock) * design.schematic.takes_any_wood)
    blueprint = draw_up(game, design.schematic, call.rotation, wood, standing + stock).at(anchor)
    share = Share(blueprint, *call.share, call.layers)
    return Commission(design.name_in(wood), Site(blueprint, share, call.clear, protected))


def _unfinished(view: View, memory: Memory, design: Design, rotation: int) -> BlockPos | None:
    names = set(map(design.name_in, [design.wood] if design.wood else ["", *WOODS]))
    for site in memory.sites.all(view.percept.realm.dimension):
        near = math.dist(site.anchor, view.percept.body.block) <= _SAME_NEIGHBOURHOOD
        if near and site.design in names and site.rotation == rotation:
            return site.anchor
    return None


def _wood_at_hand(view: View, standing: Counter[str], stock: Counter[str]) -> str:
    """The one that it was begun in; or else what there is most of in stock, and then nearby."""
    blocks = view.game.blocks
    logs = {f"{wood}_log": wood for wood in WOODS if f"{wood}_log" in blocks}
    eye = view.percept.body.eye
    near = nearest_blocks(
        view.game, view.map, blocks.mask(logs), eye, _LOGS_LOOKED_AT, _TREE_RADIUS
    )
    growing = Counter(blocks.name(view.map.block_at(*block)) for block in near)

    def plenty(log: str) -> tuple[int, int]:
        planks = f"{logs[log]}_planks"
        return standing[planks], stock[planks] + _PLANKS_IN_A_LOG * (stock[log] + growing[log] // 8)

    return logs[max(logs, key=lambda log: (*plenty(log), growing[log]))]
