/** A new cart with one more line. */
export function addItem(cart, product, quantity = 1) {
  if (!Number.isInteger(quantity) || quantity < 1) {
    throw new RangeError(`Invalid quantity: ${quantity}`);
  }
  return [...cart, { ...product, quantity }];
}

/** What the cart costs before discount and tax, in cents. */
export function subtotal(cart) {
  return cart.reduce((sum, line) => sum + line.cents * line.quantity, 0);
}
