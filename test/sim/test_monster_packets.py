"""What clients are told of monsters."""

import subprocess

import pytest

from cairn.codec.registries import registry_names
from support.paths import PEERS, needs_peers
from support.puppet import fields_of, puppet_in_world
from support.simulator import strict_simulator

SHOWN = {
    "zombie 9 -60 0 {IsBaby:1b}": {"baby": True, "mob_flags": 4},
    "husk 9 -60 2": {"health": 20},
    "drowned 9 -60 4": {"health": 20},
    "skeleton -6 -60 0": {"living_entity_flags": 1},
    "creeper 0 -60 3 {powered:1b,Fuse:999}": {"swell_dir": 1, "is_powered": True},
    "spider 9 -60 -4": {"health": 16},
    "enderman 30 -60 0": {"health": 40},
    "witch 0 -60 -6 {Health:5}": {"using_item": True},
    "slime 20 -60 9 {Size:3}": {"size": 4},
    "phantom 0 -30 0": {"health": 20},
    "villager 20 -60 20": {"health": 20},
    "wolf 20 -60 -20 {Owner:[I;0,0,0,1]}": {"flags": 4},
}
ROOTED = "time set midnight", "effect give @a resistance infinite 4"


@pytest.mark.parametrize("version", ["1.21.1", "1.21.4", "1.21.9", "26.1"])
def test_each_kind_shows_its_state_and_its_attacks(version):
    with puppet_in_world(version, difficulty="hard") as puppet:
        game = puppet.player.world.game
        blast = "summon creeper 0.5 -60 -2.5 {ignited:1b,Fuse:1}"
        summons = (f"summon {mob}" for mob in SHOWN)
        heard = puppet.run(
            *ROOTED,
            blast,
            ticks=3,
        )
        heard += puppet.run(*summons, ticks=120)
        puppet.take_violations()
    spawned = fields_of(heard, "spawn_entity")
    kinds = {each["entityId"]: game.entities.by_id(each["type"]) for each in spawned}
    told = [
        (kind.name, list(kind.metadata)[entry["key"]], entry["value"])
        for each in fields_of(heard, "entity_metadata")
        if (kind := kinds.get(each["entityId"]))
        for entry in each["metadata"]
    ]
    wanted = [(mob.split()[0], *pair) for mob, values in SHOWN.items() for pair in values.items()]
    assert [each for each in wanted if each not in told] == []

    [explosion] = fields_of(heard, "explosion")
    push = explosion.get("playerMotionZ") or explosion["playerKnockback"]["z"]
    assert push == pytest.approx(0.44, abs=0.01)
    arrow = registry_names(version, "damage_type").index("arrow")
    shot = next(each for each in fields_of(heard, "damage_event") if each["sourceTypeId"] == arrow)
    sources = [kinds[shot[key] - 1].name for key in ("sourceCauseId", "sourceDirectId")]
    assert sources == ["skeleton", "arrow"]


def test_a_mob_is_reported_where_it_was_a_tick_ago():
    with puppet_in_world("1.21.4", difficulty="hard") as puppet:
        heard = puppet.run("time set midnight", "summon zombie 9.5 -40 0.5 {}", ticks=1)
        [zombie] = (each for each in puppet.player.world.entities.values() if each.kind == "zombie")
        [told] = (each["y"] for each in fields_of(heard, "spawn_entity"))
        errors = []
        for _ in range(10):
            before = zombie.y
            for move in fields_of(puppet.run(ticks=1), "rel_entity_move"):
                told += move["dY"] / 4096
                errors.append(told - before)
    assert errors == pytest.approx([0, 0, 0], abs=1e-3)


@needs_peers
@pytest.mark.alone
@pytest.mark.parametrize("version", ["1.21.4", "1.21.11"])
def test_mineflayer_sees_each_kind(version):
    """On 1.21.1 it cannot read a potion: it expects the name that came in 1.21.2."""
    potion = "potion" if version == "1.21.4" else "splash_potion"
    wanted = {mob.split()[0] for mob in SHOWN} | {"arrow", potion, "explosion"}
    with strict_simulator(version, difficulty="hard", anti_cheat=False) as simulator:
        command = ["node", "mineflayer-watches.js", str(simulator.port), version, *wanted]
        with subprocess.Popen(command, cwd=PEERS, text=True, stdout=subprocess.PIPE) as peer:
            assert peer.stdout.readline() == "joined\n"
            extras = "witch 4 -60 -4", "creeper 0 -60 -20 {ignited:1b}"
            for line in (*ROOTED, *(f"summon {mob}" for mob in (*SHOWN, *extras))):
                simulator.command(line)
            report = peer.stdout.read()
        # How mineflayer moves when it is struck is not on trial.
        simulator.violations.clear()
    assert report == '{"missing":[],"errors":[]}\n'
