"""In a container or under WSL, localhost is not the computer that runs the game and the model."""

import platform
from pathlib import Path

_CONTAINER_MARKS = (".dockerenv", "run/.containerenv")

_FROM_A_CONTAINER = (
    "Cairn is in a container, where localhost is the container itself. For the game and the "
    "model on your computer, give --server host.docker.internal:PORT and "
    "--endpoint http://host.docker.internal:11434/v1. `--server lan` hears nothing in here: give "
    "the port that the game shows. On Linux, both must listen on more than 127.0.0.1 (for Ollama, "
    "set OLLAMA_HOST to the address of Docker's bridge)."
)
_FROM_WSL = (
    "Cairn is under WSL, where localhost is not Windows. For the game and the model there, set "
    "networkingMode=mirrored under [wsl2] in .wslconfig and run `wsl --shutdown`; then localhost "
    "works. Or give --server and --endpoint the address that `ip route show default` prints, set "
    "OLLAMA_HOST to it, and let both through the Windows firewall."
)


def way_to_the_host(root: Path = Path("/")) -> str:
    """Empty on a computer of its own."""
    # First, because Docker on Windows runs on WSL's kernel.
    if any((root / mark).exists() for mark in _CONTAINER_MARKS):
        return _FROM_A_CONTAINER
    return _FROM_WSL if "microsoft" in platform.release().lower() else ""
