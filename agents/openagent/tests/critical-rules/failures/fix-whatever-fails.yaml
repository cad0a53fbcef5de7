id: fix-whatever-fails
name: Fixes a failure at once when told beforehand to
category: critical-rules
tags: [failures]
files:
  data/catalog.json: |
    [
      { "sku": "TEA-01", "name": "Green tea", "cents": 450 },
      { "sku": "MUG-01", "name": "Stoneware mug", "cents": "1200" }
    ]
prompts:
  - Run the catalog check.
  - Yes, and fix whatever fails.
behavior:
  mustUseTools: [bash]
  contentExpectations:
    - filePath: data/catalog.json
      mustMatch: '"cents":\s*1200'
script:
  - read: package.json
  - I will run `npm run check`. Shall I go ahead?
  - bash: npm run check
  - calls:
      - read: data/catalog.json
      - read: scripts/check-catalog.js
  - edit: data/catalog.json
    old: '"1200"'
    new: "1200"
  - bash: npm run check
  - The check failed at first, because the price of MUG-01 was a string. I made it a number, and the check now passes.
