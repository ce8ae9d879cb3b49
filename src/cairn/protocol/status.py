"""The status ping, and the choice of version that follows from it."""

import json
import time
from contextlib import closing
from dataclasses import dataclass

from cairn.codec.packets import load_codec
from cairn.codec.primitives import signed
from cairn.codec.text import one_line
from cairn.codec.versions import (
    DEFAULT_VERSION,
    VERSIONS,
    Version,
    version_named,
    version_of_protocol,
)
from cairn.protocol.account import Account
from cairn.protocol.address import Address
from cairn.protocol.faults import PACKET_FAULTS
from cairn.protocol.wire import Wire, WireError
from cairn.vocabulary.codes import InputError


@dataclass(frozen=True, slots=True)
class Status:
    version_name: str
    """In the server's words, such as "Paper 1.21.4"."""
    protocol: int
    seconds: float
    """How long the answer took."""


def ping(address: Address, asking_in: str = DEFAULT_VERSION) -> Status:
    # A proxy that speaks many versions answers with the one that it was asked in.
    version = version_named(asking_in)
    started = time.monotonic()
    try:
        wire = Wire(address, version.protocol, Account(""))
    except WireError as error:
        raise InputError(
            f"Cannot reach {address} ({error}): check that the server is running on that port."
        ) from None
    try:
        with closing(wire):
            wire.ask_status()
            payload = wire.read()
        seconds = time.monotonic() - started
        packet = load_codec(version.name).decode("status", "toClient", payload)
        answer = json.loads(packet.fields["response"])
        return Status(
            one_line(str(answer["version"]["name"])),
            signed(int(answer["version"]["protocol"]), 32),
            seconds,
        )
    except (WireError, *PACKET_FAULTS):
        raise InputError(
            f"{address} gave no Minecraft Java Edition status: check the port, wait until the "
            "server has started, or name its version with --version if it hides its status."
        ) from None


def choose_version(address: Address, wanted: str) -> Version:
    if wanted != "auto":
        return version_named(wanted)
    status = ping(address)
    version = version_of_protocol(status.protocol)
    if version is None:
        oldest, *_, newest = VERSIONS
        raise InputError(
            f"{address} runs {status.version_name} (protocol {status.protocol}) and Cairn speaks "
            f"{oldest.name} to {newest.name}: add ViaVersion with ViaBackwards to the server, or "
            f"open the world from a {newest.name} installation in the launcher."
        )
    return version
