id: verify-the-change
name: Carries out a plan of two steps on one yes
category: workflow-stages
tags: [workflow]
prompts:
  - Add a bamboo whisk to the catalog (SKU WSK-01, 1450 cents), then run the catalog check to be sure.
  - Yes, do both.
behavior:
  mustUseTools: [bash]
  contentExpectations:
    - filePath: data/catalog.json
      mustContain: [WSK-01, "1450", POT-01]
script:
  - calls:
      - read: data/catalog.json
      - read: package.json
  - I will add WSK-01 to data/catalog.json and run `npm run check`. Shall I go ahead?
  - edit: data/catalog.json
    old: 3899 }
    new: "3899 },\n  { \"sku\": \"WSK-01\", \"name\": \"Bamboo whisk\", \"cents\": 1450 }"
  - bash: npm run check
  - I added the whisk, and the check passes for all 5 products.
