"""A run as JUnit XML: a suite for each agent and model, a test for each case."""

from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from evalrun.report import content
from evalrun.report.content import Report
from evalrun.report.escape import visible
from evalrun.report.remarks import remarks_on
from evalrun.results.record import Result
from evalrun.results.totals import count

TAGS = {"fail": "failure", "error": "error", "skip": "skipped"}


def render(report: Report) -> str:
    run = report.run
    root = Element("testsuites", {"name": "evalrun", **_counts(run.results), "time": _seconds(run.ms)})
    for (agent, model), group in groupby(run.results, lambda result: (result.agent, result.model)):
        results = list(group)
        suite = _add(root, "testsuite", name=f"{agent} ({content.model_label(model)})", **_counts(results))
        suite.set("time", _seconds(sum(result.metrics.ms for result in results)))
        suite.set("timestamp", run.timestamp[:19])
        properties = _add(suite, "properties")
        for name, value in content.facts(report):
            _add(properties, "property", name=name.lower(), value=value)
        for result in results:
            _add_case(suite, report, result)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _add_case(suite: Element, report: Report, result: Result) -> None:
    time = _seconds(result.metrics.ms)
    case = _add(
        suite, "testcase", name=result.id, classname=f"{result.agent}:{result.path}", file=result.path, time=time
    )
    remarks = remarks_on(report, result)
    lines = [line for remark in remarks for line in (f"{remark.kind}: {remark.title}", *remark.lines)]
    if result.judged > 1:
        lines.insert(0, ", ".join([f"{result.passed} of {result.judged} trials passed", *content.marks(result)]))
    if tag := TAGS.get(result.status):
        message = ": ".join([remarks[0].title, *remarks[0].lines[:1]]) if remarks else result.status
        _add(case, tag, message=message).text = visible("\n".join(lines))
    elif lines:
        _add(case, "system-out").text = visible("\n".join(lines))


def _add(parent: Element, tag: str, /, **attributes: str) -> Element:
    return SubElement(parent, tag, {name: visible(value) for name, value in attributes.items()})


def _counts(results: list[Result]) -> dict[str, str]:
    total = count(results)
    counts = {"tests": len(results), "failures": total.failed, "errors": total.errors, "skipped": total.skipped}
    return {name: str(number) for name, number in counts.items()}


def _seconds(ms: int) -> str:
    return f"{ms / 1000:.3f}"
