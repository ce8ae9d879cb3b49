import pickle

from cairn.navigation import frontier
from support.arena import Arena


def test_a_frontier_stops_growing_on_a_long_journey_and_still_leads_on(monkeypatch):
    monkeypatch.setattr(frontier, "MOST_SPOTS", 40)
    arena, known, sizes = Arena(chunks=1), frontier.Frontier(), []
    column = arena.map.columns[0, 0]
    for step in range(100):
        arena.map.columns = {(step + x, z): column for x in range(-2, 3) for z in range(-2, 3)}
        here = (16 * step, -60, 0)
        known.look_round(arena.map, here)
        assert known.next_spot(arena.game, arena.map, here, here) is not None
        sizes.append(len(pickle.dumps(known)))
    assert max(sizes[50:]) < 1.2 * max(sizes[:50])
