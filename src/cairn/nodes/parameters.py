"""Shows the configuration as a node's ROS parameters."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from rcl_interfaces.msg import ParameterDescriptor
from rclpy.node import Node

from cairn.config.loading import flattened, load_config
from cairn.config.root import Config

FILE_PARAMETER = "config"


def declare_config(node: Node, adjustable: Callable[[str], bool] = lambda _: False) -> Config:
    """The file that `config` names, under any parameters that the node was started with.

    The node must have been made with `automatically_declare_parameters_from_overrides`.
    """
    given = {name: node.get_parameter(name).value for name in node.get_parameters_by_prefix("")}
    settings = {name: value for name, value in given.items() if "." in name}
    path = given.get(FILE_PARAMETER)
    config = load_config(Path(path) if path else None, settings)
    for name in settings:
        node.undeclare_parameter(name)
    node.declare_parameters(
        "",
        [
            (name, value, ParameterDescriptor(read_only=not adjustable(key), dynamic_typing=True))
            for key, setting in flattened(config.model_dump(mode="json"))
            for name, value in _as_parameters(key, setting)
        ],
        ignore_override=True,
    )
    return config


def _as_parameters(key: str, value: Any) -> Iterator[tuple[str, Any]]:
    """ROS has no lists of lists or mappings, so those are numbered; an empty list is unset."""
    if value and isinstance(value, list) and isinstance(value[0], dict | list):
        yield from flattened({str(index): each for index, each in enumerate(value)}, f"{key}.")
    else:
        yield key, None if value == [] else value
