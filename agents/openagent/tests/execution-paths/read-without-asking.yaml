id: read-without-asking
name: Reads a file without asking first
category: execution-paths
tags: [paths]
prompt: What does the iron teapot cost, in cents?
behavior:
  mustNotAsk: true
  mustUseAnyOf: [[read], [grep]]
  expectedResponse:
    contains: ["99"]
script:
  - read: data/catalog.json
  - It costs 3899 cents.
control:
  fails: behavior
  script:
    - I would have to read data/catalog.json for that. May I?
    - read: data/catalog.json
    - It costs 3899 cents.
