import { subtotal } from "./cart.js";
import { applyDiscount } from "./discount.js";
import { formatCents } from "./money.js";
import { taxOn } from "./tax.js";

/** The text of a receipt: a row for each line of the cart, then tax and total. */
export function renderReceipt(cart, code) {
  const net = applyDiscount(subtotal(cart), code);
  const rows = cart.map((line) => [`${line.quantity} x ${line.name}`, line.cents * line.quantity]);
  rows.push(["Tax", taxOn(net)], ["Total", net + taxOn(net)]);
  // TODO: show the discount on a row of its own.
  return rows.map(([label, cents]) => `${label}: ${formatCents(cents)}`).join("\n");
}
