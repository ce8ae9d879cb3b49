"""A simulator whose violations fail the test that caused them."""

from contextlib import contextmanager

from cairn.codec.versions import DEFAULT_VERSION
from cairn.config.sim import SimConfig
from cairn.sim.simulator import Simulator


def assert_no_violations(simulator):
    assert not simulator.violations, "\n".join(map(str, simulator.violations[:10]))


@contextmanager
def strict_simulator(version=DEFAULT_VERSION, **settings):
    """Flat, without mobs and in lockstep, unless `settings` for SimConfig say otherwise."""
    defaults = {"world": "flat", "fast": True, "view_distance": 3, "spawning": False}
    config = SimConfig(**defaults | settings)
    with Simulator(config, version) as simulator:
        try:
            yield simulator
        finally:
            # A violation is often why the test's own assertion failed, so it is shown then too.
            assert_no_violations(simulator)
