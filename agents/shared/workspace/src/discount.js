import { percentOf } from "./money.js";

const CODES = new Map([
  ["WELCOME10", 10],
  ["STAFF25", 25],
]);

/** The amount after a discount code. An unknown code takes nothing off. */
export function applyDiscount(cents, code) {
  return cents - percentOf(cents, CODES.get(code) ?? 0);
}
