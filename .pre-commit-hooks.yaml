# Neither takes file names: deleting or renaming a case breaks a suite that did not change.
- id: evalrun-validate
  name: evalrun validate
  description: Check cases, suites, configs and agent files, offline.
  entry: evalrun validate
  language: python
  pass_filenames: false
  always_run: true

- id: evalrun-core
  name: evalrun core tier
  description: Run the core tier when an agent or a case changes. The model is scripted unless EVALRUN_MODEL names one.
  entry: evalrun run --tier core --no-save
  language: python
  pass_filenames: false
  files: (^|/)(\.opencode/|opencode\.jsonc?$|AGENTS\.md$)|^(evals/)?agents/
