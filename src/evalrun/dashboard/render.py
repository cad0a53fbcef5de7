"""From pages to files. Jinja2 escapes every value."""

from collections.abc import Callable
from functools import cache, partial
from types import CodeType
from typing import Any

import jinja2
from jinja2.bccache import Bucket

from evalrun.dashboard import diffs, formats, prompts, texts, timeline
from evalrun.dashboard.badge import badge
from evalrun.dashboard.health import Health
from evalrun.dashboard.marks import MEANINGS
from evalrun.dashboard.pages import Page, Pages
from evalrun.dashboard.series import is_regular, tier_label
from evalrun.dashboard.shell import Shell
from evalrun.report.escape import visible
from evalrun.results import excerpts
from evalrun.results.stored.codec import metrics_of
from evalrun.results.stored.evidence import Evidence, failure_spans
from evalrun.results.trial import RECORDED, SCRIPTED
from evalrun.stats import IN_A_ROW, pass_hat_k, wilson
from evalrun.wording import clip, counted, listed

Files = dict[str, Callable[[], bytes]]  # by path, what makes the content

_FUNCTIONS = (
    Evidence,
    cache,
    clip,
    counted,
    failure_spans,
    is_regular,
    listed,
    metrics_of,
    pass_hat_k,
    tier_label,
    wilson,
)
_MODULES = (diffs, excerpts, formats, prompts, texts, timeline)
_GLOBALS: dict[str, Any] = {
    **{each.__name__.rpartition(".")[2]: each for each in (*_FUNCTIONS, *_MODULES)},
    "IN_A_ROW": IN_A_ROW,
    "MARKS": MEANINGS,
    "RECORDED": RECORDED,
    "SCRIPTED": SCRIPTED,
}


class _CompiledTemplates(jinja2.BytecodeCache):
    """Kept in memory, so that a site that is served compiles them once however often it is built."""

    def __init__(self) -> None:
        self._code: dict[str, CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.code


_COMPILED = _CompiledTemplates()


def site_files(pages: Pages, shell: Shell) -> Files:
    """Every page and badge, and the theme's own files."""
    site = pages.site
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("evalrun.dashboard"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_COMPILED,
    )
    templates.globals |= _GLOBALS | {"site": site}

    def draw_page(page: Page) -> bytes:
        body = templates.get_template(page.template).render(page.values(), root="../" * page.path.count("/"))
        return visible(shell.fill(page.path, page.title, body)).encode()

    def draw_badge(label: str, health: Health) -> bytes:
        return visible(templates.get_template("badge.svg").render(badge(label, health)._asdict())).encode()

    files: Files = {path: partial(bytes, content) for path, content in shell.files.items()}
    files |= {page.path: partial(draw_page, page) for page in pages}
    files["badge.svg"] = partial(draw_badge, "evals", site.health)
    for series in site.series:
        if series.key.regular and not series.key.branch:
            files[site.badge_url(series)] = partial(draw_badge, series.key.agent, site.health_of([series]))
    return files
