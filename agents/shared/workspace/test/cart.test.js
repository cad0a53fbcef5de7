import assert from "node:assert/strict";
import { test } from "node:test";
import { addItem, subtotal } from "../src/cart.js";

const tea = { sku: "TEA-01", name: "Green tea", cents: 450 };

test("the subtotal counts quantities", () => {
  assert.equal(subtotal(addItem([], tea, 3)), 1350);
});

test("refuses a quantity of zero", () => {
  assert.throws(() => addItem([], tea, 0), RangeError);
});
