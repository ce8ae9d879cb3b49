from support.bot import trial


def test_hopping_up_a_flight_of_stairs_is_not_flight():
    """A jump that steps up ends in the air, at rest, and the next tick may step up again."""
    flight = (f"fill 0 {z - 63} {z} 2 {z - 63} {z} oak_stairs[facing=south]" for z in range(3, 13))
    with trial(*flight) as run:
        assert run.run("!goto 1 -50 12").ok
