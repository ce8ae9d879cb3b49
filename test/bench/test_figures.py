"""The arithmetic and the files of a report."""

import csv
import json
import math

import pytest

from cairn.bench.peers.comparison import compare
from cairn.bench.suites.episode import Attempt, Step, Summary, seconds_by_activity
from cairn.bench.suites.intervals import median_interval, rate_interval
from cairn.bench.suites.loading import load_suite
from cairn.bench.suites.planning import Choices, plan
from cairn.bench.suites.report import write_report
from cairn.bench.suites.results import open_results
from cairn.vocabulary.codes import InputError


def on_seeds(*seeds, **choices):
    return plan(load_suite("logs"), Choices(worlds=["seed"], seeds=seeds, **choices))


@pytest.mark.parametrize(
    ("successes", "attempts", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_rates_have_the_intervals_that_newcombe_published(successes, attempts, interval):
    assert rate_interval(successes, attempts) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("count", "ranks"), [(5, (0, math.inf)), (6, (1, 6)), (20, (6, 15)), (100, (40, 61))]
)
def test_a_median_lies_between_the_ranks_of_the_sign_test(count, ranks):
    assert median_interval(range(count, 0, -1)) == ranks


def test_every_second_is_put_down_to_something():
    steps = [
        Step(step="collect logs 3", start=1, end=5),
        Step(step="craft stick 4", start=5.5, end=6),
        Step(step="collect stone 3", start=7),
    ]
    spent = {"starting": 1, "collect": 7, "craft": 0.5, "between_steps": 1.5}
    assert seconds_by_activity(steps, 10) == spent


def test_a_failure_is_infinitely_slow_and_text_stays_text(tmp_path):
    episodes = on_seeds(1, 2, 3, -4)
    summaries = [
        Summary(state="success", game_seconds=10),
        Summary(state="success", game_seconds=30),
        Summary(state="blocked", game_seconds=1, reason="=1+1"),
    ]
    with open_results(tmp_path, "logs", episodes) as results:
        for episode, summary in zip(episodes, summaries, strict=False):
            results.prepare(episode)
            results.record(episode, summary)
        write_report(results, {})
    report = json.loads((tmp_path / "report.json").read_text())
    [group] = report["groups"]
    assert (group["attempts"], group["successes"], group["median_seconds"]) == (3, 2, 30)
    assert (group["median_seconds_high"], group["states"]["cancelled"]) == (None, 1)
    assert report["seeds"] == [-4, 1, 2, 3]
    rows = list(csv.DictReader((tmp_path / "episodes.csv").read_text().splitlines()))
    assert (rows[2]["reason"], rows[3]["seed"]) == ("'=1+1", "-4")


def test_a_folder_takes_only_more_of_the_same(tmp_path):
    def refusal(folder, suite, episodes):
        with pytest.raises(InputError) as caught, open_results(folder, suite, episodes):
            pass
        return str(caught.value)

    folder = tmp_path / "results"
    with open_results(folder, "logs", on_seeds(1)):
        assert "in use" in refusal(folder, "logs", on_seeds(1))
    assert "the suite logs" in refusal(folder, "iron", [])
    assert "other settings" in refusal(folder, "logs", on_seeds(2, real_time=True))
    assert "other settings" in refusal(folder, "logs", on_seeds(1, version="1.21.11"))
    assert "other files" in refusal(tmp_path, "logs", on_seeds(1))
    with open_results(folder, "logs", on_seeds(2)) as results:
        assert [each.episode.world for each in results.attempts()] == ["seed-1", "seed-2"]


def test_times_are_compared_where_both_met_the_goal(tmp_path):
    summaries = [
        Summary(state="success", met=True, game_seconds=10),
        Summary(state="failure", met=True, game_seconds=40),
        Summary(state="failure", met=True, game_seconds=1),
        Summary(state="success", met=True, game_seconds=50),
    ]
    episodes = on_seeds(1, 2, players=("ros", "mineflayer"))
    [row] = compare(list(map(Attempt, episodes, summaries)), tmp_path)
    assert (row.asked, row.cairn_ok, row.peer_ok, row.share_of_peer) == (2, 1, 2, 0.25)
