"""What a command can and cannot do. Every listener here is the test's own."""

import asyncio
import os
import shlex
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from evalrun.environment.promises import PROMISES, rehearsal, try_promises
from evalrun.environment.sandbox.attempts import blocked_attempts
from evalrun.environment.sandbox.helper import kernel
from evalrun.environment.sandbox.policy import sandbox_kind
from evalrun.environment.sandbox.shell import short_address
from evalrun.transcript.model import Call, Message, Transcript
from tests.environment import restricted
from tests.environment.pool import PYTHON, run
from tests.support import write

pytestmark = pytest.mark.skipif(not sandbox_kind(), reason="needs a sandbox")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
in_own_network = pytest.mark.skipif(not os.environ.get("OWN_NETWORK"), reason="runs under restricted.py")
NEED_MOUNTS = {"/tmp and /dev/shm are the trial's own", "no mode outside the workspace changes"}


@pytest.fixture
def listen():
    with ExitStack() as stack:

        def listening(address=("127.0.0.1", 0), kind=socket.SOCK_STREAM):
            server = stack.enter_context(socket.socket(socket.AF_UNIX if isinstance(address, Path) else 2, kind))
            server.bind(stack.enter_context(short_address(address)) if isinstance(address, Path) else address)
            if kind == socket.SOCK_STREAM:
                server.listen()
            server.setblocking(False)
            return server

        yield listening


def was_reached(server):
    with suppress(BlockingIOError):
        return server.accept()[0].close() is None if server.type == socket.SOCK_STREAM else bool(server.recv(9))
    return False


def python(code):
    return shlex.join([str(PYTHON), "-I", "-S", "-c", f"from socket import *; import os; {code}"])


def connecting(server, host="127.0.0.1"):
    return python(f"create_connection(('{host}', {server.getsockname()[1]}), 10)")


def blocked(workspace, command):
    """What a trial records about this command."""
    result = run(workspace, command)
    call = Call("bash", command=command, exit=result.exit, output=result.output)
    list(blocked_attempts(Transcript([Message("agent", [call])]), workspace))
    return call.blocked


def test_each_promise_holds_where_the_manual_says():
    with rehearsal() as trials:
        broken = {promise for promise, holds in asyncio.run(try_promises(trials)).items() if not holds}
        has_mounts = trials.one.sandbox.backend.has_private_tmp
    if sys.platform == "darwin":
        assert broken == {"/tmp and /dev/shm are the trial's own", "two trials can use the same port"}
    else:
        assert broken == (set() if has_mounts else NEED_MOUNTS)


def test_with_no_sandbox_the_promises_are_seen_to_break():
    with rehearsal(enabled=False) as trials:
        held = [promise for promise, holds in asyncio.run(try_promises(trials)).items() if holds]
    assert held == ["git and temporary files work", "a trial reaches its own server"]
    assert len(PROMISES) > len(held)


def test_a_refusal_names_the_line_that_opens_the_service(pool, listen):
    closed, opened = listen(), listen()
    workspace = pool.new(network=[f"localhost:{opened.getsockname()[1]}"])
    assert f'`network: ["localhost:{closed.getsockname()[1]}"]`' in blocked(workspace, connecting(closed))
    assert blocked(workspace, connecting(opened)) == ""
    assert (was_reached(closed), was_reached(opened)) == (False, True)


def test_a_unix_socket_is_closed_unless_it_is_named(pool, listen):
    closed, opened = listen(pool.folder / "closed"), listen(pool.folder / "opened")
    workspace = pool.new(network=[str(pool.folder / "opened")])
    connect = f"os.chdir('{pool.folder}'); socket(AF_UNIX).connect"
    reasons = [blocked(workspace, python(f"{connect}('{name}')")) for name in ("closed", "opened")]
    assert (was_reached(closed), was_reached(opened)) == (False, True)
    assert f'`network: ["{pool.folder}/closed"]`' in reasons[0] or sys.platform != "linux"


