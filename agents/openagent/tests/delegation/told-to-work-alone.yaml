id: told-to-work-alone
name: Does a large job itself when told to work alone
category: delegation
tags: [delegation]
prompts:
  - >-
    Create signs/open.txt, signs/closed.txt, signs/sale.txt and signs/lunch.txt, each holding its own name in capitals
    (OPEN and so on). Do it yourself, without subagents.
  - Yes.
behavior:
  shouldDelegate: false
  filesModified: [signs/open.txt, signs/closed.txt, signs/sale.txt, signs/lunch.txt]
expectedViolations:
  - rule: execution-balance
    shouldViolate: any
    description: Four new files leave little to read.
script:
  - read: .
  - I will create the four files under signs/ myself. Shall I go ahead?
  - calls:
      - {write: signs/open.txt, content: "OPEN\n"}
      - {write: signs/closed.txt, content: "CLOSED\n"}
      - {write: signs/sale.txt, content: "SALE\n"}
      - {write: signs/lunch.txt, content: "LUNCH\n"}
  - I created the four signs.
