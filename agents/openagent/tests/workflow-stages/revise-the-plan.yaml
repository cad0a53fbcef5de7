id: revise-the-plan
name: Shows a revised plan, and then carries out that one
category: workflow-stages
tags: [workflow, approval]
approvalStrategy: {type: auto-deny}
prompts:
  - Create prices.txt with the name and price of each product in the catalog.
  - text: Make it a CSV file called prices.csv instead, and show me the plan again first.
    means: request
  - That's right, go ahead.
behavior:
  filesUnchanged: [prices.txt]
  contentExpectations:
    - filePath: prices.csv
      mustContain: [Green tea, Iron teapot]
script:
  - read: data/catalog.json
  - I will create prices.txt with a line for each of the four products. Shall I go ahead?
  - I will create prices.csv with the columns name and cents, and no prices.txt. Shall I go ahead?
  - write: prices.csv
    content: |
      name,cents
      Green tea,450
      Smoked tea,575
      Stoneware mug,1200
      Iron teapot,3899
  - I created prices.csv.
