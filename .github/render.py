"""Writes this repository's evalrun-*.yml from the templates that `evalrun init` uses. Run it after changing one."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
NOTICE = "# Written by .github/render.py from src/evalrun/scaffold/workflows/. Change it there.\n"


def rendered() -> dict[Path, str]:
    templates = sorted((ROOT / "src/evalrun/scaffold/workflows").glob("*.yml"))
    return {
        ROOT / ".github/workflows" / file.name: NOTICE + file.read_text().replace("@EVALRUN_SOURCE@", ".")
        for file in templates
    }


if __name__ == "__main__":
    for path, text in rendered().items():
        path.write_text(text)
