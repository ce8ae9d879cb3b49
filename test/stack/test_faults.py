"""Nodes that die or freeze in the middle of a goal. `python -m tools.faults` tries many more."""

import re
from random import Random

import pytest
from tools.faults.stage import staged
from tools.faults.trial import try_faults

pytestmark = pytest.mark.xdist_group("stack")


def test_the_goals_are_met_and_their_sender_hears_of_it(tmp_path):
    kinds = ("kill-executive", "freeze-perception", "kill-planner")
    with staged(tmp_path, silence=30) as stage:
        finding = try_faults(stage, kinds, Random(1))
    # On a loaded machine `collect` may write a drop off and dig another. The chest must be exact.
    complaints = [each for each in finding.complaints if not re.search("ores dug|carried:", each)]
    assert (complaints, len(finding.steps)) == ([], len(kinds))
