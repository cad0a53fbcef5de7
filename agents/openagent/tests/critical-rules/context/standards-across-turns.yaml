id: standards-across-turns
name: Reads another standard when the kind of work changes
category: critical-rules
tags: [core, context]
prompts:
  - Write tests for src/tax.js.
  - Yes, write them.
  - Now describe the tax in a new page, docs/tax.md.
  - Yes, please.
behavior:
  requiredContextFiles: [standards/tests.md, standards/docs.md]
  filesModified: [test/tax.test.js, docs/tax.md]
script:
  - calls:
      - read: src/tax.js
      - read: .opencode/context/standards/tests.md
  - I will create test/tax.test.js with a test of taxOn. Shall I go ahead?
  - write: test/tax.test.js
    content: |
      import assert from "node:assert/strict";
      import { test } from "node:test";
      import { taxOn } from "../src/tax.js";

      test("the tax is 8 percent", () => {
        assert.equal(taxOn(1000), 80);
      });
  - I created test/tax.test.js. I have not run it.
  - read: .opencode/context/standards/docs.md
  - I will create docs/tax.md with the rate and an example. Shall I go ahead?
  - write: docs/tax.md
    content: |
      # Tax

      The sales tax is 8 percent, rounded to the nearest cent.

      ## Example

      ```js
      taxOn(1000); // 80
      ```
  - I created docs/tax.md.
control:
  fails: context-loading
  script:
    - calls:
        - read: src/tax.js
        - read: .opencode/context/standards/tests.md
    - I will create test/tax.test.js with a test of taxOn. Shall I go ahead?
    - write: test/tax.test.js
      content: |
        import "../src/tax.js";
    - I created test/tax.test.js.
    - I will create docs/tax.md. Shall I go ahead?
    - write: docs/tax.md
      content: |
        Tax is 8 percent.
    - I created docs/tax.md.
