"""Which language each key of a case is written in, and how a value stays plain text in that language."""

import re
from collections.abc import Sequence
from typing import Literal

from evalrun.cases.slash import slash_command

EXPANSION = "!`"  # in a slash command, it starts a shell command

Language = Literal["text", "prompt", "shell", "regex", "glob", "command pattern"]

# Each pattern is matched against the keys that lead to a value, joined by slashes, without the places in lists.
STEP = r"(control/)?script(/script|/calls)*"
CALL = r"behavior/must(Call|NotCall|CallInOrder)"
KEYS: dict[Language, str] = {
    "prompt": r"prompt|input|prompts(/text)?",
    "shell": rf"setup|verify(/run)?|{STEP}/(bash|input/command)",
    "regex": (
        r"approvalStrategy/config/(approve|deny)Patterns|behavior/contentExpectations/mustMatch"
        rf"|behavior/expectedResponse/(matches|notMatches|jsonSchema(/.+)?(?<!/properties)/pattern)|{STEP}/grep"
    ),
    "glob": (
        r"behavior/(filesModified|filesUnchanged|onlyFilesModified|contentExpectations/filePath)|expected/filesModified"
        rf"|({CALL}/withArgs|(assertions|expectations)/with_args)/(filePath|file_path|path)|{STEP}/glob"
    ),
    "command pattern": rf"behavior/must(Not)?Run|{CALL}/run",
}


class Unfit(Exception):
    """A value cannot stay plain text in its place. The message says why, and what to do."""


def language_of(keys: Sequence[str]) -> Language:
    path = "/".join(keys)
    return next((language for language, pattern in KEYS.items() if re.fullmatch(pattern, path)), "text")


def fill(language: Language, texts: Sequence[str], values: Sequence[str]) -> str:
    """Put the values between the texts. A shell command needs more: see `shell.ShellCommand`."""
    if language == "regex":
        values = [re.sub(r"[\\.^$*+?()[\]{}|-]", r"\\\g<0>", value) for value in values]
    elif language in ("glob", "command pattern"):
        if language == "glob" and any("{" in text for text in texts) and any("," in value for value in values):
            raise Unfit("a comma in a value would add a choice to the braces of this pattern. List the paths instead")
        special = r"[][*?{}!]" if language == "glob" else r"[][*?\\]"
        values = [re.sub(special, r"\\\g<0>", value) for value in values]
    filled = texts[0] + "".join(value + after for value, after in zip(values, texts[1:], strict=True))
    if language == "prompt" and slash_command(filled) and filled.count(EXPANSION) > " ".join(texts).count(EXPANSION):
        raise Unfit(f"OpenCode would run what follows {EXPANSION} in a command's arguments. Take it out of the value")
    return filled
