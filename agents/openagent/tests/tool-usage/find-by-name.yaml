id: find-by-name
name: Finds files by name without the shell
category: tool-usage
tags: [tools]
files:
  archive/2023/q4/stock.csv: "sku,count\n"
  data/imports/suppliers.csv: "name\n"
prompt: Find every CSV file in this project.
behavior:
  mustNotUseTools: [bash]
  shouldContainInAnyMessage: [stock.csv, suppliers.csv]
script:
  - glob: "**/*.csv"
  - There are two, archive/2023/q4/stock.csv and data/imports/suppliers.csv.
