"""Keeps ROS on this machine, where by default it would listen to the whole network."""

import os
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address
from pathlib import Path

from cairn.vocabulary.codes import InputError

PROFILE_VARIABLE = "CAIRN_DDS_PROFILE"
"""Names a Fast DDS profile to use instead. It is the only way off this machine."""

_LOOPBACK_PROFILE = Path(__file__).with_name("loopback.xml")
_DISCOVERY_GROUP = "239.255.0.1"


def confine_to_loopback() -> None:
    """Call it before `rclpy.init`. Child processes inherit it."""
    os.environ.pop("ROS_LOCALHOST_ONLY", None)
    os.environ.pop("ROS_DISCOVERY_SERVER", None)
    os.environ.pop("ROS_STATIC_PEERS", None)
    os.environ.update(
        RMW_IMPLEMENTATION="rmw_fastrtps_cpp",
        FASTRTPS_DEFAULT_PROFILES_FILE=os.environ.get(PROFILE_VARIABLE) or str(_LOOPBACK_PROFILE),
        # The range LOCALHOST would replace the profile with sockets on every interface.
        ROS_AUTOMATIC_DISCOVERY_RANGE="SYSTEM_DEFAULT",
    )


@contextmanager
def opened(addresses: str, folder: Path) -> Iterator[None]:
    """Nodes that start meanwhile also listen on the first of ADDRESS[,PEER...]."""
    own, *peers = map(_private_address, addresses.split(","))
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind((own, 0))
    except OSError:
        raise InputError(
            f"--network begins with this machine's address, and {own} is not."
        ) from None
    (profile := folder / "network.xml").write_text(profile_for(own, peers))
    before = os.environ.get(PROFILE_VARIABLE, "")
    os.environ[PROFILE_VARIABLE] = str(profile)
    try:
        yield
    finally:
        os.environ[PROFILE_VARIABLE] = before


def profile_for(own: str, peers: list[str]) -> str:
    """The loopback profile with one more interface. Without peers, they are found by multicast."""
    group = f"<metatrafficMulticastLocatorList>{_locators(_DISCOVERY_GROUP)}"
    group += "</metatrafficMulticastLocatorList>"
    additions = {
        "</interfaceWhiteList>": f"<address>{own}</address>",
        "</metatrafficUnicastLocatorList>": _locators(own),
        "</initialPeersList>": _locators(*peers or [_DISCOVERY_GROUP]),
        "</builtin>": "" if peers else group,
    }
    # Each announcement goes to 100 ports of each peer, so on a network they keep their usual pace.
    profile = re.sub("<discovery_config>.*", "", _LOOPBACK_PROFILE.read_text())
    for end, addition in additions.items():
        profile = profile.replace(end, addition + end)
    return profile


def _locators(*addresses: str) -> str:
    return "".join(f"<locator><udpv4><address>{ip}</address></udpv4></locator>" for ip in addresses)


def _private_address(text: str) -> str:
    try:
        ip = IPv4Address(text.strip())
    except ValueError:
        raise InputError(f"--network takes IPv4 addresses, not {text[:64]!r}.") from None
    if ip.is_global or ip.is_unspecified or ip.is_multicast or ip.is_loopback or ip.is_reserved:
        raise InputError(f"--network takes addresses in a private network, and {ip} is none.")
    return str(ip)
