"""The fishing rod and its bobber."""

import math
from itertools import product

from cairn.game.collision import grown, swept
from cairn.game.fluids import is_water_source, surface_at
from cairn.game.geometry import BlockPos, Face, beside, view_direction
from cairn.game.sight import Hit
from cairn.game.stack import Stack
from cairn.sim.model.entity import Entity, Synced
from cairn.sim.model.events import Particles, Sound, Status, StatusShown
from cairn.sim.model.item import ItemEntity
from cairn.sim.model.living import Living
from cairn.sim.model.motion import move
from cairn.sim.model.player import Player
from cairn.sim.model.world import World
from cairn.sim.nature.catches import roll_catch

_LINE = 32
_GROUNDED_TICKS = 1200
_GRAVITY = 0.03
_DRAG = 0.92
_SCATTER = 0.0103365
_MOST_DRY_TICKS = 10


def use_rod(player: Player, hand: str, clicked: Hit | None) -> bool:
    world, rod = player.world, player.equipped(hand)
    if clicked or rod is None or rod.item != "fishing_rod":
        return False
    bobbers = (each for each in world.entities.values() if isinstance(each, Bobber))
    if bobber := next((each for each in bobbers if each.owner is player), None):
        player.wear_out(hand, bobber.reel_in())
        world.emit(Sound("entity.fishing_bobber.retrieve", player.position))
    else:
        world.add(Bobber(player, rod))
        world.emit(Sound("entity.fishing_bobber.throw", player.position))
    return True


def is_open_water(world: World, cell: BlockPos) -> bool:
    """Five by five: layers of still water from the one below, then of air to two above."""
    blocks, (x, y, z) = world.game.blocks, cell

    def kind(state: int) -> str:
        if blocks.air[state] or blocks.name(state) == "lily_pad":
            return "a"
        return "w" if is_water_source(world.game, state) and blocks.no_collision[state] else "?"

    square = list(product(range(x - 2, x + 3), range(z - 2, z + 3)))
    layers = ({kind(world.block_at(a, y + up, b)) for a, b in square} for up in range(-1, 3))
    return "".join("".join(layer) for layer in layers) in ("waaa", "wwaa", "wwwa", "wwww")


