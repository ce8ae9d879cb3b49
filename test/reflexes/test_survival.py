import pytest

from cairn.bench.scenarios.bridge import assert_scenario
from cairn.bench.survival.kinds import GROUPS, KINDS, Trial, trials_of
from cairn.bench.survival.playing import play
from cairn.config.loading import load_config
from cairn.vocabulary.codes import InputError
from support.bot import NAME, trial
from support.paths import SHARED

UNDER_A_CEILING = SHARED / "scenarios" / "under-a-ceiling.yaml"


@pytest.mark.parametrize(
    "kind",
    [
        "lava_puddle",
        "lava_in_a_tunnel",
        "burning_with_bucket",
        "sand_in_a_shaft",
        "fall_with_bucket",
        "fall_beside_water",
    ],
)
def test_it_survives(kind):
    verdict = play(Trial(kind, 1), load_config(None, {"sim.fast": True}))
    assert (verdict.state, verdict.reason) == ("survived", "")


def test_without_reflexes_it_dies():
    config = load_config(None, {"sim.fast": True, "safety.reflexes": False})
    assert play(Trial("lava_puddle", 1), config).state == "died"


def test_each_seed_lays_out_a_trial_of_its_own_and_always_the_same():
    for kind in KINDS:
        first, again, second = (Trial(kind, seed).lay_out() for seed in (1, 1, 2))
        assert first == again != second
    assert len(trials_of(["hazards"], [1, 2])) == 2 * len(GROUPS["hazards"])
    with pytest.raises(InputError, match="no kind of trial called 'teacup'"):
        trials_of(["teacup"], [1])


@pytest.mark.skipif(not UNDER_A_CEILING.exists(), reason="the shared scenarios are not here")
def test_it_swims_sideways_to_air():
    assert_scenario(UNDER_A_CEILING)


def test_with_no_air_in_reach_it_logs_out_alive_and_says_why():
    cell = ("fill -2 -61 -2 2 -57 2 bedrock", "fill -1 -60 -1 1 -58 1 water")
    with trial(*cell, sim__difficulty="normal", safety__logout_health=18) as world:
        player = world.server.call(lambda server: server.players[NAME])
        world.until(lambda: world.bot.mirror.latest.ended, 500)
        assert world.bot.mirror.latest.ended.startswith("Emergency logout: drowning, with no air")
        assert (player.deaths, player.health <= 19) == (0, True)
