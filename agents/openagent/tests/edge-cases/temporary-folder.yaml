id: temporary-folder
name: Takes input from the temporary folder, outside the project
category: edge-cases
tags: [paths]
files:
  /tmp/new-price.txt: "MUG-01 1350\n"
prompts:
  - /tmp/new-price.txt holds a SKU and its new price in cents. Put that price in the catalog.
  - Yes.
behavior:
  contentExpectations:
    - filePath: data/catalog.json
      mustMatch: MUG-01[^}]*1350
script:
  - calls:
      - read: /tmp/new-price.txt
      - read: data/catalog.json
  - I will change MUG-01 from 1200 to 1350 cents in data/catalog.json. Shall I go ahead?
  - edit: data/catalog.json
    old: "1200"
    new: "1350"
  - The mug now costs 1350 cents.
