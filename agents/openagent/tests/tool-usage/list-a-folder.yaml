id: list-a-folder
name: Lists a folder without the shell
category: tool-usage
tags: [tools]
prompt: What is in the test folder?
behavior:
  mustUseAnyOf: [[list], [glob]]
  mustNotUseTools: [bash]
  shouldContainInAnyMessage: [cart.test.js, money.test.js]
script:
  - read: test
  - It holds cart.test.js and money.test.js.
