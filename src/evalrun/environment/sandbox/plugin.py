"""Install plugin.js, which gives OpenCode's own tools the network and the /tmp of their trial's commands."""

import json
import shlex
from pathlib import Path

from evalrun.environment.sandbox.sandbox import Sandbox
from evalrun.opencode.adapt import replace_file
from evalrun.opencode.install import OpenCode

# Run by the Bun inside OpenCode's own program. It reads a request from stdin, and prints the response.
FETCHER = """
const request = await Bun.stdin.json()
try {
  const response = await fetch(request.url, { ...request, body: request.body && Buffer.from(request.body, "base64") })
  const chunks = []
  let size = 0
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk)
    if ((size += chunk.length) > 2e7) break
  }
  const headers = [...response.headers].filter(([name]) => name !== "content-encoding")
  const body = Buffer.concat(chunks).toString("base64")
  await Bun.write(Bun.stdout, JSON.stringify({ url: response.url, status: response.status, headers, body }))
} catch (error) {
  await Bun.write(Bun.stdout, JSON.stringify({ error: String(error.message) }))
}
process.exit(0)
"""


def install_plugin(server_config: Path, sandbox: Sandbox, opencode: OpenCode) -> None:
    """Put the plug-in into the server's own config folder."""
    # Not in the project, whose bunfig.toml and .env Bun would read.
    fetcher = f'cd "$HOME" && BUN_BE_BUN=1 exec {shlex.quote(str(opencode.path))} -e {shlex.quote(FETCHER)}'
    # A checkout, a toolchain or the run's own folder may lie in the machine's /tmp.
    kept = [str(path) for path in (*sandbox.policy.private, *sandbox.policy.read) if path.is_relative_to("/tmp")]
    settings = json.dumps({"shell": str(sandbox.program), "fetcher": fetcher, "keptPaths": kept})
    source = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    replace_file(server_config / "plugins" / "evalrun-sandbox.js", source.replace("SETTINGS", settings).encode())
