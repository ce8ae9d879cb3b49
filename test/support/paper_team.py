"""A coordinator over bots that exist only on paper: each mission takes two seconds."""

from collections import Counter
from concurrent.futures import Future
from dataclasses import dataclass, replace

from cairn.chat.commands import read_command
from cairn.config.loading import load_config
from cairn.team.coordinator import Coordinator
from cairn.team.goal import TeamGoal
from cairn.vocabulary.codes import Code
from cairn.vocabulary.missions import MissionRequest, MissionResult, Status
from cairn.vocabulary.plans import PlanReply
from cairn.vocabulary.skills import Deposit, Give, Obtain, Withdraw

STEP = 0.25


@dataclass
class PaperMission:
    request: MissionRequest
    due: float
    result: MissionResult | None = None

    def cancel(self):
        self.result = self.result or MissionResult(False, Code.CANCELLED, "cancelled")


class PaperBot:
    def __init__(self, name, inventory, x, mates):
        self.name, self.inventory, self.mates = name, Counter(inventory), mates
        self.missions, self.refusals = [], {}
        self.is_silent = False
        self.shown = Status(True, True, position=(x, 0, 0), name=name, version="1.21.4")
        self.shown = replace(self.shown, dimension="overworld", difficulty="peaceful")

    @property
    def status(self):
        keys = tuple(it.request.key for it in self.missions if it.result is None)
        items, counts = tuple(+self.inventory), tuple((+self.inventory).values())
        shown = replace(self.shown, keys=keys, items=items, counts=counts)
        return None if self.is_silent else shown

    @property
    def goals(self):
        return [it.request.goal for it in self.missions if it.request.goal != "!observe 1"]

    def send(self, request):
        known = [it for it in self.missions if request.key and it.request.key == request.key]
        if not known:
            self.missions.append(PaperMission(request, self.shown.uptime + 2))
        return (known or self.missions)[-1]

    def die(self):
        self.inventory.clear()
        self.shown = replace(self.shown, deaths=1)

    def step(self):
        if self.is_silent:
            return
        self.shown = replace(self.shown, uptime=self.shown.uptime + STEP)
        for mission in self.missions:
            if mission.result is None and mission.due <= self.shown.uptime:
                mission.result = self._carry_out(mission.request.goal)
        if not self.status.keys:
            self.shown = replace(self.shown, deaths=0)

    def _carry_out(self, goal):
        for words, code in self.refusals.items():
            if words in goal:
                return MissionResult(False, code, f"no {words}")
        match read_command(goal) if goal.startswith(("!obt", "!giv", "!dep", "!wit")) else None:
            case Obtain(item=item, count=count):
                self.inventory[item] = max(count, self.inventory[item])
            case Give(item=item, count=count) | Deposit(item=item, count=count) as call:
                self.inventory[item] -= count
                if getattr(call, "player", "") in self.mates:
                    self.mates[call.player].inventory[item] += count
            case Withdraw(item=item, count=count):
                self.inventory[item] += count
        return MissionResult(True, reason=f"did {goal}")


class PaperTeam:
    def __init__(self, settings=(), plan=None, store=None, **inventories):
        """The bots stand 10 blocks apart."""
        self.config = load_config(None, {"team.roster": list(inventories), **dict(settings)})
        self.bots = {}
        for place, (name, inventory) in enumerate(inventories.items()):
            self.bots[name] = PaperBot(name, inventory, 10.0 * place, self.bots)
        self.plan = plan or _no_model
        self.restart(store)

    def __getitem__(self, name):
        return self.bots[name]

    def restart(self, store):
        self.coordinator = Coordinator(self.config, list(self.bots.values()), self.plan, store)

    def wait(self, seconds):
        for _ in range(round(seconds / STEP)):
            for bot in self.bots.values():
                bot.step()
            self.coordinator.step()

    def submit(self, words, **more):
        self.coordinator.submit(goal := TeamGoal(words, **more))
        return goal

    def finish(self, goal, seconds=300):
        for _ in range(round(seconds / STEP)):
            if goal.result:
                return goal.result
            self.wait(STEP)
        raise AssertionError(f"not ended: {self.coordinator.state()}")

    def run(self, words, **more):
        return self.finish(self.submit(words, **more))


def _no_model(_request):
    (reply := Future()).set_result(PlanReply(False, Code.NO_MODEL, "There is no model."))
    return reply
