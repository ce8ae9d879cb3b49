import pytest

from cairn.bench.scenarios.bridge import assert_scenario
from support.paths import SHARED

OUTSIDE = SHARED / "scenarios"


@pytest.mark.skipif(not OUTSIDE.is_dir(), reason="the outside scenarios are absent")
@pytest.mark.parametrize("name", ["hit-on-the-way", "zombie-waves"])
def test_written_elsewhere(name):
    assert_scenario(OUTSIDE / f"{name}.yaml", "1.21.4")
