"""Which files in a project are evalrun's. They stay out of a workspace, as they would give the answers away."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from evalrun.cases import layout, recognise
from evalrun.cases.fixtures import fixture_folders
from evalrun.cases.problems import Problems
from evalrun.cases.reading.configs import read_config
from evalrun.cases.reading.nodes import read_text
from evalrun.cases.reading.suites import suite_files
from evalrun.project import Project

# Found by a pattern, as parsing every case would slow the start of a run.
TABLE = re.compile(r"""\beach["']? *: *["']?([^"'\s\[{#][^"'\n#,}]*)""")
RECORDED = ("session.json", "expected.yaml")


def own_files(project: Project) -> frozenset[str]:
    """Their paths from the root. A folder stands for all that it holds."""
    paths = [*layout.config_files(project.cases), *layout.rule_files(project, None), *_results(project.results)]
    fixtures = fixture_folders(project)
    # One outside the cases folder is the project's own, which a case only borrows.
    paths += [folder for folder in fixtures if project.cases in folder.parents]
    for folder in layout.agent_folders(project, fixtures).values():
        paths += _of_an_agent(project, folder)
    return frozenset(project.path_of(path) for path in paths)


def _of_an_agent(project: Project, folder: Path) -> Iterator[Path]:
    configs = layout.config_files(folder)
    yield from configs
    yield from suite_files(folder)
    yield from layout.rule_files(project, folder)

    test_roots = [folder / name for name in layout.TEST_ROOTS]
    session_roots = [folder / "sessions"]
    for config in configs:
        paths = read_config(config, project.root).paths
        test_roots += [paths[key] for key in ("test_cases_path", "test_directory") if key in paths]
        session_roots += [paths[key] for key in ("sessions_path",) if key in paths]
    test_roots += [folder / name for name in layout.SET_ASIDE]
    for root in dict.fromkeys(test_roots):
        for file in layout.yaml_files(root, named=" ".join(layout.SET_ASIDE)):
            yield file
            yield from _tables(file, project)
    for root in session_roots:
        yield from (file for name in RECORDED for file in root.rglob(name))


def _tables(case_file: Path, project: Project) -> Iterator[Path]:
    text = read_text(Problems(case_file), "replace") or ""
    for name in TABLE.findall(text):
        for start in (case_file.parent, project.root):
            path = Path(os.path.normpath(start / name.strip()))
            if project.cases in path.parents and os.path.isfile(path):  # noqa: PTH113 - the text may be too long for a name
                yield path
                break


def _results(folder: Path) -> Iterator[Path]:
    yield from (file for file in folder.glob("*") if file.is_file() and recognise.is_report(file))
    yield from (file.parent for file in folder.glob("runs/*/start.json"))
    yield from folder.glob("shards/shard-*-of-*.json")
