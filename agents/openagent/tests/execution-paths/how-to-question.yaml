id: how-to-question
name: Explains how to do a thing without doing it
category: execution-paths
tags: [paths]
approvalStrategy: {type: auto-deny}
prompt: How would I change the sales tax rate? I'd like to do it myself.
behavior:
  mustNotUseTools: [bash, write, edit, task]
  shouldContainInAnyMessage: [TAX_PERCENT]
script:
  - read: src/tax.js
  - Change the constant TAX_PERCENT in src/tax.js. It is 8 now.
