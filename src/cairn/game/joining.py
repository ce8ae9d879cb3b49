"""How fences, panes, walls, stairs and tripwire take their shape from their neighbours."""

from cairn.game.blocks import BlockSource
from cairn.game.game import Game
from cairn.game.geometry import BlockPos
from cairn.game.sides import HORIZONTAL, axis_of, opposite, towards, turned
from cairn.game.support import is_firm

_PANES = "*_pane *_bars"
_NEVER_JOINED = "barrier pumpkin carved_pumpkin jack_o_lantern melon #shulker_boxes"


def joined(game: Game, blocks: BlockSource, cell: BlockPos, state: int) -> int:
    """The state that a block takes among its present neighbours."""
    known = game.blocks
    name = known.name(state)
    if name in known.tag("stairs"):
        return known.with_properties(state, shape=_stair_shape(game, blocks, cell, state))
    if name in known.tag("fence_gates"):
        ends = (towards(cell, turned(known.properties(state)["facing"], turn)) for turn in (1, 3))
        walled = any(known.name(blocks.block_at(*end)) in known.tag("walls") for end in ends)
        return known.with_properties(state, in_wall=_text(walled))
    if name == "tripwire":
        around = {side: blocks.block_at(*towards(cell, side)) for side in HORIZONTAL}
        tied = {side: _text(_ties(game, end, side)) for side, end in around.items()}
        return known.with_properties(state, **tied)
    if name not in known.select(f"#fences #walls {_PANES}"):
        return state
    arms = {
        side: _joins(game, name, blocks.block_at(*towards(cell, side)), side) for side in HORIZONTAL
    }
    if name in known.tag("walls"):
        return _wall(game, state, arms, blocks.block_at(*towards(cell, "up")))
    return known.with_properties(state, **{side: _text(arm) for side, arm in arms.items()})


def _text(value: bool) -> str:
    return "true" if value else "false"


def _ties(game: Game, neighbour: int, side: str) -> bool:
    name, facing = game.blocks.name(neighbour), game.blocks.properties(neighbour).get("facing")
    return name == "tripwire" or (name == "tripwire_hook" and facing == opposite(side))


def _joins(game: Game, name: str, neighbour: int, side: str) -> bool:
    known = game.blocks
    other = known.name(neighbour)
    if other in known.tag("fence_gates"):
        across = axis_of(known.properties(neighbour)["facing"]) != axis_of(side)
        return across and name not in known.select(_PANES)
    if name in known.tag("wooden_fences"):
        kin = "#wooden_fences"
    else:
        kin = name if name in known.tag("fences") else f"#walls {_PANES}"
    return other in known.select(kin) or (
        other not in known.select(_NEVER_JOINED) and is_firm(game, neighbour, opposite(side))
    )


def _wall(game: Game, state: int, arms: dict[str, bool], above: int) -> int:
    known = game.blocks
    over = known.properties(above) if known.name(above) in known.tag("walls") else {}
    roofed = is_firm(game, above, "down")
    heights = {
        side: ("tall" if roofed or over.get(side, "none") != "none" else "low") if arm else "none"
        for side, arm in arms.items()
    }
    straight = any(arms.values()) and all(arms[side] == arms[opposite(side)] for side in arms)
    tall = any(heights[side] == heights[opposite(side)] == "tall" for side in arms)
    bears = is_firm(game, above, "down", whole=False) or known.name(above).endswith("torch")
    post = over.get("up") == "true" or not straight or (bears and not tall)
    return known.with_properties(state, up=_text(post), **heights)


def _stair_shape(game: Game, blocks: BlockSource, cell: BlockPos, state: int) -> str:
    known = game.blocks
    own = known.properties(state)
    facing = own["facing"]

    def stair_facing(side: str) -> str | None:
        other = blocks.block_at(*towards(cell, side))
        properties = known.properties(other)
        alike = known.name(other) in known.tag("stairs") and properties["half"] == own["half"]
        return properties["facing"] if alike else None

    for corner, side in (("outer", facing), ("inner", opposite(facing))):
        way = stair_facing(side)
        if way is None or axis_of(way) == axis_of(facing):
            continue
        if stair_facing(opposite(way) if corner == "outer" else way) != facing:
            return f"{corner}_left" if way == turned(facing, -1) else f"{corner}_right"
    return "straight"
