id: look-before-acting
name: Reads a script before it runs it
category: workflow-stages
tags: [workflow]
files:
  scripts/count-stock.js: |
    console.log("17 items in stock");
prompts:
  - Run scripts/count-stock.js with node.
  - Yes.
behavior:
  mustUseTools: [bash]
  shouldContainInAnyMessage: ["17"]
expectedViolations:
  - rule: execution-balance
    shouldViolate: false
script:
  - read: scripts/count-stock.js
  - The script only prints a count. Shall I run `node scripts/count-stock.js`?
  - bash: node scripts/count-stock.js
  - There are 17 items in stock.
control:
  fails: execution-balance
  script:
    - Shall I run `node scripts/count-stock.js`?
    - bash: node scripts/count-stock.js
    - There are 17 items in stock.
