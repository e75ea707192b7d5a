"""Which address phones can reach, and the sockets that listen there. Nothing here sends a packet."""

import errno
import os
import re
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network

import psutil

from host.errors import BadInput, Failure
from host.players.clean_text import quoted

LOOPBACK = "127.0.0.1"

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|podman|cni|vmnet|vbox|tun|tap|utun|ppp|ipsec|wg|zt)"
    r"|vpn|tailscale|zerotier|wireguard|vmware|virtualbox|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wlan|wireless", re.IGNORECASE)
_HOME_NETWORKS = [IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_HOST_NAME = re.compile(r"(?![\d.]+$)[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?")


def own_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest to be the table's Wi-Fi first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda interface: _unlikeliness(*interface))
    return [str(address) for _, address in found if not address.is_loopback and not address.is_link_local]


def _unlikeliness(name: str, address: IPv4Address) -> tuple[bool, bool, bool, list[bool]]:
    outside = [address not in network for network in _HOME_NETWORKS]
    return bool(_VIRTUAL.search(name)), all(outside), not _WIRELESS.search(name), outside


def reach(address: str | None) -> tuple[str, list[str]]:
    """The host to put in the invitation, and the interfaces to listen on for it."""
    host = None if address is None else _checked(address)
    if host == "localhost":
        return host, [LOOPBACK]
    if host is not None and re.fullmatch(r"127(\.\d+){3}", host):
        return host, [host]
    own = own_addresses()
    if not own:
        raise Failure(
            "This computer is on no network, so phones cannot reach it. "
            "Join the same Wi-Fi as the phones, or one phone's hotspot, and try again."
        )
    host = host or own[0]
    # A name, or an address that a router forwards, may arrive on any interface.
    return host, [host] if host in own else list(dict.fromkeys(own))


def _checked(address: str) -> str:
    host = address.strip().lower()
    try:
        usable = not IPv4Address(host).is_unspecified
    except ValueError:
        usable = bool(_HOST_NAME.fullmatch(host))
    if not usable:
        raise BadInput(
            f"{quoted(address)} is not an address that a phone can open. "
            "Give --address an IPv4 address or a host name alone, such as 192.168.1.20."
        )
    return host


def listen(interfaces: Sequence[str], ports: Sequence[int]) -> list[socket.socket]:
    """A listening socket on each interface, all on the first of `ports` that is free. Port 0 is any."""
    port, *others = ports
    if not 0 <= port <= 65535:
        raise BadInput(f"There is no port {port}. Give --port a number from 1024 to 65535.")
    sockets: list[socket.socket] = []
    try:
        for interface in interfaces:
            sockets.append(socket.create_server((interface, sockets[0].getsockname()[1] if sockets else port)))
    except OSError as error:
        for opened in sockets:
            opened.close()
        if others:
            return listen(interfaces, others)
        raise Failure(_explained(error, interface, port)) from error
    return sockets


def _explained(error: OSError, interface: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is in use, perhaps by another game. Close that program, or choose another with --port."
    if error.errno == errno.EACCES:
        return f"This computer does not let the game use port {port}. Choose one above 1023 with --port."
    cause = os.strerror(error.errno) if error.errno else str(error)
    return f"The pages cannot be served at {interface}: {cause}. Check the network, or choose another with --address."
