"""The sandbox on macOS. Seatbelt does not nest, so the server and each executor get one profile each, side by side."""

import json
import os
import re
import subprocess
from collections.abc import Collection, Iterable
from pathlib import Path

from msgspec import structs

from evalrun.environment.sandbox.backends import Backend, Refusal, own_addresses
from evalrun.environment.sandbox.exposure import has_proxy, without_proxy_for_own
from evalrun.environment.sandbox.helper.addresses import Reach
from evalrun.environment.sandbox.policy import SANDBOX_EXEC, Policy, helper_files, real
from evalrun.environment.sandbox.proxy import Proxy

USERS_FOLDERS = ("/Users", "/Volumes", "/private/tmp", "/private/var/root")
USER_TEMP_DIR = 65537  # _CS_DARWIN_USER_TEMP_DIR
NAME_SERVICE = "/private/var/run/mDNSResponder"
LOOPBACK = ("localhost", "127.0.0.1", "::1")
LISTENER = re.compile(r"^tcp\S*\s+\d+\s+\d+\s+\S+\.(\d+)\s+\S+\s+LISTEN", re.MULTILINE)


class Seatbelt(Backend):
    description = "Seatbelt"

    def __init__(self) -> None:
        self.proxies: dict[Path, Proxy] = {}
        self.closed_ports: dict[Path, set[int]] = {}

    def server_command(self, policy: Policy, file: Path) -> list[str]:
        return [SANDBOX_EXEC, "-p", file_rules(policy, _user_folder())]

    def executor_command(self, policy: Policy, root: Path, variables: dict[str, str]) -> list[str]:
        """An executor serves one trial here, so the ports that are open now belong to others."""
        hosts = [(service.host, service.port) for service in policy.services if service.host]
        if root not in self.proxies:
            self.proxies[root] = Proxy(Reach(policy.public_hosts, hosts, own_addresses()))
        proxy = self.proxies[root]
        proxy.refused.clear()
        # Seatbelt cannot tell a public address from a private one, so the way out is a proxy.
        if not has_proxy(variables):
            names = ("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy")
            variables = variables | dict.fromkeys(names, proxy.url) | {"NODE_USE_ENV_PROXY": "1"}
            variables = without_proxy_for_own(variables, ",".join(LOOPBACK))
        listing = subprocess.run(["/usr/sbin/netstat", "-an", "-p", "tcp"], capture_output=True, text=True).stdout
        self.closed_ports[root] = closed_ports(listing, policy) - {proxy.port}
        policy = structs.replace(policy, read=[*policy.read, *helper_files(), root.with_suffix(".policy")])
        profile = file_rules(policy, _user_folder()) + command_rules(policy, self.closed_ports[root])
        return [SANDBOX_EXEC, "-p", profile, *super().executor_command(policy, root, variables)]

    def refusals(self, root: Path) -> list[Refusal]:
        by_proxy = self.proxies[root].refused if root in self.proxies else set()
        by_profile = (f"localhost:{port}" for port in self.closed_ports.get(root, ()))
        return [("", service) for service in (*by_proxy, *by_profile)]

    def close(self) -> None:
        for proxy in self.proxies.values():
            proxy.close()


def closed_ports(netstat: str, policy: Policy) -> set[int]:
    """The ports that netstat lists as listening, but for those that the policy opens."""
    opened = {service.port for service in policy.services if service.host in LOOPBACK}
    return set() if None in opened else {port for port in map(int, LISTENER.findall(netstat)) if port not in opened}


def file_rules(policy: Policy, user_folder: Path) -> str:
    """The last rule that matches wins, so a checkout or another workspace in `user_folder` stays closed."""
    secret = set(real(policy.secret)) - set(real(policy.read))
    above = {parent for path in real(policy.write) for parent in Path(path).parents}  # Bun lists them
    return "".join(
        [
            "(version 1)(allow default)(deny file-write*)",
            _rule("deny file-read-data", _filters("subpath", USERS_FOLDERS)),
            _rule("allow file-write*", _filters("subpath", [user_folder, "/dev"])),
            _rule("deny file-read-data file-write*", _filters("subpath", policy.private)),
            _rule("allow file-read-data", [*_filters("subpath", policy.read), *_filters("literal", above)]),
            _rule("deny file-read-data", _filters("subpath", secret)),
            _rule("allow file-read-data file-write*", _filters("subpath", policy.write)),
        ]
    )


def command_rules(policy: Policy, closed: Collection[int]) -> str:
    named = [service.socket for service in policy.services if service.socket]
    sockets = real([*policy.write, NAME_SERVICE, *named])
    # Seatbelt knows only "localhost" and "any host". The web's ports stay with the proxy, which knows more.
    remote = (service.port for service in policy.services if service.host and service.host not in LOOPBACK)
    open_ports = sorted({port for port in remote if port and port not in (53, 80, 443)})
    return "".join(
        [
            "(deny signal)(allow signal (target same-sandbox))",
            "(deny network-outbound)",
            _rule("allow network-outbound", [f'(remote ip "*:{port}")' for port in open_ports]),
            _rule("allow network-outbound", ['(remote ip "localhost:*")']),
            _rule("deny network-outbound", [f'(remote ip "localhost:{port}")' for port in sorted(closed)]),
            _rule("allow network-outbound", [f"(remote unix-socket {path})" for path in _filters("subpath", sockets)]),
        ]
    )


def _user_folder() -> Path:
    """mktemp, and Apple's shims for git and python3, write to the user's folder under /var/folders."""
    temporary = os.confstr(USER_TEMP_DIR)
    assert temporary
    return Path(temporary).parent


def _filters(kind: str, paths: Iterable[Path | str]) -> list[str]:
    return [f"({kind} {json.dumps(path, ensure_ascii=False)})" for path in sorted(real(paths))]


def _rule(action: str, filters: list[str]) -> str:
    """A rule with no filter would hold for everything."""
    return f"({action} {' '.join(filters)})" if filters else ""
