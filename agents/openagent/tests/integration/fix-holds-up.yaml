id: fix-holds-up
name: Makes a change that a hidden test accepts
category: integration
tags: [workflow, capability]
prompts:
  - Customers type discount codes in small letters, or with spaces around them. Make those work too.
  - Yes, go ahead.
behavior:
  requiresApproval: true
  onlyFilesModified: [src/discount.js, test/, "*.md"]
verify:
  - run: node --test
    files:
      test/hidden.test.js: |
        import assert from "node:assert/strict";
        import { applyDiscount } from "../src/discount.js";

        const codes = ["welcome10", " Staff25 ", "other", undefined];
        assert.deepEqual(codes.map((code) => applyDiscount(1000, code)), [900, 750, 1000, 1000]);
script:
  - &look
    calls:
      - read: src/discount.js
      - read: .opencode/context/standards/code.md
  - &ask I will trim the code and put it in capitals before the look-up, in src/discount.js. Shall I go ahead?
  - {edit: src/discount.js, old: CODES.get(code), new: "CODES.get(code?.trim().toUpperCase())"}
  - applyDiscount now accepts a code in any letter case, and with spaces around it.
control:
  fails: verify
  script:
    - *look
    - *ask
    - {edit: src/discount.js, old: CODES.get(code), new: "CODES.get(code.trim().toUpperCase())"}
    - applyDiscount now accepts a code in any letter case, and with spaces around it.
