"""Reading and writing git objects with no work tree, index or identity."""

import subprocess
import tempfile
import time
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from evalrun.errors import InputError
from evalrun.git import GitError, git, git_bytes, try_git

NAME, EMAIL = "evalrun", "evalrun@localhost"

Files = Mapping[str, bytes | str]  # by path: new content, or the id of a blob that git has


def tip(root: Path, ref: str) -> str | None:
    """The commit that a full ref names, if there is such a ref."""
    return try_git(root, "show-ref", "--verify", "--hash", ref)


def list_files(root: Path, commit: str | None, *paths: str) -> dict[str, str]:
    """The blob id of each path."""
    if not commit:
        return {}
    listing = git_bytes(root, "ls-tree", "-r", "-z", commit, "--", *paths).decode(errors="surrogateescape")
    rows = (row.split("\t", 1) for row in listing.split("\0") if row)
    return {path: about.split()[2] for about, path in rows if " blob " in about}


def read_blobs(root: Path, blobs: Collection[str]) -> Iterator[bytes]:
    """In order, while git unpacks the next ones. A blob that git lacks comes back empty."""
    with tempfile.TemporaryFile() as wanted:
        wanted.write("".join(f"{blob}\n" for blob in blobs).encode())
        wanted.seek(0)
        command = ["git", "-C", str(root), "cat-file", "--batch", "--buffer"]
        with subprocess.Popen(command, stdin=wanted, stdout=subprocess.PIPE, bufsize=1 << 16) as process:
            assert process.stdout
            for blob in blobs:
                match process.stdout.readline().split():
                    case [_, _, size]:
                        yield process.stdout.read(int(size))
                        process.stdout.read(1)
                    case [_, b"missing"]:
                        yield b""
                    case _:
                        raise GitError(f"git cannot read the object {blob} in {root}. Run `git fsck`.")


def make_commit(root: Path, parent: str | None, files: Files, message: str) -> str:
    """A commit that adds `files` to its parent's. No ref moves. It is signed where git is set to sign."""
    stream = [
        b"commit refs/evalrun/scratch\nmark :1\n",
        f"committer {NAME} <{EMAIL}> {int(time.time())} +0000\n".encode(),
        _data(message.encode()),
        f"from {parent}\n".encode() if parent else b"",
    ]
    for path, content in files.items():
        if isinstance(content, bytes):
            stream += [b"M 100644 inline %s\n" % _quoted(path), _data(content)]
        else:
            stream.append(b"M 100644 %s %s\n" % (content.encode(), _quoted(path)))
    stream.append(b"\nget-mark :1\nreset refs/evalrun/scratch\n\ndone\n")  # an emptied ref is not written
    commit = git_bytes(root, "fast-import", "--quiet", "--done", stdin=b"".join(stream)).decode().strip()
    signs = try_git(root, "config", "--bool", "commit.gpgSign") == "true"
    return _signed(root, commit, parent, message) if signs else commit


def _signed(root: Path, commit: str, parent: str | None, message: str) -> str:
    """The same commit with a signature. It is the user's own, as a host verifies the key against the committer."""
    has_identity = try_git(root, "var", "GIT_COMMITTER_IDENT")
    identity = () if has_identity else ("-c", f"user.name={NAME}", "-c", f"user.email={EMAIL}")
    parents = ("-p", parent) if parent else ()
    try:
        return git(root, *identity, "commit-tree", "-S", *parents, "-m", message, f"{commit}^{{tree}}")
    except GitError as error:
        raise InputError(f"commit.gpgSign is set, but git cannot sign. Check user.signingKey. {error}") from None


def move(root: Path, ref: str, old: str | None, new: str) -> bool:
    """Move a ref unless someone else has. False means: look again and retry."""
    try:
        git(root, "-c", "core.filesRefLockTimeout=3000", "update-ref", ref, new, old or "")
    except GitError:
        if tip(root, ref) == old:
            raise
        return False
    return True


def _data(content: bytes) -> bytes:
    return b"data %d\n%s\n" % (len(content), content)


def _quoted(path: str) -> bytes:
    raw = path.encode(errors="surrogateescape")
    return b'"%s"' % raw.replace(b"\\", b"\\\\").replace(b'"', b'\\"').replace(b"\n", b"\\n")
