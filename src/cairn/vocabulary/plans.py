"""What the executive asks of the planner, and what it gets back."""

from dataclasses import dataclass
from enum import IntEnum

from cairn.game.geometry import BlockPos
from cairn.vocabulary.calls import SkillCall
from cairn.vocabulary.codes import Code

MAX_GOAL_LENGTH = 1000
MAX_STEPS = 16
MAX_TASKS = 12


class Priority(IntEnum):
    """The model serves one request at a time, the lowest number first."""

    PLAYER = 0
    OWN_GOAL = 1
    SUMMARY = 2


@dataclass(frozen=True, slots=True)
class PlanRequest:
    goal: str = ""
    version: str = ""
    """The game version, which decides what items there are."""
    situation: str = ""
    """The bot's state and surroundings, in words for the model."""
    setback: str = ""
    """Why the last plan for this goal was given up, if there was one."""
    speaker: str = ""
    """The owner who asked, and so who "me" is."""
    priority: Priority = Priority.PLAYER
    progress: str = ""
    """What earlier rounds of an open-ended goal have done."""
    gist: str = ""
    """The situation in outline. A plan that has worked is replayed only where this is the same."""
    dimension: str = "overworld"
    position: BlockPos = (0, 0, 0)
    team: tuple[str, ...] = ()
    """The bots that share the goal. With any, the model answers in tasks instead of steps."""


@dataclass(frozen=True, slots=True)
class PlannedTask:
    """A part of a team's goal. One bot does its steps in order."""

    title: str = ""
    steps: tuple[SkillCall, ...] = ()
    after: tuple[int, ...] = ()
    """The tasks that must succeed first, by their places in the reply, which are all earlier."""
    bot: str = ""
    """Who must do it, if that matters."""
    bots: int = 1
    """How many bots do the steps, each in full and all at once."""


@dataclass(frozen=True, slots=True)
class PlanReply:
    ok: bool = False
    code: Code = Code.NONE
    reason: str = ""
    steps: tuple[SkillCall, ...] = ()
    llm_calls: int = 0
    cost_usd: float = 0.0
    answer: str = ""
    """What to say. With no steps it is the whole reply."""
    more: bool = False
    """The goal needs another round of planning after these steps."""
    plan_id: int = 0
    """Under which to record in memory whether the steps succeeded; 0 if the grammar read them."""
    notice: str = ""
    """A warning for the owner, such as that half of the budget is spent."""
    prompt_tokens: int = 0
    answer_tokens: int = 0
    invalid_answers: int = 0
    seconds: float = 0.0
    """Wall time spent waiting for the model."""
    tasks: tuple[PlannedTask, ...] = ()
    """The model's answer for a team. What the grammar reads comes as `steps` for a team too."""
    is_outage: bool = False
    """The endpoint is down or overloaded, so the same request may succeed later."""


@dataclass(frozen=True, slots=True)
class Exchange:
    """One call of the model, for the record."""

    goal: str = ""
    model: str = ""
    question: str = ""
    """The prompt, without the instructions that every prompt begins with."""
    answer: str = ""
    fault: str = ""
    """Why the call failed, or why its answer was refused."""
    sections: tuple[str, ...] = ()
    section_tokens: tuple[int, ...] = ()
    """An estimate for each of `sections`."""
    prompt_tokens: int = 0
    """As the endpoint counted them."""
    answer_tokens: int = 0
    seconds: float = 0.0
    cost_usd: float = 0.0
    spent_usd: float = 0.0
    """In all, against the ceiling."""
    ceiling_usd: float = 0.0


@dataclass(frozen=True, slots=True)
class Question:
    """A prompt from a member of a team, for the team's one model queue."""

    goal: str = ""
    instructions: str = ""
    question: str = ""
    sections: tuple[str, ...] = ()
    section_tokens: tuple[int, ...] = ()
    schema: str = ""
    """The shape of the answer, as JSON."""
    priority: Priority = Priority.PLAYER


@dataclass(frozen=True, slots=True)
class Counsel:
    """What came of a Question."""

    code: Code = Code.NONE
    reason: str = ""
    is_outage: bool = False
    exchange: Exchange | None = None
    """None if the endpoint was not reached."""
    is_tight: bool = False
    """Little of the team's budget is left."""
    notice: str = ""
    """A warning for the owner, such as that half of the budget is spent."""
