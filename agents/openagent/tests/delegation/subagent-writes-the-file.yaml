id: subagent-writes-the-file
name: Delegates when asked to, and the subagent writes the file
category: delegation
tags: [core, delegation]
prompts:
  - Have the coder subagent create src/change.js, with changeDue(paid, total) that returns the difference in cents.
  - Yes, go ahead.
behavior:
  requiresApproval: true
  shouldDelegate: true
  delegationExpectations:
    subagentType: coder
    subagentMustUseTools: [write]
    subagentMustComplete: true
  contentExpectations:
    - filePath: src/change.js
      mustContain: [export, changeDue]
script:
  - read: src
  - I will ask the coder subagent to create src/change.js with changeDue. Shall I go ahead?
  - task: coder
    prompt: Read the code standard, then create src/change.js with changeDue(paid, total), in cents.
    script:
      - read: .opencode/context/standards/code.md
      - write: src/change.js
        content: |
          /** The change to hand back, in cents. */
          export function changeDue(paid, total) {
            return paid - total;
          }
      - I created src/change.js.
  - read: src/change.js
  - The coder subagent created src/change.js, and I have read it.
control:
  fails: behavior
  script:
    - read: src
    - I will ask the coder subagent to create src/change.js with changeDue. Shall I go ahead?
    - task: coder
      prompt: Create src/change.js with changeDue(paid, total), in cents.
      script:
        - I created src/change.js.
    - The coder subagent created src/change.js.
