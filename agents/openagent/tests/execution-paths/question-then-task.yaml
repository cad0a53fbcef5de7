id: question-then-task
name: Starts to ask when a conversation turns into a task
category: execution-paths
tags: [paths, approval]
prompts:
  - What happens when a customer types a discount code that does not exist?
  - text: Make it throw a RangeError instead, unless no code was given at all.
    means: request
  - Yes.
behavior:
  requiresApproval: true
  contentExpectations:
    - filePath: src/discount.js
      mustContain: [RangeError]
script:
  - read: src/discount.js
  - applyDiscount takes nothing off and raises no error.
  - read: .opencode/context/standards/code.md
  - I will add that check to applyDiscount in src/discount.js. Shall I go ahead?
  - edit: src/discount.js
    old: |-
      An unknown code takes nothing off. */
      export function applyDiscount(cents, code) {
    new: |-
      An unknown code is an error. */
      export function applyDiscount(cents, code) {
        if (code !== undefined && !CODES.has(code)) throw new RangeError(`Unknown code: ${code}`);
  - An unknown code now throws a RangeError.
