"""The whole bot in this process, on a simulator in lockstep."""

from contextlib import contextmanager

from cairn.bench.local import LocalBot
from cairn.bench.scenarios.bystander import Bystander
from cairn.config.loading import load_config, overridden
from cairn.sim.simulator import Simulator
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint

NAME = "Cairn"


class Trial:
    def __init__(self, server, bot, config):
        self.server, self.bot, self.config = server, bot, config

    def command(self, *lines):
        """Run console commands, and let the bot see what they did."""
        for line in lines:
            self.server.command(line)
        self.wait(3)

    def wait(self, ticks):
        for _ in range(ticks):
            self.bot.tick()

    def until(self, condition, ticks=2400):
        for _ in range(ticks):
            if condition():
                return
            self.bot.tick()
        raise AssertionError(f"still waiting after {ticks} ticks: {self.bot.executive.status()}")

    @contextmanager
    def player(self, name, position):
        """Someone else, who stands still."""
        with Bystander(overridden(self.config, {"link.name": name})) as other:
            self.until(other.is_in_world)
            self.command("tp {} {} {} {}".format(name, *position))
            yield other

    def interrupted(self, skill, rng, longest=30, ticks=6000):
        """Cancel and resume a primitive skill at random ticks until it ends by itself."""
        state, cuts, end = Checkpoint(), 0, self.server.tick + ticks
        while self.server.tick < end:
            errand = self.bot.start(skill, state)
            # The runs grow longer, or a long dig would never end.
            for _ in range(rng.randint(1, longest + 4 * cuts)):
                if errand.outcome is None:
                    self.bot.tick()
            errand.cancel()
            if errand.outcome.code != Code.CANCELLED:
                return errand.outcome, cuts
            state, cuts = errand.outcome.state, cuts + 1
            self.wait(rng.randint(0, 4))
        raise AssertionError(f"{skill} had not ended after {cuts} interruptions")

    def run(self, goal, timeout=180):
        return self.bot.run(goal, timeout)

    @property
    def inventory(self):
        """The server's copy."""
        return self.server.inventory_of(NAME)


@contextmanager
def trial(*setup, version="1.21.11", tap=lambda _: None, rejoins=False, **settings):
    """`settings` are configuration keys, with __ for the dot. Any violation fails the test."""
    dotted = {key.replace("__", "."): value for key, value in settings.items()}
    defaults = {
        "sim.world": "flat",
        "sim.fast": True,
        "sim.spawning": False,
        "link.view_distance": 4,
    }
    config = load_config(None, defaults | dotted)
    with Simulator(config.sim, version) as server:
        config = overridden(config, {"link.server": f"127.0.0.1:{server.port}"})
        with LocalBot(config, rejoins=rejoins) as bot:
            tap(bot)
            made = Trial(server, bot, config)
            made.until(lambda: bot.executive.status().ready)
            made.until(lambda: len(bot.mirror.view.map.columns) >= 25)
            made.command(*setup)
            yield made
        assert server.violations == []


def tree(x, z, height=5, wood="oak"):
    """Commands that grow a tree on the flat world."""
    top = -61 + height
    return (
        f"fill {x} -60 {z} {x} {top} {z} {wood}_log",
        f"fill {x - 1} {top - 1} {z - 1} {x + 1} {top + 1} {z + 1} {wood}_leaves[distance=1] keep",
    )
