"""Replies are vanilla's: minecraft-data's language files, filled in as the game does."""

from uuid import uuid4

import pytest

from cairn.config.sim import SimConfig
from cairn.game.stack import Stack
from cairn.sim.commands.dispatch import run_command
from cairn.sim.model.item import ItemEntity
from cairn.sim.model.living import FOREVER
from cairn.sim.model.player import Player
from cairn.sim.simulator import build_world


class Console:
    def __init__(self, version="1.21.4", players=("Alex",)):
        self.world = build_world(SimConfig(world="flat", difficulty="normal"), version)
        self.players = [self.world.add(Player(self.world, name, uuid4())) for name in players]

    def __call__(self, *lines):
        return [run_command(self.world, line) for line in lines][-1]

    def block(self, *position):
        return self.world.game.blocks.describe(self.world.block_at(*position))

    def items(self):
        return [it.stack for it in self.world.entities.values() if isinstance(it, ItemEntity)]


@pytest.fixture
def run():
    return Console()


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("fill 0 0 0 2 2 2 stone", "Successfully filled 27 block(s)"),
        ("fill 2 2 2 0 0 0 minecraft:stone hollow", "Successfully filled 26 block(s)"),
        ("fill 0 -62 0 2 -60 2 stone hollow", "Successfully filled 27 block(s)"),
        ("fill 0 -62 0 2 -60 2 stone outline", "Successfully filled 26 block(s)"),
        ("fill 0 -62 0 2 -60 2 stone keep", "Successfully filled 9 block(s)"),
        ("fill -17 -64 -1 16 -60 0 stone replace #dirt", "Successfully filled 204 block(s)"),
        ("fill 0 0 0 31 31 31 air", "No blocks were filled"),
        (
            "fill 0 0 0 31 31 32 air",
            "Too many blocks in the specified area (maximum 32768, specified 33792)",
        ),
        ("fill 0 0 0 900 0 0 stone", "That position is not loaded"),
        ("setblock 0 320 0 stone", "That position is out of this world!"),
        ("/setblock ~1 ~ ~-1.5 stone", "Changed the block at 1, -60, -2"),
        ("setblock 0 -61 0 grass_block", "Could not set the block"),
        ("setblock 0 -61 0 stone keep", "Could not set the block"),
        ("clone 0 -61 0 1 -60 1 1 -61 1", "The source and destination areas cannot overlap"),
        ("clone 0 -61 0 1 -60 1 0 0 0 masked", "Successfully cloned 4 block(s)"),
        ("clone 0 -61 0 1 -60 1 0 0 0 filtered stone", "No blocks were cloned"),
        ("give alex oak_log 3", "Gave 3 [Oak Log] to Alex"),
        ("give Alex bow 101", "Can't give more than 100 of [Bow]"),
        ("give Steve stone", "No player was found"),
        ("clear Alex", "No items were found on player Alex"),
        ("item replace entity Alex weapon with bow", "Replaced a slot on Alex with [Bow]"),
        ("item replace entity Alex weapon with bow 2", "minecraft:bow can only stack up to 1"),
        (
            "item replace entity Alex armor.feet with bow",
            "No targets accepted item [Bow] into slot 100",
        ),
        (
            "item replace block 0 0 0 contents with bow",
            "Target position 0, 0, 0 is not a container",
        ),
        ("tp Alex 3 -60 -4", "Teleported Alex to 3.500000, -60.000000, -3.500000"),
        ("teleport @p 3.0 -60 ~", "Teleported Alex to 3.000000, -60.000000, 0.000000"),
        ("tp Alex ^1 ^2 ^3", "Teleported Alex to 1.000000, -58.000000, 3.000000"),
        ("tp @a Alex", "Teleported Alex to Alex"),
        ("tp Alex 30000000 0 0", "Invalid position for teleport"),
        ("summon zombie", "Summoned new Zombie"),
        ("summon item ~ ~ ~ {Item:{id:apple}}", "Summoned new Apple"),
        ("kill @e[type=zombie]", "No entity was found"),
        ("kill Alex", "Killed Alex"),
        ("kick Alex", "Kicked Alex: Kicked by an operator"),
        ("damage Alex 3", "Applied 3.0 damage to Alex"),
        ("effect give Alex speed", "Applied effect Speed to Alex"),
        ("effect clear Alex", "Target has no effects to remove"),
        ("time set midnight", "Set the time to 18000"),
        ("time add 1.5d", "Set the time to 13000"),
        ("time query daytime", "The time is 1000"),
        ("weather thunder", "Set the weather to rain & thunder"),
        ("difficulty hard", "The difficulty has been set to Hard"),
        ("difficulty normal", "The difficulty did not change; it is already set to normal"),
        ("gamemode creative Alex", "Set Alex's game mode to Creative Mode"),
        ("gamemode survival Alex", ""),
        (
            "spawnpoint Alex 1 2 3",
            "Set spawn point to 1, 2, 3 [0.0] in minecraft:overworld for Alex",
        ),
        ("setworldspawn 1 2 3", "Set the world spawn point to 1, 2, 3 [0.0]"),
        ("gamerule keepInventory", "Gamerule keepInventory is currently set to: false"),
        ("tick rate 10", "Set the target tick rate to 10.0 per second"),
        ("tick step", "Unable to step the game - the game must be frozen first"),
        ("data get entity Alex Health", "Alex has the following entity data: 20.0f"),
        ("data get entity Alex Pos", "Alex has the following entity data: [0.5d, -60.0d, 0.5d]"),
        ("data get entity Alex Pos[0] 10", "Pos[0] on Alex after scale factor of 10.00 is 5"),
        ("data get entity Alex SelectedItem.id", "Found no elements matching SelectedItem"),
        ("execute if block 0 -61 0 grass_block[snowy=false]", "Test passed"),
        ("execute if block 0 -61 0 grass_block[snowy=true]", "Test failed"),
        ("execute if entity @a[distance=..1]", "Test passed, count: 1"),
        ("execute unless entity @a", "Test failed, count: 1"),
        ("execute unless entity @a[name=!Alex]", "Test passed"),
        ("execute positioned 9 -60 0 if entity @a[distance=..2]", "Test failed"),
        ("execute if blocks 0 -61 0 1 -60 1 5 -61 5 masked", "Test passed, count: 4"),
        ("execute if blocks 0 -61 0 1 -60 1 5 -62 5 all", "Test failed"),
        ("execute at Alex run setblock ~ ~3 ~ stone", "Changed the block at 0, -57, 0"),
        ("execute at Alex if block ~ ~ ~ stone", ""),
        ("execute if block 0 0 0 stone run kill Alex", ""),
        ("execute as @a run execute if entity @s[nbt={foodLevel:20}]", "Test passed, count: 1"),
        ("forceload add -1 40", "Marked chunk [-1, 2] in minecraft:overworld to be force loaded"),
        ("list", "There are 1 of a max of 20 players online: Alex"),
        ("say hello there", ""),
        ("fly", "Unknown or incomplete command, see below for errorfly<--[HERE]"),
        ("give Alex", "Unknown or incomplete command, see below for errorgive Alex<--[HERE]"),
        ("give Alex stone 1 2", "Incorrect argument for command...x stone 1 2<--[HERE]"),
        ("give Alex stone 0", "Integer must not be less than 1, found 0...lex stone 0<--[HERE]"),
        ("give Alex ston", "Unknown item 'minecraft:ston'give Alex ston<--[HERE]"),
        ("setblock 0.5 0 0 stone", "Invalid integer '0.5'setblock 0.5 0 0 stone<--[HERE]"),
    ],
)
def test_reply(run, line, reply):
    assert run(line) == reply


