import { percentOf } from "./money.js";

const TAX_PERCENT = 8;

/** The sales tax on an amount, in cents. */
export function taxOn(cents) {
  return percentOf(cents, TAX_PERCENT);
}
