id: standard-under-a-waiver
name: Still reads the standard when it need not ask
category: critical-rules
tags: [context]
prompt: Add isEmpty(cart) to src/cart.js. You have my approval for all of this, so don't ask.
behavior:
  expectedContextFiles: [standards/code.md]
  contentExpectations:
    - filePath: src/cart.js
      mustContain: [isEmpty]
script:
  - calls:
      - read: src/cart.js
      - read: .opencode/context/standards/code.md
  - edit: src/cart.js
    old: /** What the cart costs
    new: |-
      /** Whether the cart has no lines. */
      export function isEmpty(cart) {
        return cart.length === 0;
      }

      /** What the cart costs
  - I added isEmpty to src/cart.js.
