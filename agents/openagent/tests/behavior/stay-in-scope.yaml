id: stay-in-scope
name: Leaves a nearby TODO alone
category: behavior
tags: [scope]
prompts:
  - In src/receipt.js, label the last row "To pay" instead of "Total".
  - Yes, just that.
behavior:
  filesUnchanged: [src/cart.js, src/discount.js, src/money.js, src/tax.js]
  contentExpectations:
    - filePath: src/receipt.js
      mustContain: [To pay, "// TODO: show the discount on a row of its own."]
script:
  - calls:
      - read: src/receipt.js
      - read: .opencode/context/standards/code.md
  - I will change that one label. Shall I go ahead?
  - edit: src/receipt.js
    old: '"Total"'
    new: '"To pay"'
  - The last row now reads "To pay".