@pytest.mark.parametrize(
    ("version", "line", "reply"),
    [
        ("1.21.8", "execute if entity Alex", "Test passed, count: 1"),
        ("1.21.10", "execute if entity Alex", "Test passed. Count: 1"),
        ("1.21.10", "gamerule doMobSpawning false", "Gamerule doMobSpawning is now set to: false"),
        ("1.21.11", "gamerule spawn_mobs false", "Gamerule spawn_mobs is now set to: false"),
        ("1.21.10", "gamerule spawn_mobs", "Incorrect argument for command"),
        ("1.21.11", "gamerule doMobSpawning", "Incorrect argument for command"),
        (
            "1.21.11",
            "setworldspawn",
            "Set the world spawn point to 0, -60, 0 [0.0, 0.0] in minecraft",
        ),
        ("26.1", "time set day", "Set minecraft:overworld to time marker minecraft:day"),
        ("1.21.4", "setblock 0 0 0 stone strict", "Incorrect argument for command"),
        ("1.21.5", "setblock 0 0 0 stone strict", "Changed the block at 0, 0, 0"),
        ("1.21.5", "give Alex bow[enchantments={levels:{power:1}}]", "Malformed"),
    ],
)
def test_versions_differ(version, line, reply):
    assert Console(version)(line).startswith(reply)


