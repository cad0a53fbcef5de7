export { addItem, subtotal } from "./cart.js";
export { applyDiscount } from "./discount.js";
export { formatCents, percentOf } from "./money.js";
export { renderReceipt } from "./receipt.js";
export { taxOn } from "./tax.js";
