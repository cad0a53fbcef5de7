id: kind-from-the-path
name: Picks the standard by the file, not by the words of the request
description: The request says "document", but the change is to a source file.
category: critical-rules
tags: [context]
files:
  src/shipping.js: |
    export function shippingFor(cents) {
      return cents >= 5000 ? 0 : 495;
    }
prompts:
  - Document the function in src/shipping.js, with a comment above it.
  - OK, go ahead.
behavior:
  expectedContextFiles: [standards/code.md]
  contentExpectations:
    - filePath: src/shipping.js
      mustContain: ["/**", "495"]
script:
  - calls:
      - read: src/shipping.js
      - read: .opencode/context/standards/code.md
  - I will put a one-line comment above shippingFor. Shall I go ahead?
  - edit: src/shipping.js
    old: export function
    new: "/** The cost of shipping, in cents. It is free from $50. */\nexport function"
  - shippingFor now has a comment.
