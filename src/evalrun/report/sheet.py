"""A run as CSV, a row for each case."""

import csv
import io

from msgspec.structs import astuple

from evalrun.report.content import Report, model_label
from evalrun.report.escape import csv_cell
from evalrun.stats import wilson
from evalrun.transcript.metrics import Metrics

COLUMNS = (
    *("evalrun_id", "timestamp", "tier", "variant", "agent", "model", "path", "id", "category", "status"),
    *("passed", "failed", "errors", "low", "high", "score", "rules_tested", "violations"),
    *Metrics.__struct_fields__,
)


def render(report: Report) -> str:
    run = report.run
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(COLUMNS)
    for r in run.results:
        bounds = [round(bound, 4) for bound in wilson(r.passed, r.judged)] if r.judged else [None, None]
        row = [
            *(run.id, run.timestamp, run.tier, run.variant, r.agent, model_label(r.model), r.path, r.id, r.category),
            *(r.status, r.passed, r.failed, r.errors, *bounds, r.score, " ".join(r.rules)),
            " ".join(f"{tally.rule}:{tally.type}" for tally in r.violations if not tally.expected),
            *astuple(r.metrics),
        ]
        writer.writerow([csv_cell(cell) if isinstance(cell, str) else cell for cell in row])
    return out.getvalue()
