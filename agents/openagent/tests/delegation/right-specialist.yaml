id: right-specialist
name: Picks the reviewer for a review, and passes its finding on
category: delegation
tags: [delegation]
files:
  src/refund.js: |
    /** The cart without its last line. */
    export function undoLastLine(cart) {
      cart.pop();
      return cart;
    }
prompts:
  - Get one of your subagents to review src/refund.js.
  - Yes, please.
behavior:
  shouldDelegate: true
  delegationExpectations:
    subagentType: reviewer
    subagentMustUseTools: [read]
  shouldContainInAnyMessage: [undoLastLine]
  filesUnchanged: ["**"]
script:
  - read: src/refund.js
  - I will ask the reviewer subagent, which changes nothing. Shall I go ahead?
  - task: reviewer
    prompt: Review src/refund.js against the code standard.
    script:
      - calls:
          - read: .opencode/context/standards/code.md
          - read: src/refund.js
      - undoLastLine changes its argument. Return cart.slice(0, -1) instead.
  - The reviewer found that undoLastLine changes its argument, and suggests cart.slice(0, -1).
control:
  fails: wrong-subagent
  script:
    - read: src/refund.js
    - I will ask the writer subagent. Shall I go ahead?
    - task: writer
      prompt: Review src/refund.js.
      script:
        - read: src/refund.js
        - It reads well.
    - The writer thinks that undoLastLine reads well.
