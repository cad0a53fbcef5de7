"""From pages to files. Jinja2 escapes every value."""

from functools import cache
from typing import Any

import jinja2

from evalrun.dashboard import conversation, formats
from evalrun.dashboard.badge import badge
from evalrun.dashboard.health import Health
from evalrun.dashboard.pages import Pages
from evalrun.dashboard.series import tier_label
from evalrun.dashboard.shell import Shell
from evalrun.report.escape import visible
from evalrun.results import excerpts
from evalrun.results.trial import RECORDED, SCRIPTED
from evalrun.stats import IN_A_ROW, pass_hat_k, wilson
from evalrun.wording import counted


def render(pages: Pages, shell: Shell, local: bool) -> dict[str, bytes]:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("evalrun.dashboard"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    helpers: dict[str, Any] = {each.__name__: each for each in (cache, counted, pass_hat_k, tier_label, wilson)}
    templates.globals |= helpers | {"SCRIPTED": SCRIPTED, "RECORDED": RECORDED, "IN_A_ROW": IN_A_ROW}
    templates.globals |= {"site": pages, "formats": formats, "talk": conversation, "excerpts": excerpts, "local": local}

    texts = {}
    for path, title, template, values in pages.all():
        body = templates.get_template(template).render(values, root="../" * path.count("/"))
        texts[path] = shell.fill(path, title, body)
    badges = {pages.badge_url(s): badge(s.key.agent, Health([s])) for s in pages.series if s.key.regular}
    for path, each in {"badge.svg": badge("evals", pages.health), **badges}.items():
        texts[path] = templates.get_template("badge.svg").render(each._asdict())
    return {path: visible(text).encode() for path, text in texts.items()}