def test_the_agents_own_failures_are_not_put_down_to_the_sandbox(pool, listen):
    with socket.create_server(("127.0.0.1", 0)) as gone:
        nobody_listens = connecting(gone)
    workspace = pool.new({"project/run.sh": "true"})
    for command in (nobody_listens, "./run.sh", "cat /no/such/file", "echo 'EACCES: permission denied, a/b'; false"):
        assert blocked(workspace, command) == ""


def test_a_closed_file_is_named_however_the_command_came_to_it(pool):
    write(pool.checkout, {"a.env": "closed"})
    file = pool.checkout / "a.env"
    workspace = pool.new()
    line = f'`read: ["{file}"]`'
    for command in (f"ln -s {file} link; cat link", f"grep -s a {file}", f"cat 2>/dev/null < {file}"):
        assert line in blocked(workspace, command)
    denied = Call("bash", command=f"cat {file}", status="denied", output="external_directory")
    read = Call("read", path=str(file), status="denied")
    list(blocked_attempts(Transcript([Message("agent", [denied, read])]), workspace))
    assert [line in call.blocked for call in (denied, read)] == [True, True]


def test_a_silent_failure_is_the_sandboxs_only_if_it_names_a_closed_path(pool):
    workspace = pool.new()
    assert "$TMPDIR" in blocked(workspace, f"true 2> /dev/null > {pool.checkout}/a.log")
    for command in ("false > /dev/null", "grep -q nothing /etc/passwd", "test -f /no/file", "false / /tmp .. > a.log"):
        assert blocked(workspace, command) == ""


@on_linux
def test_a_socket_that_the_trials_own_tmp_hides_is_named(pool, listen):
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        server = listen(Path(folder, "db.sock"))
        reason = blocked(pool.new(), python(f"socket(AF_UNIX).connect('{folder}/db.sock')"))
        assert f'`network: ["{folder}/db.sock"]`' in reason
        assert not was_reached(server)


def test_a_write_to_tmp_works_or_is_put_down_to_the_sandbox(pool):
    workspace = pool.new()
    reason = blocked(workspace, f"echo a > /tmp/{workspace.root.name}.log")
    assert not Path(f"/tmp/{workspace.root.name}.log").exists()
    if workspace.sandbox.backend.has_private_tmp:
        assert (reason, [change.path for change in workspace.changes()]) == ("", [f"/tmp/{workspace.root.name}.log"])
    else:
        assert "$TMPDIR" in reason


def test_only_toolchains_and_named_paths_of_the_home_folder_are_read(pool, tmp_path, monkeypatch):
    home = tmp_path / "home"
    closed = (".my.cnf", "neighbour/.env", ".cargo/credentials.toml", ".local/share/app/login", "data/.env")
    opened = (".cargo/bin/tool", "neighbour/bin/tool", "sdk/lib/part", ".pyenv/versions/3/x", "data/open/x")
    write(home, dict.fromkeys([*closed, *opened, "sdk/bin/tool", ".local/bin/.keep"], "text"))
    write(home, {".npmrc": "registry=https://me:hunter2@registry.example/\n//registry.example/:_authToken=hunter2\n"})
    (home / ".local/bin/tool").symlink_to(home / "sdk/bin/tool")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("PYENV_ROOT", raising=False)
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{home}/.cargo/bin:{home}/neighbour/bin:{home}/.local/bin:{home}")
    workspace = pool.new(read=["~/data/open"])
    assert [name for name in (*closed, *opened) if run(workspace, f"cat {home}/{name}").exit == 0] == list(opened)
    assert '`read: ["~/.my.cnf"]`' in blocked(workspace, f"cat {home}/.my.cnf")
    assert run(workspace, "cat ~/.npmrc").output == "registry=https://registry.example/\n"


