"""MCP tools with canned answers, as a case or a config declares them."""

import re
from typing import Any, Literal

from evalrun.cases.keys import Keys

JsonType = Literal["string", "number", "integer", "boolean", "array", "object"]


class MockAnswer(Keys):
    """What a mock tool says to the calls whose arguments include `when`."""

    when: dict[str, Any] = {}
    result: Any = None  # text as it is; anything else as JSON
    error: str | None = None


class MockTool(Keys):
    """A tool of a mock server. The first of `answers` that fits a call applies, else `error` or `result`."""

    description: str = ""
    parameters: dict[str, JsonType | dict[str, Any]] = {}  # each a JSON type's name, or a JSON Schema
    required: list[str] = []
    answers: list[MockAnswer] = []
    result: Any = None
    error: str | None = None


Mocks = dict[str, dict[str, MockTool]]  # by server, then by tool


def merge_mocks(of_config: Mocks, of_case: Mocks) -> Mocks:
    """A case's tool replaces the config's tool of the same name."""
    return {server: of_config.get(server, {}) | of_case.get(server, {}) for server in of_config | of_case}


def tool_name(server: str, tool: str) -> str:
    """The name under which OpenCode offers a server's tool to the model."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", f"{server}_{tool}")


def tool_names(mocks: Mocks) -> list[str]:
    return [tool_name(server, tool) for server, tools in mocks.items() for tool in tools]
