"""Find OpenCode, or install it once into the user's cache."""

import json
import logging
import re
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs
from msgspec import Struct

from evalrun.errors import HarnessError, InputError

PINNED = "1.19.5"
OLDEST = (1, 14)  # earlier versions do not name the session in their requests, nor take logins from us
PACKAGES = {1: "opencode-ai", 2: "@opencode/cli"}
VERSION = re.compile(r"v?(\d+\.\d+\.\d+\S*)")
CACHE = platformdirs.user_cache_path("evalrun")

log = logging.getLogger(__name__)


class OpenCode(Struct, frozen=True):
    path: Path
    version: str
    major: int


def find_opencode(spec: str | None = None, *, to_export: bool = False) -> OpenCode:
    """Find the OpenCode that `spec`, a path or a version, names. Without one: that on PATH, else the pinned version.

    To export the user's sessions, their own OpenCode is the right one however old it is.
    """
    if spec and (wanted := VERSION.fullmatch(spec)):
        _refuse_old(wanted[1])
        return _installed(wanted[1])
    if spec:
        opencode = _at(spec)
        if not to_export:
            _refuse_old(opencode.version)
        return opencode
    if on_path := shutil.which("opencode"):
        opencode = _at(on_path)
        if to_export or not _is_old(opencode.version):
            return opencode
        log.info("The OpenCode on PATH is %s, too old for evalrun. Using %s.", opencode.version, PINNED)
    return _installed(PINNED)


def _at(spec: str) -> OpenCode:
    found = shutil.which(Path(spec).expanduser())
    if not found:
        raise InputError(f"--opencode {spec} is no program. Give the path of `opencode`, or a version: {PINNED}.")
    path = Path(found).absolute()
    version = _version(path)
    major = 1 if _is_old(version) else _major(version)
    return OpenCode(path=_binary(path), version=version, major=major)


def _binary(path: Path) -> Path:
    """Older npm packages put a Node script on PATH, which starts the program beside it."""
    beside = path.resolve().with_name(".opencode")
    return beside if beside.is_file() else path


def _is_old(version: str) -> bool:
    return tuple(map(int, version.split(".")[:2])) < OLDEST


def _refuse_old(version: str) -> None:
    if _is_old(version):
        raise InputError(
            f"evalrun needs OpenCode {OLDEST[0]}.{OLDEST[1]} or later, not {version}. "
            f"Upgrade it, or name a version, as in --opencode {PINNED}."
        )


def _major(version: str) -> int:
    major = int(version.partition(".")[0])
    if major not in PACKAGES:
        raise InputError(f"evalrun drives OpenCode 1 and 2, not {version}. Choose one, as in --opencode {PINNED}.")
    return major


def _version(path: Path) -> str:
    # Asking takes most of a second, so the manifest of an npm install is tried first.
    with suppress(OSError, ValueError, KeyError):
        manifest = json.loads((path.resolve().parent.parent / "package.json").read_bytes())
        if manifest["name"] in PACKAGES.values():
            return str(manifest["version"])
    try:
        said = subprocess.run([path, "--version"], capture_output=True, text=True, timeout=60).stdout
    except (OSError, subprocess.TimeoutExpired) as error:
        raise InputError(f"{path} does not run ({error}). Give another with --opencode.") from None
    if not (version := VERSION.search(said)):
        raise InputError(f"{path} --version names no version of OpenCode. Give another with --opencode.")
    return version[1]


def _installed(version: str) -> OpenCode:
    major = _major(version)
    folder = CACHE / f"opencode-{version}"
    if not folder.exists():
        _install(PACKAGES[major], version, folder)
    return OpenCode(path=_binary(folder / "node_modules" / ".bin" / "opencode"), version=version, major=major)


def _install(package: str, version: str, folder: Path) -> None:
    if not shutil.which("npm"):
        raise InputError("Neither OpenCode nor npm is on PATH. Install one of them, or give --opencode PATH.")
    log.info("Installing OpenCode %s into %s (once)", version, folder)
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        staged = Path(scratch, "install")
        staged.mkdir()
        # The package's install script puts the binary in place.
        manifest = {"dependencies": {package: version}, "allowScripts": {package: True}}
        (staged / "package.json").write_text(json.dumps(manifest))
        command = ["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts=false", "--loglevel=error"]
        done = subprocess.run(command, cwd=staged, capture_output=True, text=True)
        if done.returncode:
            kind = InputError if "ETARGET" in done.stderr else HarnessError
            cause = "\n".join(done.stderr.splitlines()[:3])
            raise kind(f"npm could not install {package}@{version}. Check the version and the network.\n{cause}")
        with suppress(OSError):  # another run got there first
            staged.rename(folder)
