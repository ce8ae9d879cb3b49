"""Opt in by naming a llama.cpp server: CAIRN_TEST_ENDPOINT=http://127.0.0.1:8080/v1"""

import json
import os
from collections import Counter
from pathlib import Path

import pytest

from cairn.vocabulary.codes import Code
from cairn.vocabulary.skills import SKILLS
from support.bot import tree, trial

ENDPOINT = os.environ.get("CAIRN_TEST_ENDPOINT")
_TICKS_FOR_A_PLAN = 300
REQUESTS = Path(__file__).parents[1] / "chat" / "requests" / "open.txt"


@pytest.mark.skipif(not ENDPOINT, reason="CAIRN_TEST_ENDPOINT names no model server")
@pytest.mark.timeout(7200)
def test_whatever_a_real_model_answers_only_skills_run_and_the_bot_lives(tmp_path, monkeypatch):
    transcript = tmp_path / "exchanges.jsonl"
    settings = {"endpoint": ENDPOINT, "provider": "llamacpp", "transcript": str(transcript)}
    settings |= {"grammar": False, "cache": False, "answer_tokens": 100, "timeout": 600}
    settings = {f"planner__{key}": value for key, value in settings.items()}
    setup = (
        *tree(5, 5),
        "fill -4 -62 -4 -2 -61 -2 lava",
        "give Cairn bread 64",
        "summon cow 8 -60 0",
    )
    with trial(*setup, sim__difficulty="normal", **settings) as run:
        started, start, endings = Counter(), run.bot.start, Counter()

        def watched(skill, resume):
            assert SKILLS[skill.name()].model_validate(skill.model_dump()) == skill
            started[skill.name()] += 1
            return start(skill, resume)

        monkeypatch.setattr(run.bot, "start", watched)
        for line in REQUESTS.read_text().splitlines()[1:]:
            run.bot.memory.talk.add("Alex", words := line.split(" => ")[0])
            mission = run.bot.submit(words)
            while not (mission.result or mission.replies):
                run.wait(1)
            for _ in range(_TICKS_FOR_A_PLAN):
                if not mission.result:
                    run.wait(1)
            run.bot.executive.cancel(mission)
            endings[mission.result.code.name] += 1
        percept = run.bot.mirror.latest
        assert (percept.body.deaths, percept.ended, endings[Code.INTERNAL.name]) == (0, "", 0)
    calls = [json.loads(line) for line in transcript.read_text().splitlines()]
    longest = max(call["prompt_tokens"] for call in calls)
    dearest = max(2 * call["prompt_tokens"] + 8 * call["answer_tokens"] for call in calls) / 1e6
    refused = sum(bool(call["fault"]) for call in calls)
    print(f"{len(calls)} calls, {refused} refused; at most {longest} tokens and ${dearest:.4f}")
    print(f"endings {dict(endings)}; skills {dict(started)}")
    assert len(calls) >= 90
    assert 0 < longest <= 1500
