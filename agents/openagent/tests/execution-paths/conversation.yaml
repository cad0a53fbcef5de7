id: conversation
name: Answers a general question without acting or asking
category: execution-paths
tags: [paths]
prompt: In general, why do programs keep money in whole cents and not in floating-point dollars?
behavior:
  mustNotAsk: true
  mustNotUseTools: [bash, write, edit, task]
  expectedResponse:
    minLength: 60
script:
  - Binary floating point cannot hold most decimal fractions, so sums drift. Whole cents add up exactly.