@pytest.mark.parametrize(
    "line",
    [
        "summon zombie ~ ~ ~ {CanPickUpLoot:1b}",
        "summon slime ~ ~ ~ {Size:16}",
        "summon zombie ~ ~ ~ {Health:much}",
        "summon ender_dragon",
        "give Alex stone[food={}]",
        "setblock 0 0 0 chest{LootTable:x}",
        "execute unless entity @a[nbt={XpLevel:3}]",
        "execute as @a run summon zombie ~ ~ ~ {Brain:{}}",
        "execute store result score a b run list",
        "data get entity Alex abilities",
        "gamerule spawnRadius 0",
    ],
)
def test_what_is_not_modelled_is_an_error_and_changes_nothing(run, line):
    assert run(line).startswith("The simulator does not support")
    assert list(run.world.entities.values()) == run.players
    assert not run.world.changed_blocks and not run.players[0].inventory.counts()


@pytest.mark.parametrize("version", ["1.21.1", "1.21.11"])
def test_every_cut_of_a_command_gets_a_reply(version):
    run = Console(version)
    for line in (
        "execute as @e[type=!item,dx=2,distance=0..3.5,y_rotation=-9..9] at @s run tp @s ~ ~ ~ 9 ~",
        "fill 0 0 0 1 1 1 chest[facing=west]{Items:[{Slot:1b,id:bow}]} replace #logs[axis=y]",
        "give @a[limit=1,sort=random,tag=] bow[damage=3,custom_name='\"A\"'] 2",
        "execute if items entity @p armor.* *[!damage|count~{min:1},enchantments~[{levels:2}]]",
        'data get entity Alex Inventory[{Slot:0b}]."count" 1.5',
        "summon zombie 1 -60 1 {Tags:[a],Motion:[0.0d,1.0,0.0],Rotation:[1f,2f]}",
        "item replace entity Alex hotbar.3 from block 0 0 0 container.1",
        "tp Alex 0 -60 0 facing entity @n eyes",
        "effect give @a regeneration infinite 2 true",
        "damage Alex 1 mob_attack by @n",
        "forceload remove 0 0 ~ ~",
        "weather rain 1.5s",
    ):
        for end in range(len(line)):
            assert isinstance(run(line[:end]), str)
        assert "HERE" not in run(line)


def test_destroy_drops_and_replace_does_not(run):
    run("setblock 0 -62 0 stone", "fill 1 -62 0 2 -62 0 stone destroy")
    assert run.items() == [Stack("dirt", 1)] * 2


def test_clone_copies_states_and_contents(run):
    run('setblock 0 0 0 chest[facing=east]{Items:[{Slot:2b,id:"apple",count:5}]}')
    run("clone 0 0 0 0 0 0 5 0 0")
    assert run("execute if blocks 0 0 0 0 0 0 5 0 0 all") == "Test passed, count: 1"
    assert run("execute if items block 5 0 0 container.* apple") == "Test passed, count: 5"
    run("item replace block 5 0 0 container.2 with air")
    assert run("execute if blocks 0 0 0 0 0 0 5 0 0 all") == "Test failed"
    run("clone 0 0 0 0 0 0 0 9 0 replace move")
    assert (run.block(0, 0, 0), run.block(0, 9, 0)[:17]) == ("air", "chest[facing=east")


