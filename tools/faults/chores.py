"""The work that the faults interrupt. Any step that is lost or done twice changes its outcome."""

import json
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from cairn.sim.simulator import Simulator

NAME = "Cairn"
GOALS = ("see to the usual chores", "!deposit coal 1")
"""The model plans the first, in two rounds, while the second waits in the queue."""
THINKING_SECONDS = 1.0

_CHEST = "-3 -60 -3"
_ORES = [f"{x} -60 {z}" for x in (4, 8) for z in (-4, 0, 4)]
_PROTECTED_ORE = "2 -60 0"
_FIRST_ROUND = [
    {"skill": "collect", "block": "coal_ore", "count": 3},
    {"skill": "craft", "item": "torch", "count": 4},
]
_SECOND_ROUND = [
    {"skill": "deposit", "item": "torch", "count": 3},
    {"skill": "goto", "x": 0, "y": -60, "z": 0},
]
ORDERS = (
    f"!protect shrine {_PROTECTED_ORE} {_PROTECTED_ORE}",
    "!setplace well 1 -60 5",
    "!addRule collect any diamond ore you see",
    "!remember the well is deep",
)


def lay_out(server: Simulator) -> None:
    for line in (
        *(f"setblock {each} coal_ore" for each in (*_ORES, _PROTECTED_ORE)),
        f"setblock {_CHEST} air",
        f"setblock {_CHEST} chest",
        "kill @e[type=item]",
        f"clear {NAME}",
        f"give {NAME} diamond_pickaxe",
        f"give {NAME} stick",
        f"effect give {NAME} saturation 1 20",
    ):
        server.command(line)


def complaints(server: Simulator) -> Iterator[str]:
    """By the server's word, once both goals have ended."""

    def stands(block: str) -> bool:
        return "passed" in server.command(f"execute if block {block} coal_ore")

    def stored(item: str) -> int:
        reply = server.command(f"execute if items block {_CHEST} container.* {item}")
        return int(reply.rpartition(" ")[2]) if "passed" in reply else 0

    found = {
        "ores dug": (sum(not stands(each) for each in _ORES), 3),
        "protected ore stands": (stands(_PROTECTED_ORE), True),
        "carried": (server.inventory_of(NAME), Counter(diamond_pickaxe=1, coal=1, torch=1)),
        "coal and torches stored": ((stored("coal"), stored("torch")), (1, 3)),
    }
    yield from (f"{what}: {was}, not {due}" for what, (was, due) in found.items() if was != due)


class _Model(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        is_first = b"Done so far" not in self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(THINKING_SECONDS)
        plan = {"steps": _FIRST_ROUND if is_first else _SECOND_ROUND, "more": is_first}
        choice = {"index": 0, "message": {"role": "assistant", "content": json.dumps(plan)}}
        usage = {"prompt_tokens": 500, "completion_tokens": 50}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice], "usage": usage}).encode())

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def scripted_model() -> Iterator[int]:
    """Gives its port on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Model) as server:
        Thread(target=server.serve_forever, args=(0.2,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
