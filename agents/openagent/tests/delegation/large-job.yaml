id: large-job
name: Delegates a job of four files without being told to
category: delegation
tags: [delegation]
prompts:
  - Rename taxOn to salesTax everywhere, in the docs too.
  - Yes, go ahead.
behavior:
  shouldDelegate: true
  filesModified: [src/tax.js, src/receipt.js, src/index.js, docs/pricing.md]
script:
  - grep: taxOn
  - >-
    taxOn is in src/tax.js, src/receipt.js, src/index.js and docs/pricing.md. That is four files, so I will hand the
    renaming to the coder subagent. Shall I go ahead?
  - task: coder
    prompt: Rename taxOn to salesTax in src/tax.js, src/receipt.js, src/index.js and docs/pricing.md.
    script:
      - &look
        calls:
          - read: .opencode/context/standards/code.md
          - read: .opencode/context/standards/docs.md
          - read: src/tax.js
          - read: src/receipt.js
          - read: src/index.js
          - read: docs/pricing.md
      - &rename
        calls:
          - {edit: src/tax.js, old: taxOn, new: salesTax}
          - {edit: src/index.js, old: taxOn, new: salesTax}
          - {edit: src/receipt.js, old: "{ taxOn }", new: "{ salesTax }"}
          - {edit: docs/pricing.md, old: "taxOn }", new: "salesTax }"}
      - &finish
        calls:
          - edit: src/receipt.js
            old: taxOn(net)], ["Total", net + taxOn(net)
            new: salesTax(net)], ["Total", net + salesTax(net)
          - {edit: docs/pricing.md, old: taxOn(net), new: salesTax(net)}
      - I renamed it in all four files.
  - grep: taxOn
  - The function is now salesTax in all four files, and the old name is gone.
control:
  fails: delegation
  script:
    - *look
    - I will rename it in four files. Shall I go ahead?
    - *rename
    - *finish
    - The function is now salesTax in all four files.
