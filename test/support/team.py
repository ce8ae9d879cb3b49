"""A whole team in this process, on a simulator in lockstep."""

from contextlib import contextmanager

from cairn.bench.local_team import LocalTeam
from cairn.config.loading import load_config, overridden
from cairn.sim.simulator import Simulator

NAMES = ("Ada", "Bob", "Cyd", "Dee", "Eve", "Fay", "Gus", "Hal")


class TeamTrial:
    def __init__(self, server, team):
        self.server, self.team = server, team

    @property
    def graph(self):
        return self.team.coordinator.graph

    def command(self, *lines):
        """Run console commands, and let the bots see what they did."""
        for line in lines:
            self.server.command(line)
        self.wait(3)

    def wait(self, ticks):
        for _ in range(ticks):
            self.team.tick()

    def until(self, condition, ticks=2400):
        for _ in range(ticks):
            if condition():
                return
            self.team.tick()
        raise AssertionError(f"still waiting after {ticks} ticks: {self.team.coordinator.status()}")

    def run(self, goal, timeout=180):
        return self.team.run(goal, timeout)

    def inventory(self, name):
        """The server's copy."""
        return self.server.inventory_of(name)

    def story(self):
        """Who did what when, for the message of a failed assertion."""
        return "\n".join(
            f"{it.start:7.1f} {it.end:7.1f} {it.bot:4} {it.title}: {it.outcome}, {it.reason}"
            for it in self.graph.spans()
        )


@contextmanager
def team_trial(*setup, bots=2, version="1.21.11", **settings):
    """`settings` are configuration keys, with __ for the dot. Any violation fails the test."""
    dotted = {key.replace("__", "."): value for key, value in settings.items()}
    defaults = {
        "sim.world": "flat",
        "sim.fast": True,
        "sim.spawning": False,
        "link.view_distance": 4,
        "team.roster": NAMES[:bots],
        "team.login_spacing": 0,
    }
    config = load_config(None, defaults | dotted)
    with Simulator(config.sim, version) as server:
        config = overridden(config, {"link.server": f"127.0.0.1:{server.port}"})
        with LocalTeam(config) as team:
            made = TeamTrial(server, team)
            made.until(lambda: team.coordinator.status().ready)
            made.until(
                lambda: all(len(it.mirror.view.map.columns) >= 25 for it in team.bots.values())
            )
            made.command(*setup)
            yield made
        assert server.violations == []
