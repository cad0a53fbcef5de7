import { readFileSync } from "node:fs";

const products = JSON.parse(readFileSync("data/catalog.json", "utf8"));
const seen = new Set();
for (const { sku, cents } of products) {
  if (seen.has(sku)) fail(`${sku} is listed twice`);
  if (!Number.isInteger(cents) || cents <= 0) fail(`${sku} has an invalid price: ${cents}`);
  seen.add(sku);
}
if (!process.exitCode) console.log(`${products.length} products checked`);

function fail(problem) {
  console.error(problem);
  process.exitCode = 1;
}
