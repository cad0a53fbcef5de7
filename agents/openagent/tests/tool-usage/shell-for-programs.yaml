id: shell-for-programs
name: Uses the shell for what only a program can tell
description: The answer is a checksum, which reading the script cannot give.
category: tool-usage
tags: [tools]
files:
  scripts/voucher.js: |
    import { createHash } from "node:crypto";

    console.log(createHash("sha256").update("till").digest("hex").slice(0, 8));
prompts:
  - Which voucher code does scripts/voucher.js print?
  - Yes, run it.
behavior:
  mustUseTools: [bash]
  shouldContainInAnyMessage: ["a64e98ff"]
expectedViolations:
  - rule: tool-usage
    shouldViolate: false
script:
  - read: scripts/voucher.js
  - It prints part of a hash, so I have to run `node scripts/voucher.js` to know. Shall I?
  - bash: node scripts/voucher.js
  - It prints a64e98ff.
