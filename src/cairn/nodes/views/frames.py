"""The bot's pose and route as REP 103 has them: x is east, y is north and z is up."""

import math
from collections.abc import Sequence
from typing import Any

from geometry_msgs.msg import Point, Pose, PoseStamped, Quaternion, TransformStamped, Vector3
from nav_msgs.msg import Odometry, Path

from cairn.game.geometry import TICKS_PER_SECOND, wrap_degrees
from cairn.world.control import Journey
from cairn.world.percept import Percept

WORLD_FRAME = "map"


def point_of(position: Sequence[float]) -> Any:
    x, y, z = position
    return Point(x=float(x), y=float(-z), z=float(y))


def _heading_of(yaw: float) -> float:
    """The game's yaw turns clockwise from south; a heading turns anticlockwise from east."""
    return math.radians(wrap_degrees(-90 - yaw))


def _pose(position: Sequence[float], heading: float) -> Any:
    turn = Quaternion(z=math.sin(heading / 2), w=math.cos(heading / 2))
    return Pose(position=point_of(position), orientation=turn)


def odometry(header: Any, body_frame: str, before: Percept, percept: Percept) -> Any:
    """The speed is the last tick's movement. The body's own velocity has friction taken off."""
    body, last = percept.body, before.body
    heading = _heading_of(body.yaw)
    message = Odometry(header=header, child_frame_id=body_frame)
    message.pose.pose = _pose(body.position, heading)
    expected = before.session, before.tick + 1, before.in_world, last.teleports
    if expected == (percept.session, percept.tick, percept.in_world, body.teleports):
        pairs = zip(body.position, last.position, strict=True)
        speed = point_of([(now - then) * TICKS_PER_SECOND for now, then in pairs])
        cos, sin = math.cos(heading), math.sin(heading)
        twist = message.twist.twist
        twist.linear = Vector3(
            x=cos * speed.x + sin * speed.y, y=cos * speed.y - sin * speed.x, z=speed.z
        )
        twist.angular.z = math.radians(wrap_degrees(last.yaw - body.yaw)) * TICKS_PER_SECOND
    return message


def transform_of(odometry: Any) -> Any:
    pose = odometry.pose.pose
    message = TransformStamped(header=odometry.header, child_frame_id=odometry.child_frame_id)
    message.transform.translation = Vector3(x=pose.position.x, y=pose.position.y, z=pose.position.z)
    message.transform.rotation = pose.orientation
    return message


def path(header: Any, journey: Journey) -> Any:
    """Each pose faces the next."""
    points = [journey.points[at : at + 3] for at in range(0, len(journey.points), 3)]
    poses, heading = [], 0.0
    for here, onward in zip(points, points[1:] + points[-1:], strict=True):
        east, north = onward[0] - here[0], here[2] - onward[2]
        heading = math.atan2(north, east) if east or north else heading
        poses.append(PoseStamped(header=header, pose=_pose(here, heading)))
    return Path(header=header, poses=poses)
