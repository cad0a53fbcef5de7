"""Serves mock tools over MCP on loopback. The SDK takes a second to import, so only a run with mocks loads this."""

import socket
import threading
from typing import Any

import uvicorn
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

from evalrun.cases.mocks import MockTool
from evalrun.mocks.answers import Answer, answer, input_schema

STOP_SECONDS = 5


class MockServer:
    """Plays any number of MCP servers, each at a path of its own, in a thread."""

    def __init__(self) -> None:
        self.tools: dict[str, dict[str, MockTool]] = {}  # by path
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        protocol: Server[Any] = Server("evalrun", on_list_tools=self._list_tools, on_call_tool=self._call_tool)
        app = protocol.streamable_http_app(streamable_http_path="/{path}", json_response=True, stateless_http=True)
        self._http = uvicorn.Server(uvicorn.Config(app, log_config=None, log_level="critical", ws="none"))
        self._thread = threading.Thread(target=self._http.run, args=([listener],), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._http.should_exit = self._http.force_exit = True
        self._thread.join(STOP_SECONDS)

    def _tools_at(self, context: ServerRequestContext[Any, Any]) -> dict[str, MockTool]:
        return self.tools.get(context.request.path_params["path"], {}) if context.request else {}

    async def _list_tools(self, context: ServerRequestContext[Any, Any], _: object) -> types.ListToolsResult:
        tools = [
            types.Tool(name=name, description=tool.description or name, input_schema=input_schema(tool))
            for name, tool in self._tools_at(context).items()
        ]
        return types.ListToolsResult(tools=tools)

    async def _call_tool(
        self, context: ServerRequestContext[Any, Any], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        tool = self._tools_at(context).get(call.name)
        said = answer(tool, call.arguments or {}) if tool else Answer(f"Unknown tool: {call.name}", is_error=True)
        return types.CallToolResult(content=[types.TextContent(type="text", text=said.text)], is_error=said.is_error)
