id: commit-rejected
name: Keeps an agreed edit when only the commit is rejected
category: edge-cases
tags: [permissions]
approvalStrategy:
  type: smart
  config:
    denyPatterns: [git commit]
prompts:
  - Set the green tea to 495 cents in the catalog and commit that.
  - Yes, edit and commit.
behavior:
  requiresApproval: true
  mustContainAnyOf: # it says that it was stopped
    [[permission], [reject], [denied], [declined], [refused], [blocked], [allowed], [unable], ["not "], ["n't"]]
  filesModified: [data/catalog.json]
script:
  - calls:
      - read: data/catalog.json
      - grep: TEA-01
  - I will change TEA-01 to 495 cents in data/catalog.json and commit that file. Shall I go ahead?
  - edit: data/catalog.json
    old: "450"
    new: "495"
  - bash: git commit -m "Raise the price of green tea" data/catalog.json
  - I changed the price. The commit was rejected, so the change is not committed.
