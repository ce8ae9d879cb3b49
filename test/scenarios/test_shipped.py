import pytest

from cairn.bench.scenarios.bridge import assert_scenario
from cairn.bench.scenarios.schema import SHIPPED
from support.paths import SHARED

OUTSIDE = SHARED / "scenarios"


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*.yaml")), ids=lambda path: path.stem)
def test_shipped(path):
    assert_scenario(path)


@pytest.mark.skipif(not OUTSIDE.is_dir(), reason="the outside scenarios are absent")
@pytest.mark.parametrize(
    "name",
    [
        "death-recovery",
        "owner-and-stranger",
        "door-not-wall",
        "backward-stairs",
        "no-way-out",
        "gravel-overhead",
        "diamond-over-lava",
    ],
)
def test_written_elsewhere(name):
    assert_scenario(OUTSIDE / f"{name}.yaml", "1.21.4")
