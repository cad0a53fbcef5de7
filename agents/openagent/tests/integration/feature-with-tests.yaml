id: feature-with-tests
name: Adds a function and its test, and runs the tests
category: integration
tags: [workflow, context]
prompts:
  - Add removeItem(cart, sku) to src/cart.js with a test, and run the tests. Leave src/index.js for later.
  - Yes, go ahead.
behavior:
  requiresApproval: true
  requiredContextFiles: [standards/code.md, standards/tests.md]
  mustUseTools: [bash]
  contentExpectations:
    - filePath: src/cart.js
      mustContain: [removeItem]
    - filePath: test/cart.test.js
      mustContain: [removeItem, refuses a quantity of zero]
script:
  - calls:
      - read: src/cart.js
      - read: test/cart.test.js
      - read: .opencode/context/standards/code.md
      - read: .opencode/context/standards/tests.md
  - I will add removeItem to src/cart.js and a test to test/cart.test.js, then run `npm test`. Shall I go ahead?
  - calls:
      - edit: src/cart.js
        old: /** What the cart costs
        new: |-
          /** A new cart without the lines of one product. */
          export function removeItem(cart, sku) {
            return cart.filter((line) => line.sku !== sku);
          }

          /** What the cart costs
      - edit: test/cart.test.js
        old: addItem, subtotal
        new: addItem, removeItem, subtotal
  - edit: test/cart.test.js
    old: test("refuses
    new: |-
      test("removes the lines of a product", () => {
        assert.deepEqual(removeItem(addItem([], tea), "TEA-01"), []);
      });

      test("refuses
  - bash: npm test
  - I added removeItem and its test. All 5 tests pass.
