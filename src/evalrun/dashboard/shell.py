"""The frame around the pages: the only code that knows MkDocs.

MkDocs builds one placeholder page for each tab. Every page of that tab is a copy with the placeholder filled, so its
work does not grow with the history, no hook or plug-in is needed, and nobody's text passes through Markdown.
"""

import io
import re
import tempfile
from pathlib import Path
from typing import Any

import msgspec
import yaml
from markupsafe import escape
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from evalrun.errors import InputError

TABS = {"": "Overview", "cases/": "Cases", "models/": "Models", "prompts/": "Prompts", "runs/": "Runs"}
ASSETS = Path(__file__).parent / "assets"
PLACEHOLDER = "<h1>evalrun-placeholder</h1>"
TITLE = re.compile(r"<title>.*?</title>", re.DOTALL)
UNUSED = re.compile(r"\.map$|/lunr/|/workers/|^sitemap|^404\.html$")  # source maps, and the theme's own search

# Whatever the theme or a text holds, the browser asks no other host.
POLICY = "default-src 'self' data: 'unsafe-inline'; base-uri 'none'; form-action 'none'"

PALETTE = [
    {
        "media": f"(prefers-color-scheme: {mode})",
        "scheme": scheme,
        "primary": "black",
        "accent": "indigo",
        "toggle": {"icon": f"material/weather-{icon}", "name": f"Switch to {other} mode"},
    }
    for mode, scheme, icon, other in (("light", "default", "night", "dark"), ("dark", "slate", "sunny", "light"))
]


class Theme(msgspec.Struct):
    palette: list[dict[str, Any]] | dict[str, Any] | None = None
    icon: dict[str, Any] = {}


class SiteConfig(msgspec.Struct):
    """What we take from site/mkdocs.yml. Its folders, plug-ins and hooks could delete files or run code."""

    site_name: str = "Agent evaluations"
    copyright: str | None = None
    theme: Theme | str | None = None


class _Loader(yaml.SafeLoader):
    """The file may belong to another MkDocs site, with !ENV and !!python tags in parts that we do not read."""


_Loader.add_multi_constructor("", lambda *_: None)


class Shell(msgspec.Struct):
    name: str
    frames: dict[str, str]  # by the tab's folder
    files: dict[str, bytes]

    def fill(self, path: str, title: str, body: str) -> str:
        """A whole page: the frame of the tab that `path` lies in, around `body`."""
        frame = self.frames[path[: path.rfind("/") + 1]]
        head = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        head += f"<title>{escape(title)} · {escape(self.name)}</title>"
        return TITLE.sub(lambda _: head, frame, count=1).replace(PLACEHOLDER, body, 1)


def build_shell(file: Path) -> Shell:
    """`file` is the user's mkdocs.yml, which need not exist."""
    settings = _read_settings(file)
    with tempfile.TemporaryDirectory(prefix="evalrun-site-") as folder:
        docs, out = Path(folder, "docs"), Path(folder, "out")
        for tab in TABS:
            (docs / tab).mkdir(parents=True)
            (docs / tab / "index.md").write_text(f"---\nhide: [navigation, toc]\n---\n{PLACEHOLDER}\n")
        try:
            config = io.StringIO(yaml.safe_dump(_config(settings)))
            build(load_config(config, config_file_path=f"{folder}/mkdocs.yml", docs_dir=str(docs), site_dir=str(out)))
        except (MkDocsException, OSError) as error:  # an unknown icon is a template that is not found
            cause = str(error).partition(" not found in search path")[0]
            raise InputError(f"{file}: MkDocs cannot use this theme ({cause}). Check its palette and icons.") from None
        built = {path.relative_to(out).as_posix(): path for path in out.rglob("*") if path.is_file()}
        files = {name: path.read_bytes() for name, path in built.items() if not UNUSED.search(name)}
    files["assets/icon.svg"] = (ASSETS / "icon.svg").read_bytes()
    for kind in ("css", "js"):
        files[f"assets/dashboard.{kind}"] = b"\n".join(path.read_bytes() for path in sorted(ASSETS.glob(f"*.{kind}")))
    frames = {tab: re.sub(r"\n\s+", "\n", files.pop(f"{tab}index.html").decode()) for tab in TABS}
    return Shell(name=settings.site_name, frames=frames, files=files)


def _read_settings(file: Path) -> SiteConfig:
    if not file.is_file():
        return SiteConfig()
    try:
        given = yaml.load(file.read_bytes(), _Loader) or {}
        if isinstance(given, dict):
            given = {key: value for key, value in given.items() if value is not None}
        return msgspec.convert(given, SiteConfig)
    except (yaml.YAMLError, msgspec.ValidationError, RecursionError) as error:
        cause = " ".join(str(error).replace('in "<byte string>", ', "at ").split())
        raise InputError(f"{file}: {cause}. Correct it, or delete the file to get the default look.") from None


def _config(settings: SiteConfig) -> dict[str, Any]:
    theme = settings.theme if isinstance(settings.theme, Theme) else Theme()
    return {
        "site_name": str(escape(settings.site_name)),
        "copyright": settings.copyright and str(escape(settings.copyright)),
        "use_directory_urls": False,
        "plugins": [],
        "nav": [{label: f"{tab}index.md"} for tab, label in TABS.items()],
        "extra": {"generator": False},
        "extra_css": ["assets/dashboard.css"],
        "extra_javascript": ["assets/dashboard.js"],
        "theme": {
            "name": "material",
            "font": False,
            "favicon": "assets/icon.svg",
            "features": ["navigation.tabs"],
            "palette": theme.palette or PALETTE,
            "icon": {"logo": "material/check-decagram", **theme.icon},
        },
    }
