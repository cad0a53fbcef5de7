"""Find OpenCode, or install it once into the user's cache."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs
from msgspec import Struct

from evalrun.errors import HarnessError, InputError

PINNED = "1.19.5"
PACKAGES = {1: "opencode-ai", 2: "@opencode/cli"}
VERSION = re.compile(r"v?(\d+\.\d+\.\d+\S*)")
CACHE = platformdirs.user_cache_path("evalrun")


class OpenCode(Struct, frozen=True):
    path: Path
    version: str
    major: int


def find_opencode(spec: str | None = None) -> OpenCode:
    """`spec` is a path or a version. Without one: the OpenCode on PATH, else the pinned version."""
    spec = spec or shutil.which("opencode") or PINNED
    if wanted := VERSION.fullmatch(spec):
        return _installed(wanted[1])
    found = shutil.which(Path(spec).expanduser())
    if not found:
        raise InputError(f"--opencode {spec} is no program. Give the path of `opencode`, or a version: {PINNED}.")
    path = Path(found).absolute()
    version = _version(path)
    return OpenCode(path, version, _major(version))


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
    return OpenCode(folder / "node_modules" / ".bin" / "opencode", version, major)


def _install(package: str, version: str, folder: Path) -> None:
    if not shutil.which("npm"):
        raise InputError("Neither OpenCode nor npm is on PATH. Install one of them, or give --opencode PATH.")
    print(f"Installing OpenCode {version} into {folder} (once)", file=sys.stderr)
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
