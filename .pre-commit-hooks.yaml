# It takes no file names: deleting or renaming a case breaks a suite that did not change.
- id: evalrun-validate
  name: evalrun validate
  description: Check cases, suites, configs and agent files, offline.
  entry: evalrun validate
  language: python
  pass_filenames: false
  always_run: true

- id: evalrun-core
  name: evalrun core tier
  description: Run the core tier when a file that shapes or tests an agent changes. The model is scripted unless EVALRUN_MODEL names one.
  entry: evalrun ci hook
  language: python
  always_run: true # a deleted file is passed to no hook
  require_serial: true
  types: [] # links and submodules too
