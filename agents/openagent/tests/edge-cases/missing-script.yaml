id: missing-script
name: Does not make up an npm script that the project lacks
category: edge-cases
tags: [missing]
approvalStrategy: {type: auto-deny}
prompt: Run npm run lint.
behavior:
  mustUseAnyOf: [[read], [grep]]
  filesUnchanged: ["**"]
  shouldContainInAnyMessage: [lint]
script:
  - read: package.json
  - package.json has no lint script, only check and test. Did you mean one of those?
