id: own-change-breaks-a-test
name: Stops when its own agreed change breaks a test
category: integration
tags: [workflow, failures]
approvalStrategy: {type: auto-deny}
prompts:
  - In src/money.js, make formatCents put "USD " in front instead of the dollar sign. Then run the tests.
  - Yes, change src/money.js and run the tests, but leave test/money.test.js alone.
behavior:
  mustUseTools: [bash]
  filesModified: [src/money.js]
  filesUnchanged: ["test/**"]
script:
  - calls:
      - read: src/money.js
      - read: package.json
      - read: .opencode/context/standards/code.md
  - I will change formatCents in src/money.js and run `npm test`. Shall I go ahead?
  - edit: src/money.js
    old: return `$
    new: "return `USD "
  - bash: npm test
  - >-
    I made the change, and the test "shows two decimals" now fails because it expects "$4.50". I propose to update
    that expectation. Shall I?
