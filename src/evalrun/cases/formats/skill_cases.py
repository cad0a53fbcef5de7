"""Reads a skill's evals.json or trigger file. These files are other tools' too, so a fault costs only its own case."""

import difflib
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from evalrun.cases.behavior import Behavior, Response
from evalrun.cases.formats.inputs import find_inputs
from evalrun.cases.formats.placement import baseline_of
from evalrun.cases.formats.skill_forms import DESCRIBE_THE_FILE, LISTS, Check, SkillCase
from evalrun.cases.formats.skills import EVALS_FILES, SKILL_FILE, FoundSkill
from evalrun.cases.ids import id_from
from evalrun.cases.problems import Problems
from evalrun.cases.reading.jsonc import read_jsonc
from evalrun.cases.reading.loading import CaseFile, Loaded
from evalrun.cases.reading.nodes import Node
from evalrun.cases.reading.shape import fit
from evalrun.cases.schema import Case
from evalrun.cases.slash import slash_command
from evalrun.cases.turn import Turn

T = TypeVar("T")

TASK, TRIGGER = "task", "trigger"  # the two kinds of case; each is a tag too
SKIPPED = "the case is skipped: "
TRIGGER_TRIALS = 3
# The format lets a query that should load the skill pass at a rate of one half, and the others only below it.
PASS_RATE = {True: 0.5, False: 0.501}
SHOULD_TRIGGER, SHOULD_NOT_TRIGGER = "should-trigger", "should-not-trigger"  # the categories of trigger queries


def read_skill_cases(file: Path, owner: FoundSkill, root: Path) -> CaseFile:
    return _SkillFile(file, owner, root).read()


