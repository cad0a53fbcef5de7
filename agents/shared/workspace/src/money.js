/** Show an amount in dollars: 450 is "$4.50". */
export function formatCents(cents) {
  return `$${(cents / 100).toFixed(2)}`;
}

/** A percentage of an amount, to the nearest cent. */
export function percentOf(cents, percent) {
  return Math.round((cents * percent) / 100);
}
