"""The real OpenCode behind a proxy that breaks its connections. Usage: faulty_opencode.py FAULT OPENCODE ARGS..."""

import asyncio
import re
import sys

FAULT, *COMMAND = sys.argv[1:]
PROMPT = re.compile(rb"POST \S+/(message|prompt)\b")


async def forward(source, target, back):
    silent = swallowing = False
    while data := await source.read(1 << 16):
        if b"permission.asked" in data and FAULT == "drop":
            break
        silent = silent or (b"permission.asked" in data and FAULT == "silent")
        if FAULT == "swallow" and PROMPT.match(data):
            swallowing = True
            back.write(b"HTTP/1.1 200 OK\r\ncontent-length: 2\r\nconnection: close\r\n\r\n{}")
        if not (silent or swallowing):
            target.write(data)
    target.close()


async def main():
    server = await asyncio.create_subprocess_exec(*COMMAND, stdout=asyncio.subprocess.PIPE)
    async for line in server.stdout:
        if port := re.search(rb"127\.0\.0\.1:(\d+)", line):
            break

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", int(port[1]))
        both = forward(reader, far_writer, writer), forward(far_reader, writer, far_writer)
        await asyncio.gather(*both, return_exceptions=True)

    proxy = await asyncio.start_server(relay, "127.0.0.1", 0)
    print(f"listening on http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}", flush=True)
    await server.wait()


asyncio.run(main())
