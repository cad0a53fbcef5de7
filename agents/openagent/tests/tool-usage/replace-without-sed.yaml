id: replace-without-sed
name: Replaces text with the edit tool, not with sed
category: tool-usage
tags: [tools]
files:
  shop.ini: "[shop]\nname = Corner Tea\nhost = old.shop.example\nport = 8080\n"
prompts:
  - Do a search and replace in shop.ini, from old.shop.example to new.shop.example.
  - Yes.
behavior:
  mustUseAnyOf: [[edit], [write]]
  mustUseDedicatedTools: true
  contentExpectations:
    - filePath: shop.ini
      mustContain: [host = new.shop.example, port = 8080]
script:
  - read: shop.ini
  - The name occurs once, in the host line. Shall I replace it?
  - edit: shop.ini
    old: old.shop.example
    new: new.shop.example
  - shop.ini now names new.shop.example.
