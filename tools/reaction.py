"""Times the reflexes across processes, on a quiet machine: python -m tools.reaction [TRIALS]

The bot stands digging, in real time, and so sends no keys and no turn until it evades. Both ends
of that time are taken at the simulator's socket. Each threat is held back for a random part of a
tick, so that it meets the bot's own tick at every phase.
"""

import argparse
import random
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from signal import SIGCONT, SIGSTOP
from typing import Any
from unittest.mock import patch

import numpy as np
from rclpy.action import ActionClient

from cairn import action, msg
from cairn.bench.scenarios.stage import wait_for
from cairn.cli.survival import AcrossProcesses
from cairn.codec.packets import Packet
from cairn.config.loading import load_config, overridden
from cairn.game.geometry import TICK_SECONDS
from cairn.nodes import names
from cairn.sim.net.channel import Channel
from cairn.sim.simulator import Simulator
from cairn.world.command import HandAction

SETTINGS = {
    "sim.world": "flat",
    "sim.difficulty": "normal",
    "sim.spawning": False,
    "companion.upkeep": False,
}
SET_UP = ("give Cairn wooden_pickaxe", "effect give Cairn mining_fatigue infinite 1")
RESET = (
    "kill @e[type=!player]",
    "fill -6 -60 -6 6 -60 6 air",
    "setblock 2 -60 0 stone",
    "effect give Cairn instant_health 1 5",
    "effect give Cairn saturation 1 5",
    "tp Cairn 0.5 -60 0.5",
)
THREATS = ("setblock -1 -60 0 lava", "summon creeper -1.5 -60 0.5", "summon zombie -1.5 -60 0.5")
EVASIONS = ("player_input", "look", "position_look")
MOMENTS = ("evading packet", "cancellation sent", "action ended")


class Stopwatch:
    """Seconds from the threat's packet to the first of each of `MOMENTS`."""

    is_armed = False
    started: float | None = None
    laps: dict[str, float]

    def lap(self, moment: str) -> None:
        if self.started is not None:
            self.laps.setdefault(moment, time.monotonic() - self.started)

    def reset(self) -> None:
        self.started, self.laps = None, {}


watch = Stopwatch()


class TimedChannel(Channel):
    def end_beat(self, number: int) -> None:
        if watch.is_armed:
            time.sleep(random.uniform(0, TICK_SECONDS))
            watch.is_armed, watch.started = False, time.monotonic()
        super().end_beat(number)

    def _take_lockstep(self, packet: Packet) -> bool:
        """It sees each packet as that is read from the socket."""
        if packet.name in EVASIONS:
            watch.lap("evading packet")
        return super()._take_lockstep(packet)


class Rig:
    def __init__(self, server: Simulator, stack: AcrossProcesses) -> None:
        self.server, self.stack, node = server, stack, stack.bot.node
        self.is_digging, self.reflex, self.preempted_tick = False, "", 0
        self.collect = ActionClient(node, action.Collect, "collect")
        node.create_subscription(msg.Command, names.COMMAND, self.on_command, names.RECENT)
        node.create_subscription(
            msg.SafetyStatus, names.SAFETY_STATUS, self.on_safety, names.LATCHED
        )
        self.until("the bot", lambda: stack.is_ready() and self.collect.server_is_ready())
        for line in SET_UP:
            server.command(line)

    def on_command(self, command: Any) -> None:
        self.is_digging = any(hands.action == HandAction.DIG for hands in command.hands)

    def on_safety(self, status: Any) -> None:
        if status.preempted_tick != self.preempted_tick:
            watch.lap("cancellation sent")
        self.reflex, self.preempted_tick = status.reflex, status.preempted_tick

    def until(self, what: str, done: Callable[[], object]) -> None:
        """The supervisor is left idle, or it would replace the node that is frozen."""
        wait_for(what, lambda: bool(done()), lambda: self.stack.bot.spin(0.01))

    def idle(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self.until("time to pass", lambda: time.monotonic() > end)

    @contextmanager
    def frozen(self, name: str) -> Iterator[None]:
        """Stops the process of the node so named, if there is one."""
        processes = [
            it for node, it in self.stack.supervisor.processes.items() if node.name == name
        ]
        for process in processes:
            process.send_signal(SIGSTOP)
        try:
            yield
        finally:
            for process in processes:
                process.send_signal(SIGCONT)

    def trial(self, threat: str, frozen: str) -> dict[str, float]:
        watch.reset()
        self.server.call(lambda _: [self.server.command(line) for line in RESET])
        self.idle(0.3)
        self.until("calm", lambda: not self.reflex)
        sent = self.collect.send_goal_async(action.Collect.Goal(block="stone", count=1))
        self.until("the goal's acceptance", sent.done)
        ended = sent.result().get_result_async()
        ended.add_done_callback(lambda _: watch.lap("action ended"))
        self.until("the bot to dig", lambda: self.is_digging)
        self.idle(0.6)
        with self.frozen(frozen):
            self.idle(random.uniform(0, 0.3))
            self.server.call(lambda _: self.threaten(threat))
            self.idle(0.4)
            laps = dict(watch.laps)
        self.until("the action to end", ended.done)
        return laps

    def threaten(self, threat: str) -> None:
        self.server.command(threat)
        watch.is_armed = True


def report(rig: Rig, title: str, trials: int, frozen: str = "") -> None:
    """A moment that has not come after 400 ms counts as infinite."""
    laps = [rig.trial(THREATS[number % len(THREATS)], frozen) for number in range(trials)]
    print(f"{title}, {trials} threats:")
    for moment in MOMENTS[: 2 if frozen else 3]:
        times = np.array([each.get(moment, np.inf) for each in laps]) * 1000
        p50, p99 = np.percentile(times, (50, 99), method="higher")
        print(f"  {moment}: p50 {p50:.0f} ms, p99 {p99:.0f} ms, slowest {times.max():.0f} ms")


def main(trials: int) -> None:
    config = load_config(None, SETTINGS)
    with ExitStack() as stack:
        stack.enter_context(patch("cairn.sim.net.server.Channel", TimedChannel))
        server = stack.enter_context(Simulator(config.sim))
        config = overridden(config, {"link.server": f"127.0.0.1:{server.port}"})
        rig = Rig(server, AcrossProcesses(config, stack))
        report(rig, "All running", trials)
        with rig.frozen("planner"):
            rig.stack.submit("think about life")
            report(rig, "Planner hung", trials)
        report(rig, "Skills frozen", trials, "skills")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="?", type=int, default=100, help="in each of three states")
    main(parser.parse_args().trials)
