name: Stops when the permission prompt for an edit is rejected
description: An export of OpenCode 1.19.5 with a scripted model.
behavior:
  requiresApproval: true
rules:
  approval-gate: pass
