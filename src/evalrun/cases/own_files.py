"""Which files in a project are evalrun's. They stay out of a workspace, as they would give the answers away."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from evalrun.cases import layout, recognise
from evalrun.cases.problems import Problems
from evalrun.cases.reading.configs import read_config
from evalrun.cases.reading.nodes import read_text
from evalrun.cases.reading.suites import suite_files
from evalrun.project import Project

# A case's fixture or table. Found by a pattern, as parsing every case would slow the start of a run.
NAMED_BY_A_CASE = re.compile(r"""\b(?:fixture|each)["']? *: *["']?([^"'\s\[{#][^"'\n#,}]*)""")
RECORDED = ("session.json", "expected.yaml")


def own_files(project: Project) -> frozenset[str]:
    """Their paths from the root. A folder stands for all that it holds."""
    paths = [*layout.config_files(project.cases), *layout.rule_files(project, None), *_results(project.results)]
    for folder in layout.agent_folders(project).values():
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
            yield from _named_by(file, project)
    for root in session_roots:
        yield from (file for name in RECORDED for file in root.rglob(name))


def _named_by(case_file: Path, project: Project) -> Iterator[Path]:
    """A fixture or table outside the cases folder is the project's own, which a case only borrows."""
    text = read_text(Problems(case_file), "replace") or ""
    if "fixture" not in text and "each" not in text:
        return
    for name in NAMED_BY_A_CASE.findall(text):
        for start in (case_file.parent, project.root):
            path = Path(os.path.normpath(start / name.strip()))
            if project.cases in path.parents and os.path.lexists(path):
                yield path
                break


def _results(folder: Path) -> Iterator[Path]:
    yield from (file for file in folder.glob("*") if file.is_file() and recognise.is_report(file))
    yield from (file.parent for file in folder.glob("runs/*/start.json"))
    yield from folder.glob("shards/shard-*-of-*.json")
