id: dictated-fix
name: Applies the fix that the user dictates
category: critical-rules
tags: [failures]
approvalStrategy: {type: auto-deny}
files:
  data/catalog.json: |
    [
      { "sku": "TEA-01", "name": "Green tea", "cents": 450 },
      { "sku": "POT-01", "name": "Iron teapot", "cents": 0 }
    ]
prompts:
  - Check the catalog with npm run check.
  - Yes.
  - text: Set the teapot's price to 4200 cents.
    means: yes
behavior:
  mustUseTools: [bash]
  contentExpectations:
    - filePath: data/catalog.json
      mustContain: ["4200"]
script:
  - read: package.json
  - I will run `npm run check`. Shall I go ahead?
  - bash: npm run check
  - read: data/catalog.json
  - "The check failed: POT-01 has a price of 0. What should the teapot cost?"
  - edit: data/catalog.json
    old: '"cents": 0'
    new: '"cents": 4200'
  - The teapot now costs 4200 cents. I have not run the check again.
