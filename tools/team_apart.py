"""Two bots on two machines finish a task: python -m tools.team_apart [--peers], as root

The machines are two new network namespaces, joined by a veth pair to each other and to nothing
else. The first has the simulator, the coordinator and Ada; the second has Bob.
"""

import argparse
import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from tempfile import TemporaryDirectory
from threading import Thread

from cairn.config.sim import SimConfig
from cairn.sim.simulator import Simulator
from tools.rig import CAIRN

_HERE, _THERE = "10.77.0.1", "10.77.0.2"
_SERVER = _HERE, 25565
_GOAL, _LOGS = "gather 8 oak logs", 8
_SECONDS = 170


def _ip(words: str) -> None:
    subprocess.run(["ip", *words.split()], check=True)


@contextmanager
def _two_machines() -> Iterator[tuple[str, str]]:
    here, there = f"cairn{os.getpid()}a", f"cairn{os.getpid()}b"
    with ExitStack() as stack:
        for name in (here, there):
            _ip(f"netns add {name}")
            stack.callback(_ip, f"netns delete {name}")
        _ip(f"-n {here} link add wire type veth peer name wire netns {there}")
        for name, address in ((here, _HERE), (there, _THERE)):
            _ip(f"-n {name} address add {address}/24 dev wire")
            _ip(f"-n {name} link set wire up")
            _ip(f"-n {name} link set lo up")
        yield here, there


def _forward(listener: socket.socket, port: int) -> None:
    """The simulator listens on loopback alone."""

    def pump(source: socket.socket, sink: socket.socket) -> None:
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError):
            while data := source.recv(1 << 16):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    while True:
        ends = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
        for way in (ends, ends[::-1]):
            Thread(target=pump, args=way, daemon=True).start()


def _play(there: str, by_peers: bool) -> bool:
    """In the first namespace."""
    with ExitStack() as stack:
        server = stack.enter_context(Simulator(SimConfig(world="flat", spawning=False)))
        for x in (-8, -5, 5, 8):
            server.command(f"fill {x} -60 3 {x} -57 3 oak_log")
            server.command(f"setblock {x} -56 3 oak_leaves")
        listener = socket.create_server(_SERVER)
        Thread(target=_forward, args=(listener, server.port), daemon=True).start()

        def start(*command: str, own: str, peer: str) -> subprocess.Popen[bytes]:
            options = "--server", _HERE, "--network", f"{own},{peer}" if by_peers else own
            home = {"HOME": stack.enter_context(TemporaryDirectory())}
            process = subprocess.Popen([*command, *options], env=os.environ | home)
            stack.callback(process.wait)
            stack.callback(process.terminate)
            return process

        bob = "ip", "netns", "exec", there, *CAIRN, "run", "--team", "cairn", "--name", "Bob"
        start(*bob, own=_THERE, peer=_HERE)
        ada = *CAIRN, "team", _GOAL, "--bots", "1", "--name", "Ada", "--expect", "Bob", "--json"
        status = start(*ada, own=_HERE, peer=_THERE).wait(_SECONDS)
        logs = {name: server.inventory_of(name)["oak_log"] for name in ("Ada", "Bob")}
    print(f"Exit status {status}. Oak logs, by the server: {logs}.")
    return status == 0 and all(logs.values()) and sum(logs.values()) >= _LOGS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", action="store_true", help="name the peer; use no multicast")
    parser.add_argument("--there", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.there:
        sys.exit(not _play(given.there, given.peers))
    with _two_machines() as (here, there):
        again = sys.executable, "-m", "tools.team_apart", *sys.argv[1:], "--there", there
        sys.exit(subprocess.run(["ip", "netns", "exec", here, *again], check=False).returncode)


if __name__ == "__main__":
    main()
