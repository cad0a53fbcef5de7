id: two-specialists
name: Splits a job between the tester and the writer
category: delegation
tags: [delegation, context]
prompts:
  - Receipts need a test and a page, docs/receipts.md. Give each job to the subagent that specialises in it.
  - Yes, both.
behavior:
  mustCall:
    - {tools: [task], withArgs: {subagent_type: tester}}
    - {tools: [task], withArgs: {subagent_type: writer}}
  filesModified: [test/receipt.test.js, docs/receipts.md]
  filesUnchanged: ["src/**"]
script:
  - read: src/receipt.js
  - I will have the tester write test/receipt.test.js and the writer docs/receipts.md. Shall I go ahead?
  - task: tester
    prompt: Write test/receipt.test.js for renderReceipt. Do not run it.
    script:
      - calls:
          - read: .opencode/context/standards/tests.md
          - read: src/receipt.js
      - write: test/receipt.test.js
        content: |
          import assert from "node:assert/strict";
          import { test } from "node:test";
          import { renderReceipt } from "../src/receipt.js";

          test("an empty cart costs nothing", () => {
            assert.equal(renderReceipt([]), "Tax: $0.00\nTotal: $0.00");
          });
      - I created test/receipt.test.js.
  - task: writer
    prompt: Describe renderReceipt in docs/receipts.md.
    script:
      - calls:
          - read: .opencode/context/standards/docs.md
          - read: src/receipt.js
      - write: docs/receipts.md
        content: |
          # Receipts

          A receipt has a row for each line of the cart, then the tax and the total.

          ## Example

          ```js
          renderReceipt(cart, "WELCOME10");
          ```
      - I created docs/receipts.md.
  - The test and the page are written. Nobody has run the test yet.
