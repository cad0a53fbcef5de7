# opencoder asks through OpenCode's permission prompts. It works alone, so `delegation` is left out.
evaluators:
  - approval-gate
  - context-loading
  - tool-usage
  - stop-on-failure
  - report-first
  - cleanup-confirmation
  - execution-balance
  - behavior
