"""Which addresses count as open. Only the proxy's test makes connections, to a listener of its own."""

import socket
import threading
from contextlib import closing
from ipaddress import IPv6Address, ip_address
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.cases.access import Service, network_problem, parse_service
from evalrun.environment.sandbox import exposure, seatbelt
from evalrun.environment.sandbox.helper.addresses import Reach, is_private
from evalrun.environment.sandbox.policy import Policy
from evalrun.environment.sandbox.proxy import Proxy
from tests.support import write

CLOSED = "127.0.0.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.1.1 169.254.169.254 100.100.100.200 ::1 :: fd00::1 fe80::1"


@pytest.mark.parametrize("address", CLOSED.split())
def test_private_addresses(address):
    assert is_private(ip_address(address))


@pytest.mark.parametrize("address", "1.1.1.1 172.32.0.1 198.18.0.5 203.0.113.9 2606:4700::1".split())
def test_public_addresses(address):
    assert not is_private(ip_address(address))


@given(st.ip_addresses(v=4))
def test_an_address_is_the_same_inside_an_ipv6_one(address):
    for prefix in ("::ffff:", "64:ff9b::"):
        assert is_private(IPv6Address(f"{prefix}{address}")) == is_private(address)


@pytest.mark.parametrize(
    ("entry", "service"),
    [
        (" LocalHost:5432 ", Service(host="localhost", port=5432)),
        ("[::1]:80", Service(host="::1", port=80)),
        ("10.0.0.0/8", Service(host="10.0.0.0/8")),
        ("https://db.internal/x", Service(host="db.internal", port=443)),
        ("unix:///run/docker.sock", Service(socket="/run/docker.sock")),
        *((entry, None) for entry in ("5432", "db:port", "db:99999", "*.internal", "a b", "", "10.0.0.0/40")),
    ],
)
def test_the_forms_of_a_service(entry, service):
    assert parse_service(entry) == service
    assert bool(network_problem(entry)) == (service is None)


@given(st.text())
def test_any_entry_is_a_service_or_a_problem(entry):
    assert parse_service(entry) or network_problem(entry)


def test_registries_and_proxies_are_found_and_their_logins_dropped(tmp_path, monkeypatch):
    cargo = '[source.mine]\nregistry = "sparse+http://10.0.0.2:81/i/"\n[registries.x]\ntoken = "hunter2"\n'
    write(
        tmp_path, {".cargo/config.toml": cargo, ".config/pip/pip.conf": "[global]\nindex-url = http://a:hunter2@pip:82"}
    )
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("https_proxy", "localhost:83")
    found = {(service.host, service.port) for service in exposure.configured_services(tmp_path)}
    assert found >= {("10.0.0.2", 81), ("pip", 82), ("localhost", 83)}
    assert "hunter2" not in str(exposure.home_settings())
    assert "localhost" in exposure.shell_variables([])["no_proxy"]


@pytest.mark.parametrize("head", ["CONNECT {0} HTTP/1.1\r\n\r\n", "GET http://{0}/page HTTP/1.1\r\nHost: {0}\r\n\r\n"])
@pytest.mark.parametrize("is_named", [True, False])
def test_the_proxy_reaches_only_named_services(head, is_named):
    with socket.create_server(("127.0.0.1", 0)) as server:
        host, port = server.getsockname()

        def answer():
            with server.accept()[0] as connection, connection.makefile("rb") as request:
                connection.sendall(b"You said " + request.readline())

        if is_named:
            threading.Thread(target=answer).start()
        with closing(Proxy(Reach(True, [("localhost", port)] if is_named else [], []))) as proxy:
            client = socket.create_connection(("127.0.0.1", proxy.port), 30)
            through = "GET /page\n" if is_named and head.startswith("CONNECT") else ""
            client.sendall((head.format(f"{host}:{port}") + through).encode())
            with client, client.makefile("rb") as reply:
                said = reply.read()
    assert (b"You said GET /page" in said) == is_named
    assert proxy.refused == (set() if is_named else {f"{host}:{port}"})


def test_a_seatbelt_profile_closes_the_ports_that_others_listen_on():
    netstat = (
        "tcp4  0  0  127.0.0.1.5432  *.*  LISTEN\ntcp46  0  0  *.6379  *.*  LISTEN\ntcp4 0 0 a.1 b.2 ESTABLISHED\n"
    )
    policy = Policy(write=[Path('/w/a "b"')], services=[Service(host="localhost", port=6379)])
    rules = seatbelt.command_rules(policy, seatbelt.closed_ports(netstat, policy))
    assert '(remote ip "localhost:*"))(deny network-outbound (remote ip "localhost:5432"))' in rules
    assert r'(remote unix-socket (subpath "/w/a \"b\""))' in rules
    assert "(deny file-read-data )" not in seatbelt.file_rules(policy, Path("/private/var/folders/a/b"))
