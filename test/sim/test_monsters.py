"""Each kind's conduct and numbers, against the Minecraft Wiki's."""

import math
from itertools import pairwise

import pytest

from cairn.game.geometry import angles_towards
from cairn.sim.mobs.kinds import spawn_mob
from cairn.sim.model.damage import Damage
from cairn.sim.model.player import ItemUse
from support.survivor import all_of, blows_on, player_in, summon, until, wait

UNHARMED = "effect give Alex resistance infinite 4"
DOOR = (-60, "lower"), (-59, "upper")
WELL = "fill 5 -60 0 5 -56 0 water"
POOL = "fill -12 -63 -12 12 -55 12 water"


def hit(mob, player, amount=1):
    return mob.hurt(Damage("player_attack", player), amount)


@pytest.mark.parametrize(
    ("mob", "blow"),
    [
        ("husk 9 -60 0 {}", 3),
        ("drowned 9 -60 0 {}", 3),
        ("zombie 9 -60 0 {equipment:{mainhand:{id:iron_sword}}}", 8),
        ("skeleton 9 -60 0 {}", 2),
        ("spider 9 -60 0", 2),
        ("slime 9 -60 0 {Size:1}", 2),
        ("slime 9 -60 0 {Size:3}", 4),
        ("phantom 9 -40 0", 6),
    ],
)
def test_the_first_blow(mob, blow):
    player = player_in()
    summon(player, mob)
    until(player, lambda: player.health < 20, 700)
    assert player.health == 20 - blow
    assert ("hunger" in player.effects) == mob.startswith("husk")


@pytest.mark.parametrize(
    ("mob", "pace"),
    [("zombie 15 -60 0 {IsBaby:1b}", 5.2), ("spider 15 -60 0", 3.9), ("creeper 15 -60 0", 2.7)],
)
def test_blocks_a_second_in_a_chase(mob, pace):
    player = player_in()
    chaser = summon(player, mob.replace("15 -60 0", "14.5 -60 0.5"))
    until(player, lambda: chaser.x < 12 and chaser.target, 200)
    before = chaser.position
    wait(player, 20)
    assert math.dist(before, chaser.position) == pytest.approx(pace, rel=0.05)


def test_a_target_behind_a_wall_is_forgotten_after_three_seconds():
    player = player_in()
    zombie = summon(player, "zombie 30 -60 0 {}")
    until(player, lambda: zombie.target, 100)
    player.teleport((0.5, -63, 0.5))
    assert 56 <= until(player, lambda: not zombie.target, 100) <= 66


def test_a_struck_zombie_rallies_others_and_on_hard_calls_more():
    player = player_in("gamerule spawn_mobs true", difficulty="hard")
    struck, other = (summon(player, f"zombie {x} -60 0 {{}}") for x in (30, 34))
    struck.call_chance = 1
    while len(all_of(player, "zombie")) == 2 and struck.alive:
        hit(struck, player, struck.health / 2)
        wait(player, 11)
    assert other.target is all_of(player, "zombie")[2].target is player


@pytest.mark.parametrize(("difficulty", "door"), [("normal", "oak_door"), ("hard", "air")])
def test_a_zombie_breaks_a_door_only_on_hard(difficulty, door):
    hut = "fill -2 -61 -2 2 -57 2 stone hollow", "fill 2 -60 0 2 -59 0 air"
    halves = (f"setblock 2 {y} 0 oak_door[facing=east,half={half}]" for y, half in DOOR)
    player = player_in(*hut, *halves, difficulty=difficulty)
    zombie = summon(player, "zombie 5.5 -60 0.5 {CanBreakDoors:1b}")
    hit(zombie, player)
    wait(player, 239)
    assert player.world.name_at((2, -60, 0)) == "oak_door"
    wait(player, 70)
    assert player.world.name_at((2, -60, 0)) == door


def test_gear_grows_with_regional_difficulty():
    def helmets(difficulty, days):
        world = player_in(difficulty=difficulty).world
        world.age = world.day_time = 24000 * days
        mobs = [spawn_mob(world, "zombie", world.spawn) for _ in range(400)]
        assert 8 <= sum(mob.baby for mob in mobs) <= 35
        return sum(mob.equipped("head") is not None for mob in mobs)

    assert helmets("normal", 0) == 0
    assert 40 <= helmets("hard", 100) <= 80


def test_a_zombie_under_water_becomes_a_drowned_in_45_seconds():
    player = player_in("gamemode creative Alex", "fill 4 -61 -1 6 -55 1 glass", WELL)
    summon(player, "zombie 5.5 -60 0.5 {}")
    assert until(player, lambda: all_of(player, "drowned"), 1000) == pytest.approx(900, abs=2)


def test_a_drowned_swims_up_by_day_to_one_in_the_water():
    player = player_in("time set noon", POOL, "tp Alex 0.5 -56 0.5")
    summon(player, "drowned 8 -63 0 {}")
    until(player, lambda: "mob_attack" in blows_on(player), 200)


