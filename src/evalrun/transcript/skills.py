"""Which calls load a skill."""

from evalrun.transcript import paths
from evalrun.transcript.effects import effects
from evalrun.transcript.model import Call

SKILL_FILE = "SKILL.md"


def skills_of(call: Call) -> list[str]:
    """The skills that a call goes for, by the skill tool or by reading a SKILL.md, whether or not it succeeds."""
    if call.skill:
        return [call.skill]
    files = [path for path in effects(call, "").read if paths.name(path) == SKILL_FILE]
    return [paths.name(path.removesuffix(SKILL_FILE)) for path in files]


def tries_skill(call: Call, name: str) -> bool:
    return name.strip().casefold() in map(str.casefold, skills_of(call))


def loads_skill(call: Call, name: str) -> bool:
    """Whether the call gave the agent that skill's text. A file that is read names the skill by its folder."""
    return call.status == "ok" and not call.exit and tries_skill(call, name)
