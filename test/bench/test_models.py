"""Comparing models on a suite, under one ceiling."""

import json
import subprocess

from support.model import MockModel, plan
from support.stack import CAIRN


def test_a_sweep_reports_each_models_usage_and_keeps_to_one_ceiling(tmp_path):
    def answer(request):
        sticks = plan({"skill": "craft", "item": "stick", "count": 4})
        return sticks if request["model"] == "able" else "no idea"

    goal = {"name": "sticks", "goal": "make 4 sticks", "items": {"stick": 4}, "timeout": 60}
    with MockModel(answer) as model:
        common = {"endpoint": model.url, "provider": "llamacpp", "grammar": False, "cache": False}
        common |= {"input_price": 2, "output_price": 8, "ceiling": 2}
        configurations = {
            "able": {"planner": common | {"model": "able"}},
            "silly": {"planner": common | {"model": "silly"}},
        }
        suite = {"name": "models", "goals": [goal | {"inventory": {"oak_planks": 2}}]}
        suite |= {"worlds": ["flat"], "configurations": configurations}
        (tmp_path / "suite.yaml").write_text(json.dumps(suite))
        command = [*CAIRN, "bench", "suite.yaml", "--one-process", "--out", "out"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(run.stdout, run.stderr)
    able, silly = (
        json.loads(file.read_text())
        for file in sorted(tmp_path.glob("out/episodes/*/summary.json"))
    )
    assert (able["state"], able["llm_calls"], able["prompt_tokens"]) == ("success", 1, 500)
    assert (silly["state"] != "success", silly["invalid_answers"]) == (True, 2)
    spent = float((tmp_path / "out" / "spending").read_text())
    assert round(spent, 6) == round(able["cost_usd"] + silly["cost_usd"], 6) == 0.0042