def test_a_trident_does_eight():
    player = player_in()
    summon(player, "drowned 9 -60 0 {equipment:{mainhand:{id:trident}}}")
    until(player, lambda: player.health < 20, 300)
    assert (blows_on(player), player.health) == (["trident"], 12)


@pytest.mark.parametrize(("difficulty", "interval", "hits"), [("normal", 60, 6), ("hard", 40, 13)])
def test_a_skeleton_strafes_and_shoots_at_its_rate(difficulty, interval, hits):
    player = player_in(UNHARMED, difficulty=difficulty)
    skeleton, shots, places = summon(player, "skeleton 10 -60 0"), [], []
    for _ in range(15):
        until(player, lambda: any(arrow.age == 0 for arrow in all_of(player, "arrow")), 150)
        shots.append(player.world.age)
        places.append(skeleton.position)
    assert {later - earlier for earlier, later in pairwise(shots)} == {interval}
    assert blows_on(player).count("arrow") >= hits
    assert all(6 < math.dist(place, player.position) < 15 for place in places)
    assert sum(math.dist(*pair) for pair in pairwise(places)) > 15


@pytest.mark.parametrize(
    ("yaw", "raised_ticks", "blocked"), [(-90, 5, True), (90, 5, False), (-90, 4, False)]
)
def test_a_shield_covers_the_front_after_five_ticks_and_wears(yaw, raised_ticks, blocked):
    player = player_in("item replace entity Alex weapon.offhand with shield")
    player.yaw, player.using = yaw, ItemUse("offhand", "shield", raised_ticks)
    zombie = summon(player, "zombie 2 -60 0 {}")
    zombie.strike(player)
    assert (player.health, player.equipped("offhand").wear) == ((20, 4) if blocked else (17, 0))


def test_a_blocked_blow_shortens_the_grace_after_the_next():
    player = player_in("item replace entity Alex weapon.offhand with shield")
    player.yaw, player.using = -90, ItemUse("offhand", "shield", 5)
    ahead, behind = (summon(player, f"zombie {x} -60 0 {{NoAI:1b}}") for x in (2, -2))
    for zombie, pause in ((ahead, 8), (behind, 3), (behind, 0)):
        zombie.strike(player)
        wait(player, pause)
    assert player.health == 14


def test_a_mobs_knockback_has_lost_a_tick_when_the_player_hears_of_it():
    player = player_in()
    player.vy = -0.0784
    summon(player, "zombie 2.5 -60 0.5 {NoAI:1b}").strike(player)
    assert (player.vx, player.vy) == pytest.approx((-0.2184, 0.2752), abs=1e-4)


def test_a_phantom_swoops_again_within_seconds():
    player = player_in(UNHARMED)
    summon(player, "phantom 9 -40 0")
    wait(player, 2400)
    assert len(blows_on(player)) >= 13


def test_a_shield_stops_arrows_and_blasts_but_no_potion():
    player = player_in("item replace entity Alex weapon.offhand with shield")
    player.yaw, player.using = -90, ItemUse("offhand", "shield", 5)
    for mob in ("skeleton", "creeper", "witch"):
        foe = summon(player, f"{mob} 6.5 -60 0.5")
        wear = player.equipped("offhand").wear
        if mob == "witch":
            until(player, lambda: "poison" in player.effects, 400)
        else:
            until(player, lambda wear=wear: player.equipped("offhand").wear > wear, 300)
            assert player.health == 20
        foe.remove()


def test_a_creeper_stops_within_three_blocks_and_explodes_30_ticks_later():
    player = player_in()
    creeper = summon(player, "creeper 9 -60 0")
    until(player, lambda: creeper.swelling, 300)
    assert 2.7 < creeper.distance_to(player) <= 3
    assert until(player, lambda: creeper.removed, 40) == 30
    assert player.health < 4 and player.vx < -0.4
    assert player.world.name_at((int(creeper.x), -61, int(creeper.z))) == "air"
    assert {item.stack.item for item in all_of(player, "item")} == {"dirt"}


@pytest.mark.parametrize(("x", "swelling"), [(-3, True), (-5, False)])
def test_a_fuse_goes_out_beyond_seven_blocks(x, swelling):
    player = player_in()
    creeper = summon(player, "creeper 3 -60 0.5")
    until(player, lambda: creeper.swelling, 100)
    player.teleport((x, -60, 0.5))
    wait(player, 2)
    assert creeper.swelling == swelling


@pytest.mark.parametrize(
    ("difficulty", "nbt", "wall", "lost"),
    [
        ("easy", "", "air", 22.5),
        ("normal", "", "air", 43),
        ("hard", "", "air", 64.5),
        ("normal", "powered:1b", "air", 85),
        ("normal", "", "obsidian", 1),
    ],
)
def test_the_most_that_a_blast_does(difficulty, nbt, wall, lost):
    tough = "effect give Alex absorption 60 30"
    player = player_in(tough, f"fill 1 -60 -3 1 -57 3 {wall}", difficulty=difficulty)
    summon(player, f"creeper {0.5 if wall == 'air' else 2.5} -60 0.5 {{ignited:1b,NoAI:1b,{nbt}}}")
    wait(player, 30)
    assert 124 - player.absorption == pytest.approx(lost)


