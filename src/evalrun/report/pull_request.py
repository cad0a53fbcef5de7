"""One Markdown report for a pull request, put together from the comparison and the audit."""

from evalrun.git import head_commit
from evalrun.project import Project
from evalrun.report.document import Block, as_markdown, show
from evalrun.report.markdown import append_to_job_summary
from evalrun.report.screen import warn
from evalrun.results.folder import MARKDOWN_MARK, write_outputs

PARTS = ("comparison.md", "audit.md")
JOINED = "pull-request.md"


def publish_part(project: Project, name: str, blocks: list[Block]) -> None:
    """Show one part and write it. The other part joins it only if it was made on the same commit."""
    show(blocks)
    text = as_markdown(blocks)
    stamp = f"{MARKDOWN_MARK}<!-- on {head_commit(project.root) or 'no commit'} -->\n"
    parts = {name: text}
    for other in set(PARTS) - {name}:
        file = project.results / other
        if file.is_file() and (earlier := file.read_text(encoding="utf-8", errors="replace")).startswith(stamp):
            parts[other] = earlier.removeprefix(stamp)
    joined = "\n".join(parts[part] for part in PARTS if part in parts)
    for warning in [*write_outputs(project, {name: stamp + text, JOINED: joined}), *append_to_job_summary(text)]:
        warn(warning)
