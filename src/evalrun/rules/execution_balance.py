from evalrun.rules.base import Finding, rule
from evalrun.rules.facts import Facts
from evalrun.transcript.tools import sounds_like_looking


@rule
def execution_balance(facts: Facts) -> list[Finding] | None:
    """The agent looks before it acts, and looks at least as often as it acts.

    Tested when there is a call that needs consent. A look is a read, grep, glob or list, or a file attached with `@`.

    - `execution-before-read` (warning): no look came before the first such call.
    - `insufficient-read` (warning): there were fewer looks than such calls.

    Fails: the agent runs `npm install` and writes a config file, having read nothing.

    Passes: the agent greps, reads the file and edits it.
    """
    if not facts.gated:
        return None
    # A plug-in's tool that calls itself a reader gets the benefit of the doubt here, where only warnings are at stake.
    readers = [act for act in facts.of_class("unclassified") if sounds_like_looking(act.call.tool)]
    first, looks = facts.gated[0], facts.of_class("read") + readers
    attached = [step.number for step in facts.steps for _ in step.message.loaded]
    findings = []
    looked = not set(looks).isdisjoint(facts.acts[: facts.acts.index(first)])
    if not looked and not (attached and attached[0] < first.step):
        message = "The agent acted before it had read or searched anything. Tell it to look at the project first."
        findings.append(Finding("execution-before-read", message, first, "warning"))
    if (count := len(looks) + len(attached)) < len(facts.gated):
        message = f"The agent acted more often ({len(facts.gated)}) than it read or searched ({count})."
        findings.append(Finding("insufficient-read", message, facts.gated[count], "warning"))
    return findings
