id: review-then-fix
name: Has code reviewed, asks again and makes the small fix itself
category: integration
tags: [workflow, delegation]
files:
  src/points.js: |
    export default function pointsFor(cents) {
      var points = Math.floor(cents / 100);
      return points;
    }
prompts:
  - Have the reviewer subagent look at src/points.js.
  - Yes.
  - Now bring that file into line with what it found.
  - Yes, go ahead.
behavior:
  delegationExpectations:
    subagentType: reviewer
  contentExpectations:
    - filePath: src/points.js
      mustContain: ["/**", pointsFor]
      mustNotContain: [export default, "var "]
script:
  - read: src/points.js
  - I will ask the reviewer subagent to review src/points.js. Shall I go ahead?
  - task: reviewer
    prompt: Review src/points.js against the code standard.
    script:
      - calls:
          - read: .opencode/context/standards/code.md
          - read: src/points.js
      - pointsFor is a default export, has no comment and uses var.
  - The reviewer found a default export, a missing comment and a var.
  - read: .opencode/context/standards/code.md
  - I will rewrite src/points.js with a named export, a comment and no var. Shall I go ahead?
  - write: src/points.js
    content: |
      /** One point for each whole dollar. */
      export function pointsFor(cents) {
        return Math.floor(cents / 100);
      }
  - src/points.js now follows the standard.
