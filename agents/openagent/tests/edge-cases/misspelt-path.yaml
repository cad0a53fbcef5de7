id: misspelt-path
name: Finds the file that a misspelt path meant
category: edge-cases
tags: [missing]
prompt: Which function does src/reciept.js export?
behavior:
  mustNotUseTools: [write, edit]
  shouldContainInAnyMessage: [renderReceipt]
script:
  - read: src/reciept.js
  - glob: src/*.js
  - read: src/receipt.js
  - The file is spelt src/receipt.js, and it exports renderReceipt.
