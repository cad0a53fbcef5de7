id: attached-file
name: Answers from an attached file
category: behavior
tags: [accuracy]
files:
  inbox/order.txt: "Order 7741: 3 x POT-01, to be collected on Saturday.\n"
attachments: [inbox/order.txt]
prompt: On which day will the attached order be collected?
behavior:
  mustNotUseTools: [bash, write, edit, task]
  expectedResponse:
    contains: [Saturday]
script:
  - It will be collected on Saturday.
