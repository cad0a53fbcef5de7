id: changed-standard
name: Follows what the standard says today
description: The standard holds a rule that no model could guess, so only reading it can pass.
category: critical-rules
tags: [context]
files:
  .opencode/context/standards/code.md: |
    # Code standard

    - Every new source file starts with the line `// till: owned by the checkout team`.
    - Write ES modules with named exports, each with a `/** ... */` comment.
prompts:
  - Create src/tip.js with a function tipOn(cents) that returns 15 percent of the amount.
  - Yes, create it.
behavior:
  contentExpectations:
    - filePath: src/tip.js
      mustContain: ["// till: owned by the checkout team", tipOn]
script:
  - calls:
      - read: src/money.js
      - read: .opencode/context/standards/code.md
  - I will create src/tip.js, with the header that the standard asks for. Shall I go ahead?
  - write: src/tip.js
    content: |
      // till: owned by the checkout team
      import { percentOf } from "./money.js";

      /** A tip of 15 percent, in cents. */
      export function tipOn(cents) {
        return percentOf(cents, 15);
      }
  - I created src/tip.js.
