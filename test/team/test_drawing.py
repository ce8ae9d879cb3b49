from itertools import combinations

import pytest

from cairn.team.drawing.lanes import lanes_of
from cairn.team.drawing.layout import Layers
from cairn.team.overview import overview
from cairn.team.state import BotView, TeamState
from cairn.team.tasks import Span
from support.graphs import graph_of, layered, task


@pytest.mark.parametrize(("count", "width"), [(0, 1), (5, 2), (500, 1), (500, 12), (500, 500)])
def test_a_graph_fits_its_room_in_order_and_without_overlaps(count, width):
    layout = Layers(overview(layered(count, width), []).tasks).fitted(950, 480)
    size = layout.size
    assert layout.width <= 950 and layout.height <= 480
    assert len(layout.corners) == count
    assert size.lines or count > 5
    for (x0, y0), (x1, y1) in combinations(layout.corners, 2):
        assert abs(x0 - x1) >= size.width or abs(y0 - y1) >= size.height
    for source, target, curves in layout.arrows:
        axis = len(curves) - 1
        assert layout.corners[source][axis] < layout.corners[target][axis]


def test_an_arrow_that_follows_from_others_is_left_out():
    layers = Layers(overview(graph_of(task("a"), task("b", "a"), task("c", "a", "b")), []).tasks)
    assert [arrow[:2] for arrow in layers.titled().arrows] == [(0, 1), (1, 2)]
    assert layers.upstream(1) == {0, 1}


def test_every_bot_has_a_lane_and_an_ended_goal_stops_the_clock():
    spans = (Span("Ann", "a", "A", 100, 110, "failed"), Span("Ann", "a", "A", 130, 140, "done"))
    lanes = lanes_of(TeamState(game_seconds=900, bots=(BotView("Bob"),), spans=spans, ended=True))
    assert [(row.bot, row.busy) for row in lanes.rows] == [("Bob", 0), ("Ann", 0.5)]
    assert lanes.ticks == tuple(range(100, 141, 5))
