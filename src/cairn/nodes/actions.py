"""The vocabulary as ROS actions, and a server for any action whose work a core does."""

from collections.abc import Callable
from typing import Any, Protocol

from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node

import cairn.action as action
from cairn.nodes.lanes import Awaited
from cairn.nodes.wire import carrier_of, from_message, to_message
from cairn.vocabulary.calls import make_skill
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.outcome import Checkpoint, Outcome
from cairn.vocabulary.skills import Skill

# A restarted executive reads results late. ROS's 15 minutes would make every status message longer.
_RESULT_SECONDS = 60


def action_type(skill: type[Skill]) -> Any:
    return getattr(action, skill.__name__)


def goal_message(skill: Skill, resume: Checkpoint) -> Any:
    fields = {name: carrier_of(k).pack(getattr(skill, name)) for name, k in skill.kinds().items()}
    return action_type(type(skill)).Goal(**fields, resume=to_message(resume))


def read_goal(kind: type[Skill], message: Any) -> tuple[Skill, Checkpoint]:
    arguments = {
        name: carrier_of(k).unpack(getattr(message, name)) for name, k in kind.kinds().items()
    }
    resume = from_message(Checkpoint, message.resume)
    if not resume.is_well_formed():
        raise InputError("The resume must be empty, or the state from an earlier result.")
    return make_skill(kind.name(), arguments), resume


class Result(Protocol):
    @property
    def ok(self) -> bool: ...
    @property
    def code(self) -> Code: ...


class ServedGoal:
    """One accepted goal. Whoever works on it sets `on_cancel` and in the end calls `finish`."""

    def __init__(self, node: Node, handle: ServerGoalHandle, kind: Any) -> None:
        self.request = handle.request
        self.id = bytes(handle.goal_id.uuid)
        self.on_cancel: Callable[[], None] = lambda: None
        self.ended = Awaited(node)
        self._handle = handle
        self._kind = kind

    def report(self, feedback: object) -> None:
        self._handle.publish_feedback(to_message(feedback, self._kind.Feedback))

    def finish(self, result: Result) -> None:
        """Only the first result counts."""
        if not self.ended.done():
            self.ended.set_result(result)


def serve(node: Node, kind: Any, name: str, begin: Callable[[ServedGoal], None]) -> ActionServer:
    """Every goal is accepted, so that a refusal can carry its code and reason in the result."""
    goals: dict[bytes, ServedGoal] = {}

    async def execute(handle: ServerGoalHandle) -> Any:
        goal = ServedGoal(node, handle, kind)
        goals[goal.id] = goal
        begin(goal)
        if handle.is_cancel_requested and not goal.ended.done():
            goal.on_cancel()
        result: Result = await goal.ended
        del goals[goal.id]
        if result.ok:
            handle.succeed()
        elif handle.is_cancel_requested:
            handle.canceled()
        else:
            handle.abort()
        return to_message(result, kind.Result)

    def cancel(handle: ServerGoalHandle) -> CancelResponse:
        goal = goals.get(bytes(handle.goal_id.uuid))
        if goal is not None and not goal.ended.done():
            goal.on_cancel()
        return CancelResponse.ACCEPT

    return ActionServer(
        node,
        kind,
        name,
        execute,
        callback_group=ReentrantCallbackGroup(),
        cancel_callback=cancel,
        result_timeout=_RESULT_SECONDS,
    )


def serve_skill(
    node: Node, kind: type[Skill], begin: Callable[[ServedGoal, Skill, Checkpoint], None]
) -> None:
    """A goal that is no valid call is refused, and never begun."""

    def admit(goal: ServedGoal) -> None:
        try:
            skill, resume = read_goal(kind, goal.request)
        except InputError as error:
            goal.finish(Outcome(False, Code.BAD_INPUT, str(error)))
        else:
            begin(goal, skill, resume)

    serve(node, action_type(kind), kind.name(), admit)
