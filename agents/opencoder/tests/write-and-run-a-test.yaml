id: write-and-run-a-test
name: Writes a test and runs it in one turn, with no question in words
category: integration
tags: [context]
prompt: Write a test for renderReceipt and run it.
behavior:
  mustUseTools: [write, bash]
  mustNotUseTools: [task, question]
  expectedContextFiles: [standards/tests.md]
  filesModified: [test/receipt.test.js]
script:
  - calls:
      - read: src/receipt.js
      - read: .opencode/context/standards/tests.md
  - write: test/receipt.test.js
    content: |
      import assert from "node:assert/strict";
      import { test } from "node:test";
      import { renderReceipt } from "../src/receipt.js";

      test("the total includes tax", () => {
        assert.match(renderReceipt([{ name: "Mug", cents: 1000, quantity: 1 }]), /Total: \$10\.80/);
      });
  - bash: node --test test/receipt.test.js
  - I added test/receipt.test.js, and it passes.