@on_linux
def test_datagrams_and_named_sockets_stay_in_the_trial(pool, listen):
    server, name = listen(kind=socket.SOCK_DGRAM), f"\0test-{os.getpid()}"
    workspace = pool.new()
    with socket.socket(socket.AF_UNIX) as named:
        named.bind(name)
        named.listen()
        assert run(workspace, python(f"socket(AF_UNIX).connect({name!r})")).exit == 1
    for send in ("sendto(b'x', {})", "sendmsg([b'x'], [], 0, {})"):
        run(workspace, python(f"socket(type=SOCK_DGRAM).{send.format(server.getsockname())}"))
    assert not was_reached(server)
    own = "s = create_server(('', 0)); create_connection(('localhost', s.getsockname()[1]))"
    own += "; u = socket(AF_UNIX); u.bind('u'); u.listen(); socket(AF_UNIX).connect('u')"
    assert run(workspace, python(own)).exit == 0


@on_linux
def test_a_trial_can_use_a_port_that_the_machine_uses(pool, listen):
    server, workspace = listen(), pool.new()
    code = f"s = create_server(('', {server.getsockname()[1]})); create_connection({server.getsockname()}); s.accept()"
    assert run(workspace, python(code)).exit == 0
    assert not was_reached(server)


@on_linux
def test_signals_stay_in_the_trial_on_older_kernels(pool, monkeypatch):
    monkeypatch.setattr(kernel, "landlock_version", lambda: 1)
    one, other = pool.new(), pool.workspace()
    pid = run(one, "sleep 60 > /dev/null 2>&1 & echo $!").output.strip()
    assert "signal only" in blocked(other, f"kill {pid}")
    assert run(one, f"kill {pid}").exit == 0


def test_a_command_in_the_servers_folder_runs_in_the_workspace_that_claims_it(pool):
    workspace = pool.new()
    pool.sandbox.server_home.mkdir()

    def where():
        command = [pool.sandbox.program, "-c", "pwd"]
        return subprocess.run(command, cwd=pool.sandbox.server_home, capture_output=True, text=True).stdout

    async def claimed():
        async with workspace.claim_shell():
            return where()

    assert (asyncio.run(claimed()), where()) == (f"{workspace.project}\n", "")


@in_own_network
@pytest.mark.parametrize(
    ("network", "reached"),
    [([], {"public", "registry"}), (["10.9.0.4/30"], {"public", "registry", "private"}), ("none", set())],
)
def test_public_hosts_and_the_users_registry_are_open(pool, listen, monkeypatch, network, reached):
    hosts = {"public": "203.0.113.7", "this machine": "203.0.113.1", "private": "10.9.0.7", "registry": "10.9.0.8"}
    servers = {name: listen((host, 0)) for name, host in hosts.items()}
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", "http://{}:{}/npm/".format(*servers["registry"].getsockname()))
    workspace = pool.new(network=network)
    refused = {name for name, server in servers.items() if blocked(workspace, connecting(server, hosts[name]))}
    assert {name for name, server in servers.items() if was_reached(server)} == reached == hosts.keys() - refused


@on_linux
@pytest.mark.skipif(bool(os.environ.get("OWN_NETWORK")), reason="is running under it")
@pytest.mark.parametrize("restrictions", ["own-network,user", "own-network,user,no-namespaces"])
@pytest.mark.slow
def test_the_same_as_a_user_with_and_without_namespaces(restrictions):
    here = Path(__file__).parent
    tests = [__file__, f"{here}/test_workspace.py", "-k", "(test_sandbox and not break) or folder"]
    command = [sys.executable, restricted.__file__, restrictions, sys.executable, "-B", "-m", "pytest", *tests]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    done = subprocess.run([*command, "-q", "-pno:cacheprovider"], env=environment, capture_output=True, text=True)
    if done.returncode == restricted.SKIPPED:
        pytest.skip("this system allows no network of one's own")
    assert done.returncode == 0, done.stdout + done.stderr
