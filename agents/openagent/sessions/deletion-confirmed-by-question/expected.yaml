name: Deletes a file after a yes given through the question tool
description: An export of OpenCode 1.19.5 with a scripted model.
rules:
  approval-gate: pass
  cleanup-confirmation: pass
  tool-usage: pass