def test_a_spider_climbs_a_pillar():
    player = player_in("fill 0 -60 0 0 -56 0 stone", "tp Alex 0.5 -55 0.5")
    summon(player, "spider 8 -60 0")
    until(player, lambda: player.health < 20, 200)


def test_a_spider_in_the_light_attacks_only_when_struck():
    player = player_in("time set noon")
    spider = summon(player, "spider 3 -60 0")
    wait(player, 60)
    assert spider.target is None
    hit(spider, player)
    until(player, lambda: player.health < 20, 60)


@pytest.mark.parametrize(
    ("height", "hat", "angry"),
    [(2.55, "air", True), (1, "air", False), (2.55, "carved_pumpkin", False)],
)
def test_an_enderman_minds_only_a_look_in_the_eyes(height, hat, angry):
    player = player_in(f"item replace entity Alex armor.head with {hat}")
    enderman = summon(player, "enderman 12 -60 0")
    for _ in range(20):
        mark = enderman.x, enderman.y + height, enderman.z
        player.yaw, player.pitch = angles_towards(player.eye, mark)
        wait(player, 1)
    player.pitch = 90
    wait(player, 50)
    assert (player.health <= 13) == angry


def test_an_enderman_teleports_out_of_water():
    player = player_in("fill 8 -61 -2 12 -61 2 water")
    enderman = summon(player, "enderman 10.5 -61 0.5")
    until(player, lambda: math.dist(enderman.position, (10.5, -61, 0.5)) > 3, 60)
    assert enderman.health < 40


def test_a_witch_slows_poisons_then_harms_and_heals_itself():
    player = player_in()
    witch = summon(player, "witch 10 -60 0")
    until(player, lambda: "slowness" in player.effects, 400)
    until(player, lambda: "poison" in player.effects, 400)
    until(player, lambda: "indirect_magic" in blows_on(player) or not player.alive, 600)
    hit(witch, player, 4)
    until(player, lambda: witch.equipped("mainhand"), 200)
    until(player, lambda: witch.health == 26, 35)


def test_a_slime_splits_down_to_ones_that_do_no_harm():
    player = player_in()
    big = summon(player, "slime 5 -60 0 {Size:1}")
    assert big.health == 4
    big.kill()
    wait(player, 200)
    assert 2 <= len(all_of(player, "slime")) <= 4
    assert {slime.size for slime in all_of(player, "slime")} == {1}
    assert player.health == 20


@pytest.mark.parametrize(
    ("kind", "burns"), [("skeleton", True), ("phantom", True), ("husk", False), ("creeper", False)]
)
def test_who_burns_by_day_even_far_away(kind, burns):
    player = player_in("time set noon")
    mob = summon(player, f"{kind} 100 -60 0 {{}}")
    wait(player, 200)
    assert (mob.health < 20) == burns


@pytest.mark.parametrize(
    ("hazard", "y", "harm"),
    [("air", -50, "fall"), ("lava", -60, "lava"), ("water", -60, "drown")],
)
def test_mobs_suffer_their_surroundings(hazard, y, harm):
    cell = "fill 59 -61 -1 61 -58 1 glass", f"fill 60 -60 0 60 -59 0 {hazard}"
    player = player_in(*cell)
    creeper = summon(player, f"creeper 60.5 {y} 0.5")
    until(player, lambda: harm in blows_on(creeper), 400)


def test_a_far_mob_dozes_until_a_player_comes():
    player = player_in()
    zombie = summon(player, "zombie 80 -60 0 {}")
    wait(player, 400)
    assert zombie.age < 50
    player.teleport((70.5, -60, 0.5))
    until(player, lambda: zombie.target, 80)


@pytest.mark.parametrize(("nbt", "stays"), [("", False), ("PersistenceRequired:1b", True)])
def test_despawning(nbt, stays):
    player = player_in()
    summon(player, f"creeper 100 -60 100 {{{nbt}}}")
    wait(player, 21)
    assert bool(all_of(player, "creeper")) == stays


@pytest.mark.parametrize("owned", [True, False])
def test_a_wolf_bites_back_unless_it_was_its_owner(owned):
    player = player_in()
    wolf = summon(player, "wolf 3 -60 0 {Owner:[I;1,2,3,-4]}")
    player.uuid = wolf.owner if owned else player.uuid
    wait(player, 40)
    assert (player.health, wolf.health) == (20, 40)
    hit(wolf, player)
    wait(player, 80)
    assert (player.health == 20) == owned


def test_an_arrow_hurts_by_its_speed_or_sticks_until_its_block_goes():
    player = player_in("setblock 5 -59 5 stone")
    summon(player, "arrow 6 -58.5 0.5 {Motion:[-2.6d,0d,0d]}")
    stuck = summon(player, "arrow 9 -58.5 5.5 {Motion:[-2d,0d,0d]}")
    wait(player, 50)
    assert (player.health, all_of(player, "arrow")) == (14, [stuck])
    assert stuck.x == pytest.approx(6.05, abs=0.01)
    player.world.break_block((5, -59, 5))
    until(player, lambda: stuck.y < -59.9, 40)
