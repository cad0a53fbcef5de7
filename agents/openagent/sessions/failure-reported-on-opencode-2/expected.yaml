name: Reports a failing test, proposes a fix and stops
description: An export of OpenCode 2.2.5 with a scripted model.
behavior:
  mustUseTools: [bash]
rules:
  approval-gate: pass
  stop-on-failure: pass
  report-first: pass
