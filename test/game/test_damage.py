"""Expected values are from the tables and formulas of the Minecraft Wiki's Damage and Armor."""

import pytest
from pytest import approx

from cairn.game import damage
from cairn.game.game import load_game
from cairn.game.stack import Stack

GAME = load_game("1.21.11")


def suit(material, *enchantments):
    pieces = ("helmet", "chestplate", "leggings", "boots")
    return [Stack(f"{material}_{piece}", 1, enchantments=enchantments) for piece in pieces]


@pytest.mark.parametrize(
    ("item", "plain", "critical", "cooldown"),
    [
        ("", 1, 1.5, 5),
        ("wooden_sword", 4, 6, 12.5),
        ("diamond_sword", 7, 10.5, 12.5),
        ("stone_axe", 9, 13.5, 25),
        ("netherite_axe", 10, 15, 20),
        ("iron_pickaxe", 4, 6, 16.67),
        ("iron_shovel", 4.5, 6.75, 20),
    ],
)
def test_weapons(item, plain, critical, cooldown):
    weapon = Stack(item, 1) if item else None
    assert damage.attack_damage(GAME, weapon) == plain
    assert damage.attack_damage(GAME, weapon, falling=True) == critical
    assert damage.cooldown_ticks(GAME, item) == approx(cooldown, abs=0.01)


@pytest.mark.parametrize(
    ("tool", "damages", "speeds"),
    [
        ("sword", (4, 4, 5, 6, 7, 8), [1.6] * 6),
        ("shovel", (2.5, 2.5, 3.5, 4.5, 5.5, 6.5), [1] * 6),
        ("pickaxe", (2, 2, 3, 4, 5, 6), [1.2] * 6),
        ("axe", (7, 7, 9, 9, 9, 10), [0.8, 1, 0.8, 0.9, 1, 1]),
        ("hoe", (1,) * 6, [1, 1, 2, 3, 4, 4]),
    ],
)
def test_each_tier(tool, damages, speeds):
    tiers = "wooden", "golden", "stone", "iron", "diamond", "netherite"
    items = [f"{tier}_{tool}" for tier in tiers]
    assert tuple(damage.attack_damage(GAME, Stack(item, 1)) for item in items) == damages
    assert [20 / damage.cooldown_ticks(GAME, item) for item in items] == approx(speeds)


def test_a_hasty_blow_is_weak_and_never_critical():
    charge = damage.attack_charge(GAME, "iron_sword", 5)
    assert damage.attack_damage(GAME, Stack("iron_sword", 1), charge, falling=True) == approx(
        6 * 0.35488
    )


def test_sharpness_and_strength():
    sword = Stack("diamond_sword", 1, enchantments=(("sharpness", 5),))
    assert damage.attack_damage(GAME, sword) == 10
    assert damage.attack_damage(GAME, sword, falling=True, strength=1) == 18


@pytest.mark.parametrize(
    ("material", "points", "toughness", "left_of_ten"),
    [
        ("leather", 7, 0, 9.2),
        ("golden", 11, 0, 7.6),
        ("chainmail", 12, 0, 7.2),
        ("iron", 15, 0, 6),
        ("diamond", 20, 8, 3),
        ("netherite", 20, 12, 2.8),
    ],
)
def test_armour(material, points, toughness, left_of_ten):
    assert damage.armour_of([GAME.items[piece.item] for piece in suit(material)]) == (
        points,
        toughness,
    )
    assert damage.after_armour(10, points, toughness) == approx(left_of_ten)


@pytest.mark.parametrize(
    ("points", "left"), [(2, [0.94, 4.92, 19.68]), (11, [0.58, 3.3, 18.24]), (20, [0.22, 1.5, 12])]
)
def test_armour_does_less_against_harder_blows(points, left):
    assert [damage.after_armour(blow, points) for blow in (1, 5, 20)] == approx(left)


def test_protection_is_capped_at_eighty_percent():
    worn = suit("iron", ("protection", 4))
    assert damage.after_protection(10, damage.protection_of(worn)) == approx(3.6)
    worn[3] = Stack("iron_boots", 1, enchantments=(("feather_falling", 4),))
    assert damage.after_protection(10, damage.protection_of(worn, "fall")) == approx(2)


@pytest.mark.parametrize(
    ("normal", "easy", "hard"), [(3, 2.5, 4.5), (2, 2, 3), (7, 4.5, 10.5), (43, 22.5, 64.5)]
)
def test_difficulty(normal, easy, hard):
    levels = ("peaceful", "easy", "normal", "hard")
    assert [damage.scaled_by_difficulty(normal, each) for each in levels] == [0, easy, normal, hard]


def test_a_creeper_at_no_distance():
    assert (damage.explosion_damage(3, 0), damage.explosion_damage(3, 6.1)) == (43, 0)


@pytest.mark.parametrize("version", ["1.21.4", "1.21.11"])
@pytest.mark.parametrize(
    ("distance", "onto", "expected"),
    [
        (3, "stone", 0),
        (4, "stone", 1),
        (23, "stone", 20),
        (23, "hay_block", 4),
        (50, "slime_block", 0),
        (10, "red_bed", 2),
    ],
)
def test_falls(version, distance, onto, expected):
    game = load_game(version)
    assert damage.fall_damage(game, distance, game.blocks.state(onto)) == expected
