"""The builder's planner alone: each visit is taken as done, on a map with no server behind it."""

from collections import Counter
from dataclasses import dataclass, field

from cairn.game.geometry import Face, angles_towards, beside
from cairn.game.joining import joined
from cairn.game.using import toggled
from cairn.navigation.goals import REACH
from cairn.navigation.route import Movement
from cairn.schematics.parts import Share
from cairn.skills.building.clicks import Clicks
from cairn.skills.building.needs import Need
from cairn.skills.building.planning import Planner, Situation
from cairn.skills.building.site import Site
from cairn.skills.building.visits import Visit
from cairn.skills.building.ways import Foothold


@dataclass
class Rehearsal:
    world: object
    blueprint: object
    here: Foothold
    scaffold: set = field(default_factory=set)
    counts: Counter = field(default_factory=Counter)

    def run(self):
        self.planner = planner = Planner(Site(self.blueprint, Share(self.blueprint)), max_drop=3)
        for _ in range(2):
            for question in (planner.next_visit, planner.next_tidying):
                while isinstance(visit := question(self.situation()), Visit):
                    self.pay(visit)
            planner.agenda.start_afresh()
        return self

    def situation(self):
        carried = self.blueprint.bill() + Counter(dirt=64)
        return Situation(
            self.world, self.here, frozenset(self.scaffold), carried, None, ("dirt", 64)
        )

    def pay(self, visit):
        game = self.blueprint.game
        self.counts["visits"] += 1
        assert self.counts["visits"] < 50 + self.blueprint.solid.sum(), "it goes round in circles"
        for there, movement in visit.legs:
            self.counts[movement.name] += 1
            if movement == Movement.PILLAR:
                self.change({self.here.block: game.blocks.state("dirt")}, scaffold=True)
            elif movement == Movement.SINK:
                self.change({self.here.floor: 0})
            self.here = there
        for chore in visit.chores:
            self.counts["props" if chore.is_prop else chore.need.name] += 1
            if chore.need == Need.DIG:
                self.change({chore.cell: 0})
            elif chore.need == Need.WORK:
                yaw = angles_towards(self.here.point, [at + 0.5 for at in chore.cell])[0]
                self.change(toggled(game, self.world, chore.cell, yaw))
            else:
                clicks = Clicks(game, self.world, chore.cell, chore.item, chore.wanted)
                if not (found := clicks.find(self.world, self.here.point, REACH, 0)):
                    break
                self.change(found[1], chore.is_prop)
        while not self.world.block_at(*self.here.floor):
            self.here = self.here._replace(feet=self.here.feet - 16)

    def change(self, changes, scaffold=False):
        for cell, state in changes.items():
            self.world.set_block(*cell, state)
            (self.scaffold.add if scaffold else self.scaffold.discard)(cell)
        for cell in (beside(cell, face) for cell in changes for face in Face):
            state = self.world.block_at(*cell)
            self.world.set_block(*cell, joined(self.blueprint.game, self.world, cell, state))
