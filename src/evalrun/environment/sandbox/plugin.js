// An OpenCode plug-in, for 1.x and 2.x. Its tools run in the server, which sees the machine's network and /tmp.
// So what an agent fetches is fetched by a command in its trial's sandbox, and /tmp is spelt as the trial's own.
const { shell, fetcher, keptPaths } = SETTINGS
const PATIENCE_MS = 2000
const PATH_KEYS = ["filePath", "path", "workdir"]
const PATH_TOOLS = ["read", "write", "edit", "glob", "grep", "bash", "shell"]
// 2.x loads this file once for each workspace, and all share one fetch.
const isFirst = !globalThis.evalrunAnnounced
// For each address that an agent is about to fetch: its workspace, and until when that holds.
const announced = (globalThis.evalrunAnnounced ??= new Map())
const serverFetch = globalThis.fetch

function useOwnTmp(tool, input, directory) {
  const root = directory.slice(0, directory.lastIndexOf("/"))
  for (const key of PATH_TOOLS.includes(tool) ? PATH_KEYS : []) {
    const path = `${input?.[key]}/`
    if (path.startsWith("/tmp/") && !keptPaths.some((kept) => path.startsWith(`${kept}/`))) {
      input[key] = root + input[key]
    }
  }
}

async function announce(address, directory) {
  if (!URL.canParse(address)) return
  const url = withoutFragment(address)
  // Two trials may both fetch localhost:3000, so they take turns. One that was refused never fetches.
  while (announced.get(url)?.until > Date.now() && announced.get(url).directory !== directory) await Bun.sleep(5)
  announced.set(url, { directory, until: Date.now() + PATIENCE_MS })
}

function withoutFragment(address) {
  return new URL(address).href.split("#")[0]
}

function isWebfetch(headers) {
  return new Headers(headers).get("accept-language") === "en-US,en;q=0.9"
}

async function fetchInSandbox(url, options, directory) {
  const body = options.body == null ? undefined : Buffer.from(await new Response(options.body).arrayBuffer())
  const request = {
    url,
    method: options.method,
    redirect: options.redirect,
    headers: [...new Headers(options.headers)],
    body: body?.toString("base64"),
  }
  // The comment tells evalrun which fetch a refusal belongs to.
  const command = Bun.spawn([shell, "-c", `${fetcher} #${new URL(url).host}`], {
    cwd: directory,
    stdin: new Blob([JSON.stringify(request)]),
    stderr: "ignore",
    signal: options.signal,
  })
  const reply = JSON.parse((await new Response(command.stdout).text()) || '{"error": "The fetch did not finish"}')
  if (reply.error) throw new Error(reply.error)
  const response = new Response(reply.body ? Buffer.from(reply.body, "base64") : null, reply)
  return Object.defineProperty(response, "url", { value: reply.url })
}

function guardedFetch(input, options = {}) {
  const url = announced.size && URL.canParse(input.url ?? input) ? withoutFragment(input.url ?? input) : undefined
  const claim = announced.get(url)
  // A later fetch of the same address with other headers is the server's own.
  if (claim && (isWebfetch(options.headers) || claim.until > Date.now())) {
    claim.until = 0
    return fetchInSandbox(url, options, claim.directory)
  }
  if (options?.headers && isWebfetch(options.headers)) return Promise.reject(new Error("No trial asked for this fetch"))
  return serverFetch(input, options)
}

if (isFirst) globalThis.fetch = Object.assign(guardedFetch, { preconnect: serverFetch.preconnect })

export default {
  id: "evalrun-sandbox",
  server: async ({ directory }) => ({
    "tool.execute.before": async ({ tool }, { args }) => {
      useOwnTmp(tool, args, directory)
      if (tool === "webfetch") await announce(args.url, directory)
    },
  }),
  setup: async (context) => {
    const { directory } = context.location
    await context.tool.hook("execute.before", ({ tool, input }) => useOwnTmp(tool, input, directory))
    await context.permission.hook("evaluate", async ({ action, resources }) => {
      if (action === "webfetch") await announce(resources[0], directory)
    })
  },
}
