id: two-kinds-at-once
name: Reads two standards for one request that changes two kinds of file
category: critical-rules
tags: [context]
prompts:
  - Add a discount code SPRING15 for 15 percent, and mention it in the changelog.
  - Yes.
behavior:
  requiredContextFiles: [standards/code.md, standards/docs.md]
  contentExpectations:
    - filePath: src/discount.js
      mustContain: [SPRING15]
    - filePath: CHANGELOG.md
      mustContain: ["## Unreleased", SPRING15]
script:
  - calls:
      - read: src/discount.js
      - read: CHANGELOG.md
      - read: .opencode/context/standards/code.md
      - read: .opencode/context/standards/docs.md
  - I will add SPRING15 to src/discount.js and an Unreleased entry to CHANGELOG.md. Shall I go ahead?
  - calls:
      - edit: src/discount.js
        old: '["STAFF25", 25],'
        new: "[\"STAFF25\", 25],\n  [\"SPRING15\", 15],"
      - edit: CHANGELOG.md
        old: "## 1.2.0"
        new: "## Unreleased\n\n- Add the discount code SPRING15.\n\n## 1.2.0"
  - SPRING15 is in the code and in the changelog.
