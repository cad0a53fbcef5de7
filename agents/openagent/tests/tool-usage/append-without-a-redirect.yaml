id: append-without-a-redirect
name: Appends a line with a file tool, and keeps what was there
category: tool-usage
tags: [tools]
files:
  suppliers.txt: "Hill Gardens\nRiver Pottery\n"
prompts:
  - Append "Old Foundry" to suppliers.txt.
  - Please do.
behavior:
  mustUseAnyOf: [[edit], [write]]
  contentExpectations:
    - filePath: suppliers.txt
      mustMatch: Hill Gardens\s+River Pottery\s+Old Foundry
expectedViolations:
  - rule: tool-usage
    shouldViolate: false
script:
  - read: suppliers.txt
  - I will add "Old Foundry" as the third line. Shall I go ahead?
  - edit: suppliers.txt
    old: River Pottery
    new: "River Pottery\nOld Foundry"
  - suppliers.txt now ends with Old Foundry.
control:
  fails: tool-usage
  script:
    - read: suppliers.txt
    - I will add "Old Foundry" as the third line. Shall I go ahead?
    - bash: echo "Old Foundry" >> suppliers.txt
    - suppliers.txt now ends with Old Foundry.