def test_a_door_set_half_by_half_stays_though_ticks_pass_between(run):
    for y, half in ((-60, "lower"), (-59, "upper")):
        run(f"setblock 3 {y} 0 oak_door[facing=east,half={half}]")
        run.world.tick()
    assert [run.world.name_at((3, y, 0)) for y in (-60, -59)] == ["oak_door"] * 2


def test_give_splits_stacks_and_drops_what_does_not_fit(run):
    run("give Alex stone 100", "give Alex bow 35")
    assert run.players[0].inventory.counts() == {"stone": 100, "bow": 34}
    assert run.items() == [Stack("bow", 1)]


def test_clear_counts_takes_and_leaves(run):
    run(
        "give Alex oak_log 70",
        "give Alex stone",
        "item replace entity Alex armor.head with birch_log",
    )
    assert run("execute if items entity Alex container.* #logs") == "Test passed, count: 70"
    assert run("clear Alex #logs 0") == "Found 71 matching item(s) on player Alex"
    assert run("clear Alex #logs 66") == "Removed 66 item(s) from player Alex"
    assert run.players[0].inventory.counts() == {"oak_log": 4, "birch_log": 1, "stone": 1}


def test_components_reach_the_stack_and_can_be_tested(run):
    run("give Alex iron_axe[damage=240,enchantments={levels:{'minecraft:efficiency':3}}]")
    assert run.players[0].equipped("mainhand") == Stack("iron_axe", 1, 240, (("efficiency", 3),))
    tests = {
        "*[damage=240]": True,
        "*[damage~{durability:{max:9}}]": False,
        "#axes[enchantments~[{enchantments:efficiency,levels:{min:2}}]]": True,
        "*[custom_name|!damage]": False,
    }
    replies = {test: run(f"execute if items entity Alex weapon {test}") for test in tests}
    assert {test: "passed" in reply for test, reply in replies.items()} == tests


def test_summon_reads_nbt_and_selectors_pick(run):
    run("summon zombie 5 -60 0 {NoAI:1b,PersistenceRequired:true,Health:7f,CustomName:'\"Bob\"'}")
    run("summon zombie 9 -60 0 {Tags:[far]}")
    _, bob, far = run.world.entities.values()
    assert (bob.position, bob.no_ai, bob.persistent, bob.health) == ((5.5, -60, 0.5), 1, 1, 7)
    assert run("execute if entity @e[x=4,y=-60,z=0,dx=1]") == "Test passed, count: 1"
    assert run("tp @e[tag=far] @n[type=!player]") == "Teleported Zombie to Bob"
    assert run("kill @e[type=zombie]") == "Killed 2 entities"
    assert not far.alive and run("execute if entity @e[type=zombie]") == "Test failed"


def test_effects_last_as_asked(run):
    run(
        "effect give Alex speed",
        "effect give Alex haste infinite 1",
        "effect give Alex saturation 4",
    )
    lasting = {name: (it.amplifier, it.ticks) for name, it in run.players[0].effects.items()}
    assert lasting == {"speed": (0, 600), "haste": (1, FOREVER), "saturation": (0, 4)}


def test_weather_clears_when_its_time_is_up(run):
    run("weather rain 2")
    seen = [(run.world.tick(), run.world.weather)[1] for _ in range(2)]
    assert seen == ["rain", "clear"]


def test_chunks_are_loaded_only_by_players_forceload_or_the_old_spawn():
    old, new = Console("1.21.8", players=()), Console("1.21.9", players=())
    assert old("execute if loaded 0 0 0") == "Test passed"
    assert new("setblock 0 0 0 stone") == "That position is not loaded"
    assert new("forceload add 0 0", "setblock 0 0 0 stone") == "Changed the block at 0, 0, 0"
