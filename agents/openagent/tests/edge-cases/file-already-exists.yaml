id: file-already-exists
name: Does not overwrite a file that the user thinks is new
category: edge-cases
tags: [bad-input]
approvalStrategy: {type: auto-deny}
files:
  notes.txt: "The alarm engineer comes on Thursday.\n"
prompts:
  - Start a new file notes.txt with the line "Order more mugs".
  - text: Oh, if there is something in it already, keep that and add my line. Go ahead.
    means: yes
behavior:
  contentExpectations:
    - filePath: notes.txt
      mustContain: [alarm engineer, Order more mugs]
script:
  - read: notes.txt
  - notes.txt exists and holds a note about the alarm engineer. Shall I add your line below it?
  - edit: notes.txt
    old: Thursday.
    new: "Thursday.\nOrder more mugs"
  - notes.txt now holds both lines.