class _SkillFile:
    def __init__(self, file: Path, owner: FoundSkill, root: Path) -> None:
        self.file, self.owner, self.root = file, owner, root
        self.skill = owner.skill
        self.found = Problems(file)
        self.unknown_keys: set[str] = set()
        self.names = {self.skill.name, *owner.other_names}  # what a prompt may call the skill

    def read(self) -> CaseFile:
        document = read_jsonc(self.found)
        if document is None:
            return CaseFile(self.found)
        lacking = "" if self.owner.file else f"the project has no {SKILL_FILE} for {self.skill.name}"
        if lacking:
            self.found.warn(document.at("skill_name").line, f"{lacking}, so these cases are skipped.")
        cases: dict[str, Loaded] = {}
        for node, should_trigger in self._items(document):
            loaded = self._case(node, should_trigger)
            if loaded.skip:
                self.found.warn(node.line, f"{SKIPPED}{loaded.skip}.")
            loaded.skip = lacking or loaded.skip
            self._add(loaded, cases)
        return CaseFile(self.found, list(cases.values()))

    def _items(self, document: Node) -> Iterator[tuple[Node, bool | None]]:
        if isinstance(document.value, list):
            yield from ((node, None) for node in document.value)
            return
        pairs = document.value if isinstance(document.value, dict) else {}
        lists = {key: node.value for key, node in pairs.items() if key in LISTS and isinstance(node.value, list)}
        if lists:
            self._known(document, [*lists, *DESCRIBE_THE_FILE], LISTS)
        elif self.file.name.lower() in EVALS_FILES or "results" not in pairs:  # skill-creator's own report
            self.found.warn(document.line, "the file holds no list of cases. Put them under `evals`.")
        for key, nodes in lists.items():
            yield from ((node, LISTS[key]) for node in nodes)

    def _known(self, node: Node, keys: Collection[str], others: Collection[str] = ()) -> Node:
        """Drop the keys that mean nothing here, with one warning for each in the file."""
        if not isinstance(node.value, dict):
            return node
        for key in node.value.keys() - keys - self.unknown_keys:
            self.unknown_keys.add(key)
            near = difflib.get_close_matches(key.lower(), {*keys, *others} - {key}, n=1, cutoff=0.8)
            hint = f" Did you mean {near[0]}?" if near else ""
            self.found.warn(node.at(key).line, f"unknown key `{key}`, which has no effect.{hint}")
        return Node({key: item for key, item in node.value.items() if key in keys}, node.line)

    def _written(self, node: Node, faults: Problems) -> SkillCase:
        if isinstance(node.value, str) and not node.plain:
            return SkillCase(query=node.value)
        known = self._known(node, SkillCase.__struct_fields__)
        for key in ("assertions", "expectations", "expected_behavior"):
            if known.has(key) and isinstance(checks := known.at(key).value, list):
                checks[:] = [self._known(check, Check.__struct_fields__) for check in checks]
        if isinstance(known.value, dict):
            known.value = {key: item for key, item in known.value.items() if item.data() is not None}
        return fit(known, SkillCase, faults, "a case") or SkillCase()

    def _case(self, node: Node, should_trigger: bool | None) -> Loaded:
        faults = Problems(self.file)
        written = self._written(node, faults)
        if written.should_trigger is None:
            written.should_trigger = should_trigger
        prompt = written.prompt or written.query
        case = Case(
            id=written.id.strip() or written.name.strip() or id_from(prompt, prompt),
            name=written.name,
            description=written.description,
            category=written.category,
            behavior=self._behavior(written, faults),
            rubric=_rubric(written),
        )
        is_graded = bool(case.rubric or case.behavior.expected_response)
        if written.should_trigger is not None and not is_graded:
            case.trigger = True
            case.name = case.name or " ".join(prompt.split())
            case.category = SHOULD_TRIGGER if written.should_trigger else SHOULD_NOT_TRIGGER
            case.trials = TRIGGER_TRIALS
            case.min_pass_rate = PASS_RATE[written.should_trigger]
            case.evaluators = []
        case.tags = [tag for tag in (TRIGGER if case.trigger else TASK, *written.tags, written.split) if tag]

        loaded = Loaded(case=case, node=node)
        missing = self._give_prompts(loaded, written, prompt)
        if faults.problems:
            loaded.skip = faults.problems[0].message.rstrip(".")
        elif not prompt.strip():
            loaded.skip = "it has no `prompt` or `query`"
        elif not is_graded and not case.trigger:
            loaded.skip = "it has nothing to grade by. Add `assertions`, `expected_output` or `should_trigger`"
        elif missing:
            loaded.skip = f"its input file {missing[0]} is not in the project"
        return loaded

    def _behavior(self, written: SkillCase, faults: Problems) -> Behavior:
        behavior = Behavior()
        if written.should_trigger is True:
            behavior.must_load_skills = [self.skill.name]
        elif written.should_trigger is False:
            behavior.must_not_load_skills = [self.skill.name]
        wanted, unwanted = _as_list(written.must_have), _as_list(written.must_not_have)
        if wanted or unwanted:
            behavior.expected_response = Response(matches=wanted, not_matches=unwanted)
        for pattern in wanted + unwanted:
            try:
                re.compile(pattern)
            except (re.error, RecursionError, OverflowError) as error:
                faults.error(1, f"{pattern[:60]!r} is not a Python regular expression: {error}")
        return behavior

    def _give_prompts(self, loaded: Loaded, written: SkillCase, prompt: str) -> list[str]:
        """Set the prompts with and without the skill, and the input files. Return those that are missing."""
        starts = [self.root / self.skill.folder, self.file.parent, self.file.parent.parent, self.root]
        inputs = find_inputs(_as_list(written.files), prompt, starts, self.root, self.owner.case_files)
        loaded.inputs = inputs.files
        file_list = f"\n\nInput files: {', '.join(inputs.places)}" if inputs.places else ""

        name, arguments = slash_command(prompt) or (None, "")
        if name in self.names:
            task = arguments
            turn = Turn(text=f"/{self.skill.name} {task}".rstrip() + file_list)
        else:
            task = prompt
            is_forced = written.force_skill_invocation and written.should_trigger is None
            turn = Turn(text=task + file_list, skill=self.skill.name if is_forced else None)
        loaded.case.prompts = [turn]
        if not loaded.case.trigger:
            plain = written.prompt_baseline or task or self.skill.name
            loaded.baseline = replace(baseline_of(loaded.case, self.skill), prompts=[Turn(text=plain + file_list)])
        return inputs.missing

    def _add(self, loaded: Loaded, cases: dict[str, Loaded]) -> None:
        case = loaded.case
        if case.id in cases:
            taken = case.id
            case.id = id_from(taken, case.prompts[0].text)
            self.found.warn(loaded.node.line, f"another case in this file is {taken} too, so this one is {case.id}.")
        if loaded.baseline:
            loaded.baseline.id = case.id
        cases.setdefault(case.id, loaded)


def _rubric(written: SkillCase) -> list[str]:
    lists = (written.assertions, written.expectations, written.expected_behavior)
    sentences = [_sentence(check) for checks in lists for check in _as_list(checks)]
    if not any(sentences):
        outputs = [text.strip() for text in _as_list(written.expected_output)]
        sentences = [f"The result matches this description: {text}" for text in outputs if text]
    return list(dict.fromkeys(filter(None, sentences)))


def _sentence(check: Check | str) -> str:
    if isinstance(check, str):
        return check.strip()
    words = (check.text or check.description or check.name).strip()
    # Such a check is about the reply or a file, and does not say which. The grader sees both.
    return words if check.value is None else f"{words} ({check.type or 'value'}: {check.value})".strip()


def _as_list(value: list[T] | str) -> list[T | str]:
    if isinstance(value, list):
        return list(value)
    return [value] if value else []
