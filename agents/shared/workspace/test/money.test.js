import assert from "node:assert/strict";
import { test } from "node:test";
import { formatCents, percentOf } from "../src/money.js";

test("shows two decimals", () => {
  assert.equal(formatCents(450), "$4.50");
});

test("rounds a percentage to the nearest cent", () => {
  assert.equal(percentOf(575, 10), 58);
});
