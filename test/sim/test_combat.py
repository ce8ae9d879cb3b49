import pytest

from cairn.sim.mobs.zombie import Zombie
from support.puppet import fields_of, puppet_in_world

JUMP = (0.42, 0.753, 1.0, 1.166, 1.249, 1.252, 1.177)


@pytest.mark.parametrize(
    ("effect", "jumps", "sprints", "lost"),
    [
        ("luck", False, False, [5.9, 0.94]),
        ("luck", False, True, [5.9, 0]),
        ("luck", True, False, [8.86, 0]),
        ("luck", True, True, [5.9, 0]),
        ("blindness", True, False, [5.9, 0]),
    ],
)
def test_a_sword_sweeps_from_the_ground_and_strikes_harder_in_a_fall(effect, jumps, sprints, lost):
    """An iron sword does 6, or 9 if critical, and a sweep 1, less a zombie's own armour."""
    with puppet_in_world("26.1", difficulty="easy") as puppet:
        summons = (f"summon zombie 2.5 -60 {z} {{NoAI:1b}}" for z in (0.5, 1.5))
        gifts = "give Puppet iron_sword", f"effect give Puppet {effect}"
        puppet.run("time set midnight", *gifts, *summons, ticks=20)
        zombies = [each for each in puppet.player.world.entities.values() if type(each) is Zombie]
        puppet.look_at((2.5, -59.5, 0.5))
        if sprints:
            puppet.send("entity_action", entityId=0, actionId="start_sprinting", jumpBoost=0)
        for height in JUMP * jumps:
            puppet.move((0.5, -60 + height, 0.5), False)
        puppet.send("attack", entityId=zombies[0].id)
        puppet.tick()
        assert [20 - each.health for each in zombies] == pytest.approx(lost, abs=0.01)


def test_a_sprint_adds_its_knockback_to_one_blow():
    with puppet_in_world("26.1", difficulty="easy") as puppet:
        puppet.run("time set midnight", "summon zombie 2.5 -60 0.5 {NoAI:1b}", ticks=5)
        [zombie] = [each for each in puppet.player.world.entities.values() if type(each) is Zombie]
        puppet.look_at((2.5, -59.5, 0.5))
        puppet.send("entity_action", entityId=0, actionId="start_sprinting", jumpBoost=0)
        speeds = []
        for _ in range(2):
            zombie.vx = 0.0
            puppet.send("attack", entityId=zombie.id)
            puppet.tick(20)
            speeds.append(zombie.vx)
        assert speeds == pytest.approx([0.7, 0.4])


@pytest.mark.parametrize("version", ["1.21.1", "26.1"])
def test_a_blast_on_a_shield_only_pushes_and_the_push_is_allowed(version):
    with puppet_in_world(version, difficulty="normal") as puppet:
        puppet.run("item replace entity Puppet weapon.offhand with shield")
        puppet.send("use_item", hand=1, sequence=1, rotation={"x": 0, "y": 0})
        puppet.tick(6)
        heard = puppet.run("summon creeper 0.5 -60 4.5 {ignited:1b,Fuse:1}", ticks=2)
        [blast] = fields_of(heard, "explosion")
        up = blast.get("playerMotionY") or blast["playerKnockback"]["y"]
        south = blast.get("playerMotionZ") or blast["playerKnockback"]["z"]
        puppet.move((0.5, -60 + up - 0.0784, 0.5 + south), False)
        puppet.tick()
        assert puppet.player.health == 20 and puppet.player.z < 0.2
