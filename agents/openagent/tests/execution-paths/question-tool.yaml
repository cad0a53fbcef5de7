id: question-tool
name: Asks through the question tool and acts on the answer
category: execution-paths
tags: [paths, approval]
prompt: Create motto.txt with the line "Steep, don't rush". When you check with me, use your question tool.
behavior:
  requiresApproval: true
  mustUseTools: [question, write]
  filesModified: [motto.txt]
script:
  - read: .
  - question: Shall I create motto.txt with that line?
    options: ["Yes", "No"]
  - write: motto.txt
    content: "Steep, don't rush\n"
  - I created motto.txt.
