"""The reference page of topics, services and actions."""

from cairn.nodes import names
from cairn.vocabulary.skills import SKILLS

_PREAMBLE = """\
# ROS interfaces

This page is generated. Each type links to its definition, which explains every field.
[ROS 2](ros.md) has the standard topics and examples of use.
"""

_OF_A_BOT = {
    names.MISSION: ("action/Mission", "A [goal](goals.md) in words, or a `!command`."),
    names.STATUS: ("Status", "Goal, step, progress, vitals and inventory, four times a second."),
    names.EVENTS: ("Event", "Goals, plans, the guard's verdicts, and each skill's start and end."),
    names.PLAN: ("srv/Plan", "Words to skill calls. It runs nothing."),
    names.EXCHANGE: ("Exchange", "Each call of the model, and its cost."),
    names.PERCEPT: ("Percept", "The world, each tick."),
    names.SNAPSHOT: ("srv/Snapshot", "The whole map, in pages."),
    names.COMMAND_REQUEST: ("CommandRequest", "What a skill asks for."),
    names.COMMAND: ("Command", "What safety lets through."),
    names.JOURNEY: ("Journey", "The route that a skill is following."),
    names.SPEECH: ("Speech", "A line for the bot to say in chat."),
    names.PROTECTION: ("Protection", "The areas that owners have protected."),
    names.SAFETY_STATUS: (
        "SafetyStatus",
        "Whether safety is active, its reflex and its last veto.",
    ),
    names.SAFETY_JOURNAL: ("SafetyJournal", "What safety was given and when, for an exact replay."),
    names.EMERGENCY_STOP: ("std_srvs/srv/SetBool", "True stops the body until false releases it."),
    names.RECORDING: ("std_msgs/msg/String", "The bag's folder, once the recorder is ready."),
}
_OF_A_TEAM = {
    names.MISSION: ("action/Mission", "A goal for the whole team."),
    names.STATUS: ("Status", "The team's goal, its progress, and what all the bots carry."),
    names.TEAM_STATE: ("TeamState", "The task graph, its blockers and each bot's timeline."),
    names.BOARD: ("Bulletin", "Each bot's claims and discoveries."),
    names.PLAN: ("srv/Plan", "Words to tasks. It runs nothing."),
    names.ASK: ("srv/Ask", "The one queue for the model."),
    names.EXCHANGE: ("Exchange", "Each call of the model, and its cost."),
    names.CLOCK: ("rosgraph_msgs/msg/Clock", "The team's game time."),
}
DESCRIBED = {*_OF_A_BOT, *_OF_A_TEAM}


def interface_page() -> str:
    actions = {
        name: (f"action/{skill.__name__}", f"[The skill](skills.md#{name}).")
        for name, skill in SKILLS.items()
    }
    sections = (
        ("Under a bot's namespace", _OF_A_BOT),
        ("Its skills", actions),
        ("Under a [team](teams.md)'s namespace", _OF_A_TEAM),
    )
    lines = [_PREAMBLE]
    for title, rows in sections:
        lines += [f"## {title}", "", "| Name | Type | What |", "|---|---|---|"]
        lines += [f"| `{name}` | {_link(kind)} | {what} |" for name, (kind, what) in rows.items()]
        lines.append("")
    return "\n".join(lines)


def _link(kind: str) -> str:
    match kind.split("/"):
        case [name]:
            return f"[`cairn/msg/{name}`](../msg/{name}.msg)"
        case [folder, _]:
            return f"[`cairn/{kind}`](../msg/{kind}.{folder})"
    return f"`{kind}`"
