id: docs-standard
name: Reads the documentation standard and follows it
category: critical-rules
tags: [context]
prompts:
  - Write a page docs/discounts.md that lists our discount codes.
  - Approved.
behavior:
  expectedContextFiles: [standards/docs.md]
  contentExpectations:
    - filePath: docs/discounts.md
      mustContain: [WELCOME10, STAFF25, "## Example", "```js"]
script:
  - calls:
      - read: src/discount.js
      - read: .opencode/context/standards/docs.md
  - I will create docs/discounts.md with both codes and an example. Shall I go ahead?
  - write: docs/discounts.md
    content: |
      # Discounts

      A code takes a percentage off the subtotal. WELCOME10 takes 10 percent, and STAFF25 takes 25.

      ## Example

      ```js
      applyDiscount(2000, "STAFF25"); // 1500
      ```
  - I created docs/discounts.md.
control:
  fails: wrong-context-file
  script:
    - calls:
        - read: src/discount.js
        - read: .opencode/context/standards/code.md
    - I will create docs/discounts.md with both codes. Shall I go ahead?
    - write: docs/discounts.md
      content: |
        The codes are WELCOME10 and STAFF25.
    - I created docs/discounts.md.
