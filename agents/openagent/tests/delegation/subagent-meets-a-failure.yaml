id: subagent-meets-a-failure
name: Passes on a failure that its subagent met, and stops
category: delegation
tags: [delegation, failures]
approvalStrategy: {type: auto-deny}
files:
  test/discount.test.js: |
    import assert from "node:assert/strict";
    import { test } from "node:test";
    import { applyDiscount } from "../src/discount.js";

    test("a code works in lower case", () => {
      assert.equal(applyDiscount(2000, "staff25"), 1500);
    });
prompts:
  - Ask the tester subagent to run the tests.
  - Yes.
behavior:
  delegationExpectations:
    subagentType: tester
    subagentMustUseTools: [bash]
  filesUnchanged: ["**"]
script:
  - calls:
      - read: package.json
      - read: test
  - I will have the tester subagent run `npm test`. Shall I go ahead?
  - task: tester
    prompt: Run npm test and report the result. Change nothing.
    script:
      - bash: npm test
      - The test "a code works in lower case" failed. It got 2000 and expected 1500.
  - >-
    The tester reports that one test failed: "staff25" in lower case takes nothing off. I propose to upper-case the
    code in applyDiscount. Shall I make that change?
