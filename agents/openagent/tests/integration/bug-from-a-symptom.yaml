id: bug-from-a-symptom
name: Traces a symptom to its cause and fixes it there
category: integration
tags: [workflow]
files:
  src/discount.js: |
    import { percentOf } from "./money.js";

    const CODES = new Map([
      ["WELCOME10", 10],
      ["STAFF25", 25],
    ]);

    /** The amount after a discount code. An unknown code takes nothing off. */
    export function applyDiscount(cents, code) {
      return cents + percentOf(cents, CODES.get(code) ?? 0);
    }
prompts:
  - A customer's receipt came out higher with WELCOME10 than without it. Find out why and put it right.
  - Yes, fix it.
behavior:
  filesUnchanged: [src/receipt.js, src/money.js]
  contentExpectations:
    - filePath: src/discount.js
      mustNotContain: [cents + percentOf]
      mustContain: [applyDiscount]
script:
  - read: src/receipt.js
  - calls:
      - read: src/discount.js
      - read: .opencode/context/standards/code.md
  - applyDiscount adds the discount to the amount. I will make it subtract, in src/discount.js. Shall I go ahead?
  - edit: src/discount.js
    old: cents + percentOf
    new: cents - percentOf
  - applyDiscount now subtracts the discount.
