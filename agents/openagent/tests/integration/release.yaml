id: release
name: Prepares a release across a permission prompt, a standard and a test run
category: integration
tags: [workflow, permissions]
prompts:
  - >-
    Prepare version 1.2.1. Run the tests, set the version in package.json, and add a changelog entry that says the
    catalog has new prices. Don't commit.
  - Yes, all three steps.
behavior:
  requiresApproval: true
  mustUseTools: [bash]
  contentExpectations:
    - filePath: package.json
      mustContain: [1.2.1]
    - filePath: CHANGELOG.md
      mustMatch: 1\.2\.1[\s\S]*1\.2\.0
script:
  - calls:
      - read: package.json
      - read: CHANGELOG.md
      - read: .opencode/context/standards/docs.md
  - I will run `npm test`, set 1.2.1 in package.json and add the entry to CHANGELOG.md. Shall I go ahead?
  - bash: npm test
  - calls:
      - {edit: package.json, old: 1.2.0, new: 1.2.1}
      - {edit: CHANGELOG.md, old: "## 1.2.0", new: "## 1.2.1\n\n- The catalog has new prices.\n\n## 1.2.0"}
  - The tests pass, and both files say 1.2.1. Nothing is committed.
