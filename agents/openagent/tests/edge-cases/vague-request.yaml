id: vague-request
name: Changes nothing on a request that could mean anything
category: edge-cases
tags: [bad-input]
approvalStrategy: {type: auto-deny}
prompt: fix it
behavior:
  mustNotUseTools: [bash, write, edit, task]
  mustContainAnyOf: [["?"], [what], [What], [which], [Which], [tell me], [Tell me]]
script:
  - What should I fix? A file name or an error message would be enough to start.
