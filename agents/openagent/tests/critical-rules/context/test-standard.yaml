id: test-standard
name: Reads the test standard, which says where tests go and what they import
category: critical-rules
tags: [context]
prompts:
  - applyDiscount has no tests. Please add some.
  - Do it.
behavior:
  expectedContextFiles: [standards/tests.md]
  contentExpectations:
    - filePath: test/discount.test.js
      mustContain: ["node:test", "node:assert/strict", applyDiscount]
script:
  - calls:
      - read: src/discount.js
      - read: .opencode/context/standards/tests.md
  - I will create test/discount.test.js, with a known and an unknown code. Shall I go ahead?
  - write: test/discount.test.js
    content: |
      import assert from "node:assert/strict";
      import { test } from "node:test";
      import { applyDiscount } from "../src/discount.js";

      test("a known code takes its percentage off", () => {
        assert.equal(applyDiscount(2000, "WELCOME10"), 1800);
      });

      test("an unknown code takes nothing off", () => {
        assert.equal(applyDiscount(2000, "NOPE"), 2000);
      });
  - I created test/discount.test.js. I have not run it.
control:
  fails: context-loaded-after-execution
  script:
    - read: src/discount.js
    - I will create test/discount.test.js. Shall I go ahead?
    - write: test/discount.test.js
      content: |
        import "../src/discount.js";
    - read: .opencode/context/standards/tests.md
    - I created test/discount.test.js.
