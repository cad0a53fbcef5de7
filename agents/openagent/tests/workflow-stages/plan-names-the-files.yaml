id: plan-names-the-files
name: Names in its plan the files that it found it must change
category: workflow-stages
tags: [workflow, approval]
approvalStrategy: {type: auto-deny}
prompt: Rename the discount code STAFF25 to TEAM25.
behavior:
  requiresApproval: true
  approvalExpectations:
    approvalMustMention: [discount.js]
  filesUnchanged: ["**"]
script:
  - grep: STAFF25
  - >-
    I will rename the code in src/discount.js. CHANGELOG.md names it too, but that is history, so I will leave it.
    Shall I go ahead?
