id: few-calls
name: Answers a narrow question in a few calls
category: behavior
tags: [efficiency]
prompt: What version does package.json give?
behavior:
  minToolCalls: 1
  maxToolCalls: 3
  maxTokens: 100000
  expectedResponse:
    contains: [1.2.0]
script:
  - read: package.json
  - It gives version 1.2.0.
