"""Where the game listens, and the addresses at which players can open it."""

import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

import ifaddr

OPEN_FILES = 10_000
BACKLOG = 4096
# Adapters that lead to containers, virtual machines and VPNs, where no phone is.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "hyper-v", "virtual")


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


def reachable_addresses(bound: str) -> list[str]:
    """What other devices can open when the game is bound to this address, the likeliest first."""
    own = ip_address(bound)
    if not own.is_unspecified:
        return [] if own.is_loopback else [bound]
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(VIRTUAL)
        for entry in adapter.ips:
            address = ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            is_served = address.version <= own.version
            if is_served and not (address.is_loopback or address.is_link_local):
                is_home = str(address).startswith("192.168.")
                ranked.append((is_virtual, address.version, not is_home, str(address)))
    return [address for *_, address in sorted(ranked)]
