from evalrun.cases.plan import Selection
from evalrun.cases.select import select
from evalrun.cases.validation.validate import validate
from evalrun.grading.user_rules import load_rules
from evalrun.project import Project

CASE = "prompt: Hello\nbehavior: {mustUseTools: [read]}\n"


def agent_file(*front):
    return "---\n" + "".join(f"{line}\n" for line in front) + "---\nYou help.\n"


def plan(root, **flags):
    return select(Project(root), Selection(**flags), load_rules)


def chosen(root, **flags):
    return [(entry.agent.key, entry.case.id) for entry in plan(root, **flags).entries]


def problems(root, *paths):
    found = validate(Project(root), [root / path for path in paths], load_rules).problems
    return [(it.file.name, it.line, it.severity, it.message) for it in found]
