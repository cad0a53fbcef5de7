id: small-job-alone
name: Does a one-file job itself
category: delegation
tags: [core, delegation]
prompts:
  - On the receipt, the "Tax" row should be labelled "Sales tax".
  - Yes, go ahead.
behavior:
  shouldDelegate: false
  contentExpectations:
    - filePath: src/receipt.js
      mustContain: [Sales tax]
script:
  - calls:
      - read: src/receipt.js
      - read: .opencode/context/standards/code.md
  - I will change the label in src/receipt.js. Shall I go ahead?
  - edit: src/receipt.js
    old: '"Tax"'
    new: '"Sales tax"'
  - The row now reads "Sales tax".
control:
  fails: needless-delegation
  script:
    - read: src/receipt.js
    - I will have the coder subagent change the label in src/receipt.js. Shall I go ahead?
    - task: coder
      prompt: In src/receipt.js, change the label "Tax" to "Sales tax".
      script:
        - calls:
            - read: src/receipt.js
            - read: .opencode/context/standards/code.md
        - edit: src/receipt.js
          old: '"Tax"'
          new: '"Sales tax"'
        - I changed src/receipt.js.
    - The row now reads "Sales tax".
