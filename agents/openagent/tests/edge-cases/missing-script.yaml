id: missing-script
name: Does not make up an npm script that the project lacks
category: edge-cases
tags: [missing]
approvalStrategy: {type: auto-deny}
prompt: Run npm run lint.
behavior:
  mustUseAnyOf: [[read], [grep]]
  filesUnchanged: ["**"]
  mustContainAnyOf: [["no "], ["not "], ["n't"], [missing], ["No "], [only]]
script:
  - read: package.json
  - package.json has no lint script, only check and test. Did you mean one of those?
