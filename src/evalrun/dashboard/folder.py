"""Writing the site into a folder without losing anything that is not ours."""

from pathlib import Path

from evalrun.errors import InputError

MANIFEST = ".evalrun-site"  # the names of the files of the last build, one a line


def check_folder(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Give --out a new or empty folder.")
    if out.is_dir() and not (out / MANIFEST).is_file() and any(path.name != ".git" for path in out.iterdir()):
        raise InputError(f"{out} holds files that are not a dashboard of evalrun's. Give --out a new or empty folder.")


def write_folder(out: Path, files: dict[str, bytes]) -> None:
    """Replace the last build. A file that somebody added to it, such as CNAME, stays."""
    manifest = out / MANIFEST
    try:
        check_folder(out)
        out.mkdir(parents=True, exist_ok=True)
        former = set(manifest.read_text(errors="replace").splitlines()) if manifest.exists() else set()
        # Listed first, so that the next build also cleans up after an interrupted one.
        manifest.write_text("\n".join(sorted(former | files.keys())))
        for path in list(out.rglob("*")):
            if path.relative_to(out).as_posix() in former and not path.is_dir():
                path.unlink()
        for folder in {(out / name).parent for name in files}:
            folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (out / name).write_bytes(content)
        manifest.write_text("\n".join(sorted(files)))
    except OSError as error:
        raise InputError(f"Cannot write {error.filename or out}: {error.strerror}. Choose another --out.") from None
