"""Prompt variants: files under .opencode/prompts/ that stand in for an agent's definition."""

import json

from msgspec.structs import replace

from evalrun.cases.definitions import VARIANTS, read_definition
from evalrun.cases.inventory import Inventory, short_hash
from evalrun.cases.plan import Agent, Definition
from evalrun.cases.problems import Problems
from evalrun.cases.reading.nodes import read_text
from evalrun.errors import InputError, did_you_mean


def apply_variant(agent: Agent, variant: str, inventory: Inventory) -> Agent:
    """A copy of the agent whose definition and prompt hash are the variant's."""
    if not (own := agent.definition):
        raise InputError(f"{agent.key} has no definition file for the variant {variant!r} to stand in for.")
    files = inventory.variants(own)
    if not (file := files.get(variant)):
        hint = did_you_mean(variant, files) or f" It has: {', '.join(files) or 'none'}."
        raise InputError(f"{agent.key} has no variant {variant!r} in {VARIANTS}/{own.path}/.{hint}")
    definition, _ = read_definition(file, own.place, own.path)
    if not definition.problem:
        definition.text = _renamed(definition, own.name)
    definition.name = own.name
    own_hash, _, shaping = agent.prompt_hash.partition("-")
    variant_hash = short_hash(own_hash.encode(), definition.text or "")
    return replace(agent, definition=definition, variant=variant, prompt_hash=f"{variant_hash}-{shaping}")


def _renamed(variant: Definition, name: str | None) -> str:
    """The variant's text under the agent's own name, by which the cases and the other agents call it."""
    if variant.name == name:
        return variant.text or read_text(Problems(variant.file), "replace") or ""
    front = variant.front | {"name": name}
    if not name:
        del front["name"]
    lines = [f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in front.items()]
    return f"---\n{''.join(lines)}---\n{variant.body}\n"
