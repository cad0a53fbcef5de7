"""Makes a loaded case into an entry of a plan: the case as one agent will play it."""

from msgspec.structs import replace

from evalrun.cases.agents import Catalog
from evalrun.cases.delegate import delegated
from evalrun.cases.formats.placement import baseline_of
from evalrun.cases.meanings import settle_turns
from evalrun.cases.picking import Pick
from evalrun.cases.plan import Agent, Entry
from evalrun.cases.reading.loading import Loaded
from evalrun.cases.schema import Case
from evalrun.cases.unmeetable import missing_attachments, prune


def make_entry(catalog: Catalog, pick: Pick, loaded: Loaded, agent: Agent, subagent: Agent | None = None) -> Entry:
    """With `subagent`, the case is that one's, and `agent` is told to hand it over."""
    entry = Entry(
        agent=agent,
        path=catalog.project.path_of(pick.file),
        case=loaded.case,
        hash=loaded.hash,
        critical=pick.critical,
        skip=loaded.skip,
        inputs=loaded.inputs,
        recordable=pick.kind == "cases" and not loaded.table_id and pick.file.is_relative_to(catalog.project.root),
        baseline=loaded.baseline,
    )
    if pick.kind == "recording":
        return entry

    reasons: list[str] = []
    if subagent:
        entry.case, reasons = delegated(entry.case, subagent)
        entry.hash = replace(loaded, case=entry.case).hash
    inventory = catalog.inventory(agent.config)
    if not entry.skip and (missing := missing_attachments(entry.case, agent, inventory)):
        entry.skip = f"the attachment {missing[0]} is not in the workspace"
    entry.case, defects = prune(entry.case, agent, inventory)
    reasons += [defect.message for defect in defects]
    entry.skipped = [f"Not checked: {reason}." for reason in reasons]
    if agent.skill and not entry.case.trigger:
        entry.baseline = _settled(entry.baseline or baseline_of(entry.case, agent.skill))
    entry.case = _settled(entry.case)
    return entry


def _settled(case: Case) -> Case:
    return replace(case, prompts=settle_turns(case.prompts))
