"""Has `cairn team` build a design, and kills one bot's processes and the coordinator's meanwhile.

python -m tools.building_killed FILE [--bots N] [--kill SECONDS] [--restart SECONDS]
"""

import json
import math
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from cairn.game.game import load_game
from cairn.schematics.blueprint import draw_up
from cairn.schematics.library import find_design
from cairn.vocabulary.missions import MissionResult
from tools.building import VERSION, Run, arguments, judge, stock_chests, supplies

_SPAWN, _ANCHOR = (0, -60, 0), (4, -60, -12)
_POLL_SECONDS = 0.1


class KilledRun(Run):
    """Its seconds count from the first block."""

    def play(self) -> MissionResult:
        options, server = self.options, self.server
        self.name, self.anchor = options.file, tuple(options.at or _ANCHOR)
        design = find_design(self.config.building, options.file)
        items = supplies(draw_up(load_game(VERSION), design.schematic), options.bots, options.spare)
        self.listen()
        settings = {
            "memory": {"usable_chests": stock_chests(server, items, _SPAWN)},
            "link": {"view_distance": 4},
            "team": {"login_spacing": 0},
        }
        x, y, z = self.anchor
        goal = f"!{self.call.model_copy(update={'x': x, 'y': y, 'z': z})}"
        with tempfile.TemporaryDirectory() as home:
            (file := Path(home) / "config.yaml").write_text(json.dumps(settings))
            command = [sys.executable, "-m", "cairn.cli", "team", goal, "--name", "Bot", "--json"]
            command += ["--bots", str(options.bots), "--config", str(file)]
            command += ["--server", f"127.0.0.1:{server.port}", "--timeout", str(options.timeout)]
            # With a home of its own, it leaves no memory and no graph behind.
            environment = os.environ | {"HOME": home}
            with (Path(home) / "output").open("w+") as output:
                with subprocess.Popen(command, stdout=output, env=environment) as team:
                    try:
                        self._harass(team)
                    finally:
                        team.terminate()
                output.seek(0)
                *said, last = output.read().splitlines()
        self.events += said if options.verbose else []
        summary = json.loads(last)
        return MissionResult(summary["ok"], reason=summary["reason"])

    def _harass(self, team: subprocess.Popen[bytes]) -> None:
        while team.poll() is None:
            time.sleep(_POLL_SECONDS)
            if not self.placed:
                self.began = self.server.tick
            elif self.is_due("kill"):
                self._kill(team, f"/bot{self.options.bots} ")
            elif self.is_due("restart"):
                self._kill(team, "coordinator")

    def _kill(self, team: subprocess.Popen[bytes], mark: str) -> None:
        for node in psutil.Process(team.pid).children():
            with suppress(psutil.NoSuchProcess):
                words = node.cmdline()
                if mark in " ".join(words):
                    node.kill()
                    self.events.append(f"  killed {words[words.index('-m') + 1]}")


if __name__ == "__main__":
    asked = arguments(__doc__)
    if math.isinf(asked.kill) and math.isinf(asked.restart):
        sys.exit("Give --kill, --restart or both.")
    sys.exit(judge(asked, KilledRun))
