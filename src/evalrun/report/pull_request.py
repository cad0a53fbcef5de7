"""One Markdown report for a pull request, put together from the comparison and the audit."""

from evalrun.git import head_commit
from evalrun.project import Project
from evalrun.report.document import Block, as_markdown, show
from evalrun.report.markdown import append_to_job_summary
from evalrun.report.screen import warn
from evalrun.results.folder import MARKDOWN_MARK, write_outputs

COMPARISON = "comparison.md"
PARTS = (COMPARISON, "audit.md")
JOINED = "pull-request.md"


def publish_part(project: Project, name: str, blocks: list[Block]) -> None:
    """Show one part and write it."""
    show(blocks)
    for warning in write_part(project, name, blocks):
        warn(warning)


def write_part(project: Project, name: str, blocks: list[Block]) -> list[str]:
    """Write one part, and give the warnings. The other part joins it only if it was made on the same commit."""
    text = as_markdown(blocks)
    stamp = f"{MARKDOWN_MARK}<!-- on {head_commit(project.root) or 'no commit'} -->\n"
    parts = {name: text}
    for other in set(PARTS) - {name}:
        file = project.results / other
        if file.is_file() and (earlier := file.read_text(encoding="utf-8", errors="replace")).startswith(stamp):
            parts[other] = earlier.removeprefix(stamp)
    joined = "\n".join(parts[part] for part in PARTS if part in parts)
    return [*write_outputs(project, {name: stamp + text, JOINED: joined}), *append_to_job_summary(text)]


def write_document(project: Project, name: str, blocks: list[Block]) -> list[str]:
    """Write a report that is no part of the pull request's, and give the warnings."""
    text = as_markdown(blocks)
    return [*write_outputs(project, {name: text}), *append_to_job_summary(text)]
