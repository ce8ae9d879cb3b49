"""What is round the bot, as a grid, a point cloud and markers."""

from array import array
from collections.abc import Iterator
from typing import Any

import numpy as np
from geometry_msgs.msg import Pose, Vector3
from nav_msgs.msg import MapMetaData, OccupancyGrid
from sensor_msgs.msg import PointCloud2, PointField
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from cairn.game.collision import box_around
from cairn.game.game import Game, load_game
from cairn.game.geometry import Box
from cairn.nodes.views.frames import point_of
from cairn.world.atlas import Area
from cairn.world.percept import Entity, Percept
from cairn.world.threats import box_of, is_hostile
from cairn.world.vicinity import exposed_blocks, occupancy
from cairn.world.view import View

GRID_RADIUS = 48
BLOCKS_RADIUS, BLOCKS_REACH = 24, 16
ENTITIES_RADIUS = 48
_MOST_ENTITIES = 64
_POINT = np.dtype([("x", "<f4"), ("y", "<f4"), ("z", "<f4"), ("rgb", "<u4")])
_HOSTILE, _OWN, _THING = (0.9, 0.2, 0.2), (1.0, 1.0, 1.0), (0.9, 0.8, 0.3)
_BY_CATEGORY = {"player": (0.3, 0.6, 1.0), "passive": (0.4, 0.8, 0.4), "neutral": (1.0, 0.6, 0.2)}


def grid(header: Any, view: View) -> Any:
    x, y, z = view.percept.body.block
    area = Area.around(x, z, GRID_RADIUS)
    south_west = Pose(position=point_of((area.x, y, area.z + area.length)))
    info = MapMetaData(resolution=1.0, width=area.width, height=area.length, origin=south_west)
    info.map_load_time = header.stamp
    northwards = occupancy(view, area)[::-1]
    return OccupancyGrid(header=header, info=info, data=array("b", northwards.tobytes()))


def blocks(header: Any, view: View) -> Any:
    positions, colours = exposed_blocks(view, BLOCKS_RADIUS, BLOCKS_REACH)
    x, y, z = positions.T + 0.5
    points = np.empty(len(positions), _POINT)
    points["x"], points["y"], points["z"] = x, -z, y
    points["rgb"] = colours[:, :3] @ np.array([1 << 16, 1 << 8, 1])
    # By PCL's custom the colour's bytes are declared a float.
    fields = [
        PointField(name=name, offset=4 * index, datatype=PointField.FLOAT32, count=1)
        for index, name in enumerate(("x", "y", "z", "rgb"))
    ]
    return PointCloud2(
        header=header,
        height=1,
        width=len(points),
        fields=fields,
        point_step=_POINT.itemsize,
        row_step=points.nbytes,
        data=array("B", points.tobytes()),
        is_dense=True,
    )


def entities(header: Any, percept: Percept) -> Any:
    game, body = load_game(percept.realm.version), percept.body
    own = box_around(body.position, game.entities["player"].width, game.entities["player"].height)
    markers = [Marker(header=header, action=Marker.DELETEALL)]
    markers += _figure(header, body.entity_id, own, _OWN, percept.name)
    near = percept.entities.within(ENTITIES_RADIUS, body.position)
    for entity in [each for each in near if each.kind in game.entities][:_MOST_ENTITIES]:
        name = entity.label if entity.kind in ("player", "item") else entity.kind
        markers += _figure(header, entity.id, box_of(game, entity), _colour(game, entity), name)
    return MarkerArray(markers=markers)


def _colour(game: Game, entity: Entity) -> tuple[float, float, float]:
    if is_hostile(game, entity.kind):
        return _HOSTILE
    return _BY_CATEGORY.get(game.entities[entity.kind].category, _THING)


def _figure(
    header: Any, number: int, box: Box, colour: tuple[float, float, float], name: str
) -> Iterator[Any]:
    west, bottom, north, east, top, south = box
    x, z = (west + east) / 2, (north + south) / 2
    red, green, blue = colour
    common = {"header": header, "id": number, "color": ColorRGBA(r=red, g=green, b=blue, a=1.0)}
    # RViz refuses a size of 0, which some entities have.
    width, height = max(east - west, 0.1), max(top - bottom, 0.1)
    middle = Pose(position=point_of((x, (bottom + top) / 2, z)))
    size = Vector3(x=width, y=width, z=height)
    yield Marker(ns="bodies", type=Marker.CUBE, pose=middle, scale=size, **common)
    if name:
        above, letters = Pose(position=point_of((x, top + 0.4, z))), Vector3(z=0.4)
        kind = Marker.TEXT_VIEW_FACING
        yield Marker(ns="names", type=kind, pose=above, scale=letters, text=name, **common)
