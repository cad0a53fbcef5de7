"""The user's toolchains: the only part of the home folder and the checkout that commands may read unasked."""

import functools
import os
import re
from collections.abc import Iterator
from pathlib import Path

from evalrun.environment.sandbox.policy import SYSTEM_FOLDERS

# Where version managers keep their toolchains, under HOME. A command has a HOME of its own, so it is told each place.
MANAGERS = {
    "RUSTUP_HOME": ".rustup",
    "PYENV_ROOT": ".pyenv",
    "RBENV_ROOT": ".rbenv",
    "NODENV_ROOT": ".nodenv",
    "NVM_DIR": ".nvm",
    "VOLTA_HOME": ".volta",
    "ASDF_DIR": ".asdf",
    "ASDF_DATA_DIR": ".asdf",
    "MISE_DATA_DIR": ".local/share/mise",
    "FNM_DIR": ".local/share/fnm",
    "SDKMAN_DIR": ".sdkman",
    "UV_PYTHON_INSTALL_DIR": ".local/share/uv/python",
    "COREPACK_HOME": ".cache/node/corepack",
    "PLAYWRIGHT_BROWSERS_PATH": ".cache/ms-playwright",
}
ROOT_VARIABLES = ("JAVA_HOME", "GOROOT", "DOTNET_ROOT", "PYTHONUSERBASE")
# What lies beside the `bin` of an installed program. Not the whole folder: that may be another project of the user's.
INSTALLED = "bin lib lib64 libexec include share ssl conf jre pkg tools Cellar opt conda-meta pyvenv.cfg".split()
VENV_HOME = re.compile(r"^home *= *(.+)$", re.MULTILINE)
MOST_WRAPPER_BYTES = 16_384
NAMED_PATH = re.compile(r"(?<![\w.}])(?:~|\$HOME|\$\{HOME\})?/[\w@+./-]+")


def manager_variables() -> dict[str, str]:
    places = {name: os.environ.get(name) or Path.home() / folder for name, folder in MANAGERS.items()}
    roots = {name: os.environ[name] for name in ROOT_VARIABLES if os.environ.get(name)}
    return {name: str(place) for name, place in places.items() if Path(place).is_dir()} | roots


def toolchain_paths(closed: list[Path]) -> list[Path]:
    """What PATH leads to, and the version managers' folders. None of them is or holds a `closed` folder."""
    found = [Path(place) for name, place in manager_variables().items() if name != "PYTHONUSERBASE"]
    for folder in dict.fromkeys(map(Path, os.get_exec_path())):
        if folder.is_absolute() and os.access(folder, os.R_OK) and folder.is_dir():
            found += _on_path(folder)
    safe = (path for path in dict.fromkeys(found) if path.exists())
    return [path for path in safe if not any(folder.is_relative_to(path.resolve()) for folder in closed)]


def installation(program: Path) -> list[Path]:
    """The paths that a program needs in order to run."""
    program = Path(os.path.realpath(program))
    if packages := [folder for folder in program.parents if folder.name == "node_modules"]:
        return packages[-1:]
    return [program, *_beside(program.parent)]


def wrapped_programs(program: Path) -> list[Path]:
    """What a wrapper script needs in order to start the programs that it names by their paths."""
    with program.open("rb") as file:
        start = os.fsdecode(file.read(MOST_WRAPPER_BYTES))
    if not start.startswith("#!"):
        return []
    named = (Path(os.path.expandvars(word)).expanduser() for word in NAMED_PATH.findall(start))
    return [path for file in named if file.is_file() for path in (file, *installation(file), *_beside(file.parent))]


@functools.cache
def _on_path(folder: Path) -> list[Path]:
    # /usr/bin has thousands of links, which all stay within the system. /usr/local/bin's may lead anywhere.
    if str(folder.resolve()) in ("/usr/bin", "/usr/sbin", "/bin", "/sbin"):
        return []
    found = [folder, *installation(folder), *_beside(folder.resolve())]
    for entry in os.scandir(folder):
        if entry.is_symlink() and entry.is_file():
            found += installation(Path(entry.path))
    return [path for path in found if str(path) not in SYSTEM_FOLDERS]


def _beside(folder: Path) -> Iterator[Path]:
    if folder.name not in ("bin", "sbin", "shims") or folder.parent in (Path.home(), Path("/")):
        return
    prefix = folder.parent
    # ~/.local/share holds every application's data, logins among them.
    yield from (prefix / name for name in INSTALLED if (prefix.name, name) != (".local", "share"))
    yield from venv_base(prefix)


def venv_base(folder: Path) -> list[Path]:
    """The Python that a virtual environment was made from."""
    settings = folder / "pyvenv.cfg"
    home = VENV_HOME.search(settings.read_text(errors="replace")) if settings.is_file() else None
    base = Path(home[1].strip()) if home else None
    return list(_beside(base)) if base and base.parent != folder else []
