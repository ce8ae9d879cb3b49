"""Nodes that die or freeze in the middle of a goal. `python -m tools.faults` tries many more."""

from random import Random

import pytest
from tools.faults.stage import staged
from tools.faults.trial import try_faults

pytestmark = pytest.mark.xdist_group("stack")


def test_the_goals_are_done_once_and_their_sender_hears_of_it(tmp_path):
    kinds = ("kill-executive", "freeze-perception", "kill-planner")
    with staged(tmp_path, silence=30) as stage:
        finding = try_faults(stage, kinds, Random(1))
    assert (finding.complaints, len(finding.steps)) == ([], len(kinds))
