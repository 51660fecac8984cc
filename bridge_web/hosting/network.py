"""Where the game listens, and the addresses at which players can open it."""

import re
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

OPEN_FILES = 10_000
BACKLOG = 4096
# The game needs a few files of its own, such as a template that it is reading.
SPARE_FILES = 32
# On Windows, Tornado stops for good once it has this many sockets to watch.
WINDOWS_SOCKETS = 512

# Unix gives an adapter a short name that begins with its kind, and Windows gives a description.
# Virtual ones lead to containers, virtual machines and VPNs, where no phone is.
VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|tailscale|wireguard|zerotier",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
# On a Mac, this is the Wi-Fi too.
WIRED = re.compile(r"^(en|eth)|ethernet", re.IGNORECASE)


def listen(host: str, port: int) -> socket.socket:
    if sys.platform != "win32":
        import resource

        # Each player holds a connection, and the usual limit is 256 or 1,024 files.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(OPEN_FILES, hard)), hard))
    listener = socket.create_server(
        (host, port),
        family=socket.AF_INET6 if ":" in host else socket.AF_INET,
        backlog=BACKLOG,
        dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
    )
    listener.setblocking(False)
    return listener


def most_connections() -> int:
    if sys.platform == "win32":
        return WINDOWS_SOCKETS - SPARE_FILES
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return min(soft, OPEN_FILES) - SPARE_FILES


def reachable_addresses(bound: str) -> list[str]:
    """What other devices can open when the game is bound to this address, the likeliest first."""
    own = ip_address(bound)
    if not own.is_unspecified:
        return [] if own.is_loopback else [bound]
    found = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            address = ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            is_served = address.version <= own.version
            is_local = address.is_loopback or address.is_link_local
            if is_served and not is_local and can_bind(address):
                found.append((_unlikeliness(adapter.nice_name, address), str(address)))
    return [address for _, address in sorted(found)]


def can_bind(address: IPv4Address | IPv6Address) -> bool:
    """Windows lists an adapter that is disconnected, with the last address that it had."""
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    try:
        with socket.socket(family) as probe:
            probe.bind((str(address), 0))
    except OSError:
        return False
    return True


def _unlikeliness(adapter: str, address: IPv4Address | IPv6Address) -> tuple[int, ...]:
    """The lower this is, the likelier it is that phones are on the same network."""
    return (
        bool(VIRTUAL.search(adapter)),
        address.version,
        not WIRELESS.search(adapter),
        not WIRED.search(adapter),
        not str(address).startswith("192.168."),
        not address.is_private,
    )
