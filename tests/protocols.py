"""The wire formats of model providers, as far as a stand-in needs them: who said what, and how a reply is streamed."""

import json
from dataclasses import dataclass, field

INPUT_TOKENS, OUTPUT_TOKENS = 1000, 50


@dataclass
class Completion:
    text: str = ""
    calls: list = field(default_factory=list)  # each an id, a name and the arguments
    cut_off: bool = False  # by the output limit
    broken: bool = False  # by an overloaded provider, after the text


def _text(content):
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content or [])


class Chat:
    """OpenAI's chat completions, which most local servers speak too."""

    npm, path = "@ai-sdk/openai-compatible", "/chat/completions"

    def said(self, body):
        return [(message["role"], _text(message.get("content"))) for message in body["messages"]]

    def tools(self, body):
        return {tool["function"]["name"]: tool["function"] for tool in body.get("tools", [])}

    def stream(self, completion):
        delta = {"role": "assistant", "content": completion.text}
        for index, (id, name, arguments) in enumerate(completion.calls):
            function = {"name": name, "arguments": json.dumps(arguments)}
            delta.setdefault("tool_calls", []).append(
                {"index": index, "id": id, "type": "function", "function": function}
            )
        yield {"id": "standin", "choices": [{"index": 0, "delta": delta}]}
        if completion.broken:
            yield {"error": {"type": "server_error", "code": "server_error", "message": "Overloaded"}}
            return
        finish = "length" if completion.cut_off else "tool_calls" if completion.calls else "stop"
        usage = {
            "prompt_tokens": INPUT_TOKENS,
            "completion_tokens": OUTPUT_TOKENS,
            "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
        }
        yield {"id": "standin", "choices": [{"index": 0, "delta": {}, "finish_reason": finish}], "usage": usage}
        yield "[DONE]"


class Anthropic:
    npm, path = "@ai-sdk/anthropic", "/messages"

    def said(self, body):
        messages = [(message["role"], _text(message["content"])) for message in body["messages"]]
        return [("system", _text(body.get("system"))), *messages]

    def tools(self, body):
        return {tool["name"]: tool for tool in body.get("tools", [])}

    def stream(self, completion):
        message = {"id": "msg_1", "role": "assistant", "content": [], "usage": {"input_tokens": INPUT_TOKENS}}
        yield {"type": "message_start", "message": message}
        blocks = []
        if completion.text:
            blocks.append(({"type": "text", "text": ""}, {"type": "text_delta", "text": completion.text}))
        for id, name, arguments in completion.calls:
            start = {"type": "tool_use", "id": id, "name": name, "input": {}}
            blocks.append((start, {"type": "input_json_delta", "partial_json": json.dumps(arguments)}))
        for index, (start, delta) in enumerate(blocks):
            yield {"type": "content_block_start", "index": index, "content_block": start}
            yield {"type": "content_block_delta", "index": index, "delta": delta}
            if completion.broken:
                yield {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}
                return
            yield {"type": "content_block_stop", "index": index}
        finish = "max_tokens" if completion.cut_off else "tool_use" if completion.calls else "end_turn"
        yield {"type": "message_delta", "delta": {"stop_reason": finish}, "usage": {"output_tokens": OUTPUT_TOKENS}}
        yield {"type": "message_stop"}


class Responses:
    """OpenAI's Responses API."""

    npm, path = "@ai-sdk/openai", "/responses"

    def said(self, body):
        said = [("system", body.get("instructions") or "")]
        for item in body["input"]:
            role = item.get("role") or ("tool" if item["type"] == "function_call_output" else "assistant")
            if (role, said[-1][0]) != ("assistant", "assistant"):  # a reply's text and calls are separate items
                said.append(("system" if role == "developer" else role, _text(item.get("content"))))
        return said

    def tools(self, body):
        return {tool["name"]: tool for tool in body.get("tools", [])}

    def stream(self, completion):
        response = {"id": "resp_1", "created_at": 1, "model": "standin"}
        yield {"type": "response.created", "response": response}
        if completion.text:
            item = {"type": "message", "id": "msg_1", "role": "assistant"}
            yield {"type": "response.output_item.added", "output_index": 0, "item": item}
            yield {"type": "response.output_text.delta", "item_id": "msg_1", "delta": completion.text}
            if completion.broken:
                error = {"type": "server_error", "code": "server_is_overloaded", "message": "Overloaded"}
                yield {"type": "error", "sequence_number": 3, "error": error}
                return
            yield {"type": "response.output_item.done", "output_index": 0, "item": item}
        for index, (id, name, arguments) in enumerate(completion.calls, 1):
            item = {"type": "function_call", "id": f"fc_{index}", "call_id": id, "name": name, "arguments": ""}
            yield {"type": "response.output_item.added", "output_index": index, "item": item}
            done = item | {"arguments": json.dumps(arguments), "status": "completed"}
            yield {"type": "response.output_item.done", "output_index": index, "item": done}
        response = response | {"usage": {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS}}
        if completion.cut_off:
            response["incomplete_details"] = {"reason": "max_output_tokens"}
        yield {"type": "response.incomplete" if completion.cut_off else "response.completed", "response": response}


class Gemini:
    npm, path = "@ai-sdk/google", ":streamGenerateContent"

    def said(self, body):
        roles = {"model": "assistant", "user": "user"}
        messages = [(roles[content["role"]], _text(content["parts"])) for content in body["contents"]]
        return [("system", _text(body.get("systemInstruction", {}).get("parts"))), *messages]

    def tools(self, body):
        return {tool["name"]: tool for group in body.get("tools", []) for tool in group["functionDeclarations"]}

    def stream(self, completion):
        parts = [{"text": completion.text}] if completion.text else []
        parts += [{"functionCall": {"name": name, "args": arguments}} for _, name, arguments in completion.calls]
        finish = "MAX_TOKENS" if completion.cut_off else "STOP"
        usage = {"promptTokenCount": INPUT_TOKENS, "candidatesTokenCount": OUTPUT_TOKENS}
        candidate = {"content": {"role": "model", "parts": parts}, "finishReason": finish}
        yield {"candidates": [candidate], "usageMetadata": usage}


PROTOCOLS = {"chat": Chat(), "anthropic": Anthropic(), "responses": Responses(), "gemini": Gemini()}
