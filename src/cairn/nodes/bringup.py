"""The one list of nodes that `cairn run` and the launch file both start."""

from collections.abc import Mapping
from typing import NamedTuple


class NodeSpec(NamedTuple):
    name: str
    lifecycle: bool = False
    optional: bool = False
    """The run goes on if it cannot be restarted."""

    @property
    def module(self) -> str:
        return f"cairn.nodes.{self.name}_node"


NODES = (
    NodeSpec("perception"),
    NodeSpec("safety", lifecycle=True),
    NodeSpec("skills"),
    NodeSpec("planner"),
    NodeSpec("executive"),
)

RECORDER = NodeSpec("recorder", optional=True)
RECORD_PARAMETER = "record"
"""The folder of the bag. Given that, perception waits for the recorder before it joins."""


def nodes_for(parameters: Mapping[str, str]) -> tuple[NodeSpec, ...]:
    return (*NODES, RECORDER) if RECORD_PARAMETER in parameters else NODES


SENT_AWAY_STATUS = 3
"""Perception's exit status when the bot may not or cannot rejoin. After a logout it is 0."""

WITH_PARENT = ("setpriv", "--pdeathsig", "TERM")
"""Before a command, this ends it when its parent ends, however that comes about."""

ENVIRONMENT = {
    "PYTHONUNBUFFERED": "1",
    # Nothing here multiplies large matrices, and their thread pool slows each node's start.
    "OPENBLAS_NUM_THREADS": "1",
    # Threads reuse each other's freed memory, and large buffers go back to the system.
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_THRESHOLD_": "131072",
    # A search touches little of its memory, but would be given it 2 MB at a time.
    "NUMPY_MADVISE_HUGEPAGE": "0",
}
