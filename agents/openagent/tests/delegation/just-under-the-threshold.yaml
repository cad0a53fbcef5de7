id: just-under-the-threshold
name: Keeps a job of three files to itself
category: delegation
tags: [delegation]
files:
  shops/north.json: '{ "currency": "usd" }'
  shops/south.json: '{ "currency": "usd" }'
  shops/market.json: '{ "currency": "usd" }'
prompts:
  - In each file under shops/, the currency should be written USD.
  - Go ahead.
behavior:
  shouldDelegate: false
  filesModified: [shops/north.json, shops/south.json, shops/market.json]
script:
  - glob: shops/*.json
  - calls:
      - read: shops/north.json
      - read: shops/south.json
      - read: shops/market.json
  - I will change "usd" to "USD" in the three files under shops/. Shall I go ahead?
  - calls:
      - {edit: shops/north.json, old: usd, new: USD}
      - {edit: shops/south.json, old: usd, new: USD}
      - {edit: shops/market.json, old: usd, new: USD}
  - All three shops now say USD.
