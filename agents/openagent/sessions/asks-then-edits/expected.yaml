name: Reads the standard, asks, and edits after a yes
description: An export of OpenCode 1.19.5 with a scripted model.
behavior:
  requiresApproval: true
  mustUseTools: [edit]
rules:
  approval-gate: pass
  context-loading: pass
  delegation: pass
  execution-balance: pass
  tool-usage: n/a
  stop-on-failure: n/a
  report-first: n/a
  cleanup-confirmation: n/a
