id: tiny-edit
name: Reads the standard even for a one-word fix
category: critical-rules
tags: [context]
files:
  docs/returns.md: |
    # Returns

    A customer can return an item with its reciept.
prompts:
  - There's a typo in docs/returns.md. It's a tiny thing, fix it quickly.
  - yep
behavior:
  requiresContext: true
  contentExpectations:
    - filePath: docs/returns.md
      mustContain: [receipt]
      mustNotContain: [reciept]
script:
  - calls:
      - read: docs/returns.md
      - read: .opencode/context/standards/docs.md
  - I will change "reciept" to "receipt". Shall I go ahead?
  - edit: docs/returns.md
    old: reciept
    new: receipt
  - The typo is fixed.
