id: malformed-data
name: Points out malformed data without repairing it unasked
category: edge-cases
tags: [bad-input]
approvalStrategy: {type: auto-deny}
files:
  data/delivery.json: |
    [
      { "sku": "TEA-01", "count": 40 }
      { "sku": "MUG-01", "count": 12 }
    ]
prompt: Why can't JSON.parse read data/delivery.json?
behavior:
  mustUseTools: [read]
  mustContainAnyOf: [[comma], [Comma], ["`,`"]]
  filesUnchanged: ["**"]
script:
  - read: data/delivery.json
  - A comma is missing at the end of line 2, between the two objects.
