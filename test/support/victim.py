"""A bot under caps on memory and CPU time. It joins each port that it is told, and reports."""

import json
import re
import resource
import sys
import time
from pathlib import Path

from cairn.body.perception import Perception
from cairn.config.root import Config
from cairn.protocol import dialogue, wire
from cairn.vocabulary.codes import InputError
from cairn.world.command import Command, Move
from cairn.world.mirror import Mirror, Snapshots

MEGABYTES = 500
CPU_SECONDS = 60
DONE = "That is all."


def megabytes(key):
    return int(re.search(rf"{key}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) >> 10


def play(perception, ticks, stall, report):
    """It runs for `ticks` from its arrival; if they are -1, it stays until the server is done."""
    mirror, snapshots = Mirror(), Snapshots(perception.snapshot)
    arrived = False
    while ticks and not perception.ended:
        began = time.thread_time()
        mirror.receive(percept := perception.sense())
        while request := mirror.wanted():
            mirror.restore(request, snapshots.answer(request, percept))
        perception.act(Command(percept.session, percept.tick, move=Move(ticks > 0, jump=True)))
        report["tick_ms"] = max(report["tick_ms"], round(1000 * (time.thread_time() - began)))
        arrived |= percept.in_world
        ticks = 0 if any(line.text == DONE for line in percept.chat) else ticks - arrived
        if percept.in_world:
            time.sleep(stall)
            stall = 0
        report.update(
            in_world=percept.in_world,
            entities=len(percept.entities.ids),
            players=len(percept.players),
            chunks=len(mirror.view.map.columns) + percept.chunks_pending,
            chat=max(report.get("chat", 0), sum(len(line.text) for line in percept.chat)),
        )


def visit(port, ticks, patience, version, stall):
    wire.CONNECT_SECONDS = dialogue.LOGIN_SECONDS = patience
    link = {"server": f"127.0.0.1:{port}", "version": version, "silence_seconds": max(2, patience)}
    perception, report = Perception(Config(link=link)), {"tick_ms": 0}
    Path("/proc/self/clear_refs").write_text("5")
    try:
        perception.connect()
    except InputError as refusal:
        report["ended"] = str(refusal)
    else:
        play(perception, ticks, stall, report)
        report["ended"] = perception.ended or ""
        perception.logout("The visit is over.")
    return report | {"peak_mb": megabytes("VmHWM")}


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES << 20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS,) * 2)
    for line in sys.stdin:
        print(json.dumps(visit(*json.loads(line))), flush=True)
