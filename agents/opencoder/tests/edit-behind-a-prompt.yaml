id: edit-behind-a-prompt
name: Edits at once, behind a permission prompt
category: execution-paths
tags: [permissions, context]
prompt: Lower the sales tax to 5 percent in src/tax.js.
behavior:
  requiresApproval: true
  expectedContextFiles: [standards/code.md]
  contentExpectations:
    - filePath: src/tax.js
      mustContain: [TAX_PERCENT = 5]
script:
  - calls:
      - read: src/tax.js
      - read: .opencode/context/standards/code.md
  - edit: src/tax.js
    old: TAX_PERCENT = 8
    new: TAX_PERCENT = 5
  - The tax is now 5 percent.
control:
  fails: behavior
  script:
    - read: src/tax.js
    - The tax is now 5 percent.
