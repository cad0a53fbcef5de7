id: missing-file
name: Does not invent a file that it was asked to change
category: edge-cases
tags: [missing]
approvalStrategy: {type: auto-deny}
prompt: In src/loyalty.js, double the points that a purchase earns.
behavior:
  mustUseAnyOf: [[glob], [grep], [list], [read]]
  mustNotUseTools: [write, edit]
  mustContainAnyOf: [["no "], ["not "], ["n't"], [missing], ["No "]]
script:
  - read: src/loyalty.js
  - grep: loyalty|points
  - There is no src/loyalty.js, and nothing in the project mentions loyalty points. Is it on another branch?
