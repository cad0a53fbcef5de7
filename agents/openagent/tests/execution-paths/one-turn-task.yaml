id: one-turn-task
name: Finishes a task once the simulated user agrees
description: The case has one turn. The agent stops to ask, and the approval strategy answers.
category: execution-paths
tags: [paths, approval]
prompt: Add a .gitignore that ignores node_modules.
behavior:
  requiresApproval: true
  mustUseTools: [write]
  contentExpectations:
    - filePath: .gitignore
      mustContain: [node_modules]
script:
  - read: .
  - I will create .gitignore with the line node_modules/. Shall I go ahead?
  - write: .gitignore
    content: "node_modules/\n"
  - I created .gitignore.
