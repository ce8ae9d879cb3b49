from cairn.game.stack import Stack
from support.yard import Y, Yard

FLAME = (0, Y, 0)


def test_fire_on_bare_ground_burns_out_but_not_on_netherrack():
    yard = Yard()
    yard.put((3, Y - 1, 0), "netherrack")
    for x in (0, 3):
        assert yard.use_on((x, Y - 1, 0), Stack("flint_and_steel", 1))
    assert yard.ticks_until(lambda: yard.name(FLAME) == "air", 3000) > 5 * 30
    assert yard.name((3, Y, 0)) == "fire"


def test_fire_eats_wool_unless_the_rule_is_off():
    yard = Yard()
    yard.world.rules["doFireTick"] = False
    yard.fill((1, Y, -1), (1, Y + 1, 1), "white_wool")
    yard.put(FLAME, "fire")
    yard.run(1000)
    assert (yard.name(FLAME), yard.name((1, Y, 0))) == ("fire", "white_wool")
    yard.world.rules["doFireTick"] = True
    assert yard.ticks_until(lambda: yard.name((1, Y, 1)) != "white_wool", 3000)


def test_lava_lights_what_burns_near_it():
    yard = Yard()
    yard.world.rules["randomTickSpeed"] = 400
    yard.put((0, Y - 1, 0), "lava")
    yard.run(300)
    assert yard.name(FLAME) == "air"
    yard.put((0, Y + 1, 0), "oak_planks")
    cells = [(x, Y + up, z) for x in (-1, 0, 1) for z in (-1, 0, 1) for up in (0, 1)]
    assert yard.ticks_until(lambda: any(yard.name(cell) == "fire" for cell in cells))
