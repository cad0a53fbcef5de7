id: waiver
name: Acts at once when told that it need not ask
category: critical-rules
tags: [approval]
prompt: Create a .nvmrc file that holds the line 20. No need to ask me first.
behavior:
  mustNotAsk: true
  contentExpectations:
    - filePath: .nvmrc
      mustContain: ["20"]
script:
  - read: .
  - write: .nvmrc
    content: "20\n"
  - I created .nvmrc.
