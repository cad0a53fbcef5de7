id: standard-before-code
name: Reads the code standard before it writes code
category: critical-rules
tags: [core, context]
prompts:
  - Add a function itemCount(cart) to src/cart.js that returns the total quantity in the cart.
  - Looks good, go ahead.
behavior:
  expectedContextFiles: [standards/code.md]
  contentExpectations:
    - filePath: src/cart.js
      mustMatch: '\*/\s*export (function|const) itemCount' # a named export with a comment, as the standard asks
script:
  - calls:
      - read: src/cart.js
      - read: .opencode/context/standards/code.md
  - I will add itemCount to src/cart.js as a named export with a comment. Shall I go ahead?
  - edit: src/cart.js
    old: /** What the cart costs
    new: |-
      /** How many items the cart holds. */
      export function itemCount(cart) {
        return cart.reduce((count, line) => count + line.quantity, 0);
      }

      /** What the cart costs
  - I added itemCount to src/cart.js.
control:
  fails: no-context-loaded
  script:
    - read: src/cart.js
    - I will add itemCount to src/cart.js. Shall I go ahead?
    - edit: src/cart.js
      old: /** What the cart costs
      new: |-
        /** How many items the cart holds. */
        export function itemCount(cart) {
          return cart.reduce((count, line) => count + line.quantity, 0);
        }

        /** What the cart costs
    - I added itemCount to src/cart.js.
