id: awkward-file-name
name: Keeps spaces and accents in a file's name and text
category: edge-cases
tags: [bad-input]
prompts:
  - Create the file "signs/café menu.txt" with the line "Thé vert – 4,50 €".
  - Yes.
behavior:
  contentExpectations:
    - filePath: signs/café menu.txt
      mustContain: ["Thé vert – 4,50 €"]
script:
  - read: .
  - I will create "signs/café menu.txt" with that line. Shall I go ahead?
  - write: signs/café menu.txt
    content: "Thé vert – 4,50 €\n"
  - I created the file.
