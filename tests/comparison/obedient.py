"""A project whose cases each need a rule of the prompt, and a model that does just what its prompt says."""

import re

from tests.runner.harness import agent, make_project

HELPER = ".opencode/agent/helper.md"


def obey(request):
    """It knows the word of a task only while something that it was sent holds the rule."""
    task = re.search(r"task (\w+)", request.prompt)[1]
    sent = "\n".join([request.system, *request.texts("user"), *request.texts("tool")])
    if (page := re.search(r"Read (\S+) first", request.system)) and not request.step:
        return {"read": page[1]}
    return "granted" if f"RULE-{task}." in sent or task.startswith("free") else "refused"


def obedient_project(root, model, tasks, body, files=None):
    """`tasks` maps the id of a case to the rule that it needs."""
    cases = {
        id: {"prompt": f"Do task {rule}.", "behavior": {"expectedResponse": {"contains": ["granted"]}}}
        for id, rule in tasks.items()
    }
    return make_project(root, cases, {HELPER: agent(body=body), "opencode.json": model.config()} | (files or {}))
