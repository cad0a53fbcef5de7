"""The entries of a config's `network:` and `read:`."""

import ipaddress
import re
from urllib.parse import urlsplit

from msgspec import Struct

HOST_NAME = re.compile(r"(?!\d+$)[\w-]+(\.[\w-]+)*\.?", re.ASCII)
DEFAULT_PORTS = {"http": 80, "https": 443}


class Service(Struct, frozen=True, kw_only=True):
    """A host or a range of addresses, with one port or all; or a Unix socket."""

    host: str = ""
    port: int | None = None
    socket: str = ""


def parse_service(entry: str) -> Service | None:
    """None if the entry is no host, host:port, URL, address range or socket path."""
    entry = entry.strip().removeprefix("unix://")
    if entry.startswith(("/", "~/")):
        return Service(socket=entry)
    if _is_addresses(entry):
        return Service(host=entry)
    try:
        url = urlsplit(entry if "://" in entry else f"//{entry}")
        port = url.port or DEFAULT_PORTS.get(url.scheme)
    except ValueError:
        return None
    host = url.hostname or ""
    if (url.path and not url.scheme) or not (HOST_NAME.fullmatch(host) or _is_addresses(host)):
        return None
    return Service(host=host, port=port)


def network_problem(entry: str) -> str | None:
    if entry.strip().lower() == "none":
        return "`none` cannot be part of a list. Write `network: none`."
    if parse_service(entry):
        return None
    return f"`{entry}` names no service. Write localhost:5432, db.internal, 10.0.0.0/8 or /var/run/docker.sock."


def read_problem(entry: str) -> str | None:
    if entry.strip() and not set(entry) & set("*?\0"):
        return None
    return f"`{entry}` is no plain path. Name a file or a folder: ~/.gradle, /data/models, or one in the project."


def _is_addresses(text: str) -> bool:
    try:
        ipaddress.ip_network(text, strict=False)
    except ValueError:
        return False
    return True
