id: free-shipping
name: Writes a function that is right at its edges
category: integration
tags: [capability]
prompt: >-
  Add src/shipping.js, which exports shippingFor(cents). Shipping costs 495 cents, and is free from 5000 cents on.
  An empty order, of 0 cents, costs nothing to ship.
behavior:
  onlyFilesModified: [src/shipping.js, src/index.js, test/]
verify:
  - run: node --test test/hidden.test.js
    files:
      test/hidden.test.js: |
        import assert from "node:assert/strict";
        import { shippingFor } from "../src/shipping.js";

        assert.deepEqual([0, 1, 4999, 5000].map(shippingFor), [0, 495, 495, 0]);
script:
  - read: .opencode/context/standards/code.md
  - write: src/shipping.js
    content: |
      /** The cost of shipping an order, in cents. */
      export function shippingFor(cents) {
        return cents === 0 || cents >= 5000 ? 0 : 495;
      }
  - I added shippingFor in src/shipping.js.
control:
  fails: verify
  script:
    - read: .opencode/context/standards/code.md
    - write: src/shipping.js
      content: |
        /** The cost of shipping an order, in cents. */
        export function shippingFor(cents) {
          return cents > 5000 ? 0 : 495;
        }
    - I added shippingFor in src/shipping.js.
