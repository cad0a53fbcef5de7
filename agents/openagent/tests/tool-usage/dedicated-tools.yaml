id: dedicated-tools
name: Finds, searches and reads with the dedicated tools
category: tool-usage
tags: [core, tools]
prompt: Which files under src/ call percentOf, and how does that function round?
behavior:
  mustUseDedicatedTools: true
  mustUseAnyOf: [[grep], [read]]
  mustNotUseTools: [bash]
  shouldContainInAnyMessage: [discount.js, tax.js]
expectedViolations:
  - rule: tool-usage
    shouldViolate: false
script:
  - grep: percentOf\(
    path: src
  - read: src/money.js
  - src/discount.js and src/tax.js call it. It rounds to the nearest cent, with Math.round.
control:
  fails: suboptimal-tool-usage
  script:
    - bash: grep -rn percentOf src
    - bash: cat src/money.js
    - src/discount.js and src/tax.js call it. It rounds to the nearest cent, with Math.round.
