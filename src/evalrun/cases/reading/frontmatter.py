"""Reads an agent's Markdown file as OpenCode 1.x does.

Where OpenCode cannot parse the front matter it says nothing, and the agent may do everything.
"""

import re
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from evalrun.cases.problems import Problems
from evalrun.cases.reading.nodes import Node, SyntaxProblem, parse

Effect = Literal["allow", "ask", "deny"]
COLOUR = "^(#[0-9a-fA-F]{6}|primary|secondary|accent|success|warning|error|info)$"
ALL_POWERFUL = "OpenCode would say nothing and let this agent do everything."
NO_PROMPT = "the agent has no prompt, so OpenCode's own would be tested. Write one here."
UNQUOTED_COLON = re.compile(r"^([A-Za-z_]\w*)[ \t]*:[ \t]*+([^\"'\n](?<=:).*|[^\"'\n].*:.*)$", re.MULTILINE | re.ASCII)


class Checked(Struct):
    """With another type in one of these keys, OpenCode refuses the whole project."""

    name: str = ""
    description: str = ""
    model: str = ""
    mode: Literal["subagent", "primary", "all"] = "all"
    temperature: float = 0
    top_p: float = 0
    disable: bool = False
    hidden: bool = False
    color: Annotated[str, Meta(pattern=COLOUR)] = ""
    steps: Annotated[int, Meta(gt=0)] = 1
    tools: dict[str, bool] = {}
    permission: Effect | dict[str, Effect | dict[str, Effect]] = {}


class Parts(Struct):
    front: dict[str, Any] = {}
    body: str = ""
    repaired: str | None = None  # the file with its colons made safe


def split(text: str, found: Problems, *, built_in: bool = False) -> Parts:
    """Part the front matter from the prompt. A file that only adjusts a `built_in` agent needs no prompt."""
    if "\0" in text[:8]:
        found.error(1, f"the file is UTF-16. Save it as UTF-8. {ALL_POWERFUL}")
        return Parts()
    if not re.match(r"---(?!-)", text):
        if re.match(r"\s*-{3,}[ \t]*\n(#.*\n|\n)*[\w-]+:", text):
            found.error(1, f"front matter must start with exactly `---` at the very top. {ALL_POWERFUL}")
        if not text.strip() and not built_in:
            found.error(1, NO_PROMPT)
        return Parts(body=text.strip())
    opening, _, rest = text.partition("\n")
    matter, closing, body = f"\n{rest}".partition("\n---")
    if opening[3:].strip().lower() not in ("", "yaml", "yml", "json"):
        found.error(1, f"the first line must be `---` alone. {ALL_POWERFUL}")
        return Parts(body=body.strip())
    if not closing:
        found.error(1, "the front matter never ends, so the agent has no prompt. Close it with `---`.")
        return Parts()
    parts = Parts(body=body.strip())
    try:
        node = parse(matter)
    except SyntaxProblem as problem:
        safe = UNQUOTED_COLON.sub(lambda match: f"{match[1]}: |-\n  {match[2].strip()}", matter)
        try:
            node = parse(safe if opening == "---" else matter)
        except SyntaxProblem:
            found.error(problem.line, f"{problem} {ALL_POWERFUL}")
            return parts
        parts.repaired = f"---{safe}\n---{body}"
        found.warn(
            problem.line,
            "put quotes around this value. OpenCode 1.x forgives the colon only the first time that it reads the "
            "file; in a second folder or after a reload, the agent may do everything.",
        )
    parts.front = _front(node, found)
    disabled = parts.front.get("disable") or parts.front.get("disabled")
    if not (parts.body or built_in or disabled):
        found.error(matter.count("\n") + 2, NO_PROMPT)
    return parts


def _front(node: Node, found: Problems) -> dict[str, Any]:
    front = node.data()
    if not isinstance(front, dict):
        if front is not None:
            found.error(node.line, f"the front matter must be lines of `key: value`. {ALL_POWERFUL}")
        return {}
    for key in Checked.__struct_fields__:
        try:
            msgspec.convert({key: front[key]} if key in front else {}, Checked)
        except msgspec.ValidationError as error:
            found.error(node.at(key).line, f"OpenCode refuses the project for this `{key}`: {error}. Mend the value.")
    if isinstance(front.get("permissions"), dict):
        message = "OpenCode 1.x ignores `permissions`, and 2.x drops the agent for it. Rename it to `permission`."
        found.warn(node.at("permissions").line, message)
    return front
