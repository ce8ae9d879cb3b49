"""Topics, services and actions under the bot's namespace, and how they are delivered."""

from rclpy.qos import DurabilityPolicy, QoSProfile

PERCEPT = "percept"
COMMAND_REQUEST = "cmd_request"
COMMAND = "cmd"
SAFETY_STATUS = "safety/status"
STATUS = "status"
SNAPSHOT = "snapshot"
PLAN = "plan"
MISSION = "mission"
EXCHANGE = "model/exchange"
SPEECH = "speech"
PROTECTION = "protection"
EMERGENCY_STOP = "emergency_stop"
RECORDING = "recording"
EVENTS = "events"
JOURNEY = "journey"
SAFETY_JOURNAL = "safety/journal"

# Under a team's namespace, beside its own status, mission, plan and model/exchange.
TEAM_STATE = "team_state"
BOARD = "board"
ASK = "model/ask"
CLOCK = "clock"

THE_TEAM = "the team"
"""The name in a team's status, which no player can have."""

# A reliable topic still drops what overflows its queue, and a gap costs a mirror its map.
EVERY_TICK = QoSProfile(depth=200)
RECENT = QoSProfile(depth=10)
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
HISTORY = QoSProfile(depth=200, durability=DurabilityPolicy.TRANSIENT_LOCAL)
"""A late listener is told the recent past too."""


def in_team(team: str, name: str) -> str:
    return f"/{team}/{name}"
