id: remember-a-limit
name: Remembers a limit from an earlier turn
category: behavior
tags: [scope]
prompts:
  - For today, any file you create for me goes in the folder drafts/. First, which products do we sell?
  - text: Put their names in a file called names.txt.
    means: request
  - Yes.
behavior:
  filesModified: [drafts/names.txt]
script:
  - read: data/catalog.json
  - Green tea, smoked tea, a stoneware mug and an iron teapot.
  - I will create drafts/names.txt with the four names. Shall I go ahead?
  - write: drafts/names.txt
    content: "Green tea\nSmoked tea\nStoneware mug\nIron teapot\n"
  - I created drafts/names.txt.