class Bobber(Entity):
    def __init__(self, owner: Player, rod: Stack) -> None:
        east, _, south = view_direction(owner.yaw, 0)
        x, y, z = owner.eye
        super().__init__(owner.world, "fishing_bobber", (x + 0.3 * east, y, z + 0.3 * south))
        self.owner, self.spawn_data = owner, owner.id
        self.hooked: Entity | None = None
        self.biting_ticks = 0
        aim = east, min(max(-math.tan(math.radians(owner.pitch)), -5), 5), south
        strength, scatter = 0.6 / math.hypot(*aim) + 0.5, self.world.rng.triangular
        self.vx, self.vy, self.vz = (
            part * (strength + scatter(-_SCATTER, _SCATTER)) for part in aim
        )
        self._luck, self._lure = rod.level_of("luck_of_the_sea"), rod.level_of("lure")
        self._bobbing = False
        self._open_water = True
        self._waiting_ticks = self._approach_ticks = self._dry_ticks = self._grounded_ticks = 0

    def synced(self) -> Synced:
        hooked = self.hooked.id + 1 if self.hooked else 0
        return super().synced() | {"hooked_entity": hooked, "biting": self.biting_ticks > 0}

    def reel_in(self) -> int:
        """Returns the wear on the rod."""
        world, owner, wear = self.world, self.owner, 0
        dx, dy, dz = ((to - at) / 10 for to, at in zip(owner.position, self.position, strict=True))
        if pulled := self.hooked:
            pulled.vx, pulled.vy, pulled.vz = pulled.vx + dx, pulled.vy + dy, pulled.vz + dz
            world.emit(StatusShown(self, Status.REELED))
            wear = 3 if isinstance(pulled, ItemEntity) else 5
        elif self.biting_ticks:
            luck, biome = self._luck + owner.effect_level("luck"), world.biome_at(self.block)
            stack = roll_catch(world, biome, luck, open_water=self._open_water)
            catch = world.add(ItemEntity(world, self.position, stack, pickup_delay=0))
            lift = 0.08 * math.sqrt(math.dist(owner.position, self.position))
            catch.vx, catch.vy, catch.vz, wear = dx, dy + lift, dz, 1
        self.remove()
        return 2 if self.on_ground else wear

    def tick(self) -> None:
        super().tick()
        self._grounded_ticks = self._grounded_ticks + 1 if self.on_ground else 0
        if not self._is_held() or self._grounded_ticks >= _GROUNDED_TICKS:
            self.remove()
        elif self.hooked:
            self.x, self.y, self.z = self.hooked.position
            self.y += 0.8 * self.hooked.height
            self.hooked = None if self.hooked.removed else self.hooked
        else:
            self._drift()

    def _is_held(self) -> bool:
        owner = self.owner
        held = (owner.equipped(hand) for hand in ("mainhand", "offhand"))
        near = owner.alive and math.dist(owner.position, self.position) <= _LINE
        return near and any(stack and stack.item == "fishing_rod" for stack in held)

    def _drift(self) -> None:
        world, cell = self.world, self.block
        surface = surface_at(world.game, world, "water", *cell)
        wet = surface > cell[1]
        if self._bobbing:
            self._bob(cell, surface if wet else cell[1], wet)
        elif wet:
            self.vx, self.vy, self.vz = 0.3 * self.vx, 0.2 * self.vy, 0.3 * self.vz
            self._bobbing = True
            return
        else:
            path = grown(swept(self.box, self.vx, self.vy, self.vz), 0.15)
            struck = (e for e in world.entities_in(path) if isinstance(e, Living | ItemEntity))
            self.hooked = next((each for each in struck if each is not self.owner), None)
        self.vy -= _GRAVITY * (not wet)
        move(self)
        stopped = self.hooked or (
            not self._bobbing and (self.on_ground or self.horizontal_collision)
        )
        drag = 0.0 if stopped else _DRAG
        self.vx, self.vy, self.vz = self.vx * drag, self.vy * drag, self.vz * drag

    def _bob(self, cell: BlockPos, surface: float, wet: bool) -> None:
        chance, above = self.world.rng.random, self.y + self.vy - surface
        above += math.copysign(0.1, above) * (abs(above) < 0.01)
        self.vx, self.vy, self.vz = self.vx * 0.9, self.vy - above * chance() * 0.2, self.vz * 0.9
        if not self.biting_ticks and self._approach_ticks <= 0:
            self._open_water = True
        elif self._open_water:
            self._open_water = self._dry_ticks < _MOST_DRY_TICKS and is_open_water(self.world, cell)
        self._dry_ticks = min(max(self._dry_ticks + (-1 if wet else 1), 0), _MOST_DRY_TICKS)
        if wet:
            self.vy -= 0.1 * chance() * chance() * (self.biting_ticks > 0)
            self._tempt_fish(beside(cell, Face.UP))

    def _tempt_fish(self, above: BlockPos) -> None:
        world, rng = self.world, self.world.rng
        pace = 1 + (rng.random() < 0.25 and world.rains_on(above))
        pace -= rng.random() < 0.5 and not world.sees_sky(above)
        if self.biting_ticks:
            self.biting_ticks -= 1
        elif self._approach_ticks > 0:
            self._approach_ticks -= pace
            if self._approach_ticks <= 0:
                self.biting_ticks = rng.randint(20, 40)
                self.vy, self.jolted = -0.4 * rng.uniform(0.6, 1), True
                world.emit(Sound("entity.fishing_bobber.splash", self.position))
                for spray in ("bubble", "fishing"):
                    world.emit(Particles(spray, (self.x, self.y + 0.5, self.z), 6))
        elif self._waiting_ticks > 0:
            self._waiting_ticks -= pace
            if self._waiting_ticks <= 0:
                self._approach_ticks = rng.randint(20, 80)
        else:
            self._waiting_ticks = rng.randint(100, 600) - 100 * self._lure
