"""The names by which a user can point to a run."""

import re

from evalrun.errors import InputError, did_you_mean


def pick_run(name: str, newest_first: list[str], advice: str) -> str:
    """The id that is meant: by itself, a unique part of it, `latest`, `previous`, or `latest~N`."""
    word = name.strip().lower()
    if back := re.fullmatch(r"latest(?:~(\d{1,9}))?", "latest~1" if word == "previous" else word):
        found = newest_first[int(back[1] or 0) :][:1]
    else:
        found = [run_id for run_id in newest_first if word in run_id]
    if len(found) > 1:
        raise InputError(f"{name} fits {len(found)} runs, such as {found[0]} and {found[1]}. Give more of the id.")
    if not found:
        hint = did_you_mean(word, ["latest", "previous", *newest_first[:200]], 1) if not back else ""
        raise InputError(f"There is no run {name}.{hint} {advice}")
    return found[0]
