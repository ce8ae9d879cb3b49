"""The planner's core, with a mock for its model."""

from concurrent.futures import ThreadPoolExecutor

from cairn.advisor.planner import Planner
from cairn.config.planner import PlannerConfig
from cairn.memory.memory import Memory
from cairn.vocabulary.plans import PlanRequest
from support.model import MockModel, plan

WORDS = PlanRequest("prepare for the night", situation="At 0 0 0.")
TORCHES = plan({"skill": "obtain", "item": "Torches", "count": 4})


def planner(url, memory=None, **settings):
    config = PlannerConfig(endpoint=url, **settings)
    return Planner(config, ThreadPoolExecutor(1), memory or Memory())


def ask(*answers, request=WORDS, memory=None, **settings):
    with MockModel(*answers) as model:
        return planner(model.url, memory, **settings).plan(request).result(), model


def steps_of(reply):
    return [str(call.validated()) for call in reply.steps]
