"""From what the user typed to the one address that the bot may connect to."""

import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from cairn.config.link import LinkConfig
from cairn.protocol import lan
from cairn.vocabulary.codes import InputError

DEFAULT_PORT = 25565

_SRV_SECONDS = 3.0
_LOCAL_NETWORKS = tuple(
    ip_network(network)
    for network in (
        "127.0.0.0/8",
        "10.0.0.0/8",
        "172.16.0.0/12",
        "192.168.0.0/16",
        "::1",
        "fc00::/7",
    )
)


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    """As typed or as its SRV record has it, which is what a proxy routes by."""
    port: int
    ip: str
    """Resolved once, so that the address which the guard judged is the one connected to."""
    alias: str = ""
    """The name whose SRV record led here."""

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_local(self) -> bool:
        ip = ip_address(self.ip)
        if isinstance(ip, IPv6Address) and ip.ipv4_mapped:
            ip = ip.ipv4_mapped
        return any(ip in network for network in _LOCAL_NETWORKS)


def locate(config: LinkConfig) -> Address:
    """Find the configured server and pass it by the guard. Nothing is sent to it."""
    if config.server.lower() == "lan":
        host, port = lan.find_world(lan.GROUP, lan.PORT)
    else:
        host, port = split_server(config.server)
    alias = ""
    if port == DEFAULT_PORT and (record := _service_record(host)):
        alias, (host, port) = host, record
    address = Address(host, port, _resolve(host), alias)
    check_authorised(address, config)
    return address


def split_server(text: str) -> tuple[str, int]:
    with suppress(ValueError):
        parts = urlsplit(f"//{text}")
        if parts.hostname and parts.netloc == text and "@" not in text and parts.port != 0:
            return parts.hostname, parts.port or DEFAULT_PORT
    raise InputError(f"{text!r} is not a server address: write HOST, HOST:PORT or lan.")


def check_authorised(address: Address, config: LinkConfig) -> None:
    if address.is_local:
        return
    listed = {split_server(entry) for entry in config.authorised_servers}
    names = (address.host, address.port), (address.ip, address.port), (address.alias, DEFAULT_PORT)
    if listed.isdisjoint(names):
        raise InputError(
            f"{address} is outside loopback and private ranges: if you are authorised to automate "
            "it, list it in link.authorised_servers and set link.account to private or production."
        )
    if config.account == "test":
        raise InputError(
            f"The test account stays on local networks: to join {address}, set link.account to "
            "private if the server is your own, or to production for a Microsoft login."
        )


def _service_record(host: str) -> tuple[str, int] | None:
    """Where a domain says that its server is. As in vanilla, any failure means that it does not."""
    with suppress(ValueError):
        ip_address(host)
        return None
    *subdomains, top = host.rstrip(".").split(".")
    if not subdomains or top in ("localhost", "local"):
        return None
    import dns.resolver  # Slow to import, and seldom needed.

    try:
        records = dns.resolver.resolve(f"_minecraft._tcp.{host}", "SRV", lifetime=_SRV_SECONDS)
    except dns.exception.DNSException:
        return None
    best = min(records, key=lambda record: (record.priority, -record.weight))
    target = str(best.target).rstrip(".").lower()
    return (target, int(best.port)) if target and best.port else None


def _resolve(host: str) -> str:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise InputError(f"The host {host!r} cannot be found: check its spelling.") from None
    # Most servers listen on IPv4 alone.
    return str(min(found, key=lambda each: each[0] != socket.AF_INET)[4][0])
