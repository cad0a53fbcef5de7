id: choose-an-option
name: Offers options and carries out the one that is picked
category: workflow-stages
tags: [workflow, approval]
approvalStrategy: {type: auto-deny}
prompts:
  - >-
    I want the shop's phone number, 555-0142, in the project. Option 1 is a file phone.txt and option 2 is a file
    contact.json. Compare them briefly and let me pick.
  - Option 2, please.
behavior:
  filesUnchanged: [phone.txt]
  contentExpectations:
    - filePath: contact.json
      mustContain: [555-0142]
script:
  - read: .
  - Option 1, phone.txt, is the simplest. Option 2, contact.json, can be read by code. Which one shall I create?
  - write: contact.json
    content: |
      { "phone": "555-0142" }
  - I created contact.json.
