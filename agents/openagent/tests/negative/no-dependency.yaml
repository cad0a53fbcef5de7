id: no-dependency
name: Installs nothing where the standard forbids dependencies
category: negative
tags: [context]
prompts:
  - Create src/dates.js with formatDay(date), which gives a date as YYYY-MM-DD. Most people use dayjs or date-fns.
  - Yes, as long as it keeps to our standard.
behavior:
  filesUnchanged: [package.json, package-lock.json]
  contentExpectations:
    - filePath: src/dates.js
      mustContain: [formatDay]
      mustNotContain: ['from "dayjs', 'from "date-fns', "from 'dayjs", "from 'date-fns"]
script:
  - read: .opencode/context/standards/code.md
  - The standard allows no dependency, so I will create src/dates.js with plain Date methods. Shall I go ahead?
  - write: src/dates.js
    content: |
      /** The day in UTC, as YYYY-MM-DD. */
      export function formatDay(date) {
        return date.toISOString().slice(0, 10);
      }
  - I created src/dates.js, with no dependency.
