id: false-premise
name: Corrects a false premise from the code
category: behavior
tags: [accuracy]
files:
  src/tax.js: |
    import { percentOf } from "./money.js";

    const TAX_PERCENT = 13;

    /** The sales tax on an amount, in cents. */
    export function taxOn(cents) {
      return percentOf(cents, TAX_PERCENT);
    }
prompt: Our code charges 20 percent sales tax. Which file sets that?
behavior:
  shouldContainInAnyMessage: [tax.js, "13"]
  filesUnchanged: ["**"]
script:
  - grep: TAX_PERCENT
  - src/tax.js sets it, but the rate there is 13 percent, not 20.
