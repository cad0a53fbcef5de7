"""`evalrun ablate`: the sections of a prompt that the cases depend on."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Unpack

from msgspec.structs import replace

from evalrun.api.blame import OnlyWarnings, one_model
from evalrun.api.finish import finish_played
from evalrun.api.flags import PlayFlags, project_of, selection_of
from evalrun.api.result import Reporter
from evalrun.cases.agents import Catalog
from evalrun.cases.plan import Plan
from evalrun.cases.select import select
from evalrun.comparison import ablation
from evalrun.comparison.ablation import AblationResult
from evalrun.comparison.prompt_files import loaded_skills, path_in, prompt_files
from evalrun.comparison.trees import open_trees
from evalrun.errors import InputError
from evalrun.grading.user_rules import load_rules
from evalrun.project import Project
from evalrun.report import ablation as ablation_report
from evalrun.report.pull_request import write_document
from evalrun.results.build import digest, summarise
from evalrun.results.record import Run
from evalrun.results.stored.experiments import Ablation, store_experiment
from evalrun.runner.planned import PlannedTrial
from evalrun.runner.run import RunSpec, play_run
from evalrun.runner.scheduler import Scheduler
from evalrun.wording import counted, listed


def ablate(
    *, prompt_file: Sequence[str] = (), reporter: Reporter | None = None, **flags: Unpack[PlayFlags]
) -> AblationResult | None:
    """Play the cases without sections of the prompt, and store what they needed. None if it was interrupted."""
    reporter = reporter or Reporter()
    options = one_model(flags)
    if options.scripted:
        raise InputError("ablate needs a real model: the scripted one reads no prompt. Name one with --model.")
    project = project_of(flags)
    plan = _playable(select(project, selection_of(flags, project), load_rules), reporter)
    files = _files_by_agent(project, plan, prompt_file, reporter)

    with open_trees(project) as trees:
        source = trees.of_checkout("whole")
        if not (known := ablation.read_sections(source, _each_once(files))):
            raise InputError("The selected agents have no prompt to take sections from. Name one with --prompt-file.")
        numbers = range(1, ablation.FIRST_TRIALS + 1)
        spec = RunSpec(
            project=project,
            options=replace(options, save=False),  # the ablation is stored, and its few whole trials are no run
            plan=plan,
            first=[PlannedTrial(entry=entry, number=number) for number in numbers for entry in plan.entries],
            likely_trials=ablation.likely_trials(len(plan.entries), len(known), options.trials),
            most_trials=ablation.most_trials_of(len(plan.entries), len(known), options.trials),
            identity=digest(repr([(name, (source.root / name).read_bytes()) for name in _each_once(files)]).encode()),
        )

        async def strategy(scheduler: Scheduler) -> AblationResult:
            first = await scheduler.play(spec.first)
            for agent in {entry.agent.key for entry in plan.entries if not entry.agent.skill and not prompt_file}:
                kept = (scheduler.local.with_transcript(trial) for trial in first if trial.agent == agent)
                skills = loaded_skills(project, (trial.transcript for trial in kept if trial.transcript))
                files[agent] += _paths(project, skills, reporter)
            names = [name for name in _each_once(files) if (source.root / name).is_file()]
            sections = ablation.read_sections(source, names)
            scheduler.note(f"Removing from {counted(len(sections), 'section')} of {listed(names, 5)}.")
            return await ablation.ablate(
                player=scheduler,
                trees=trees,
                source=source,
                entries=plan.entries,
                sections=sections,
                first=first,
                trials=options.trials,
            )

        played = play_run(spec, strategy, reporter)
        finish_played(spec, played, OnlyWarnings(reporter), criteria=False)
    if not (played.local and played.value):
        return None
    if played.complete and played.value.cases and options.save:
        models = {entry.agent.key: options.model_for(entry) for entry in plan.entries}
        grader = summarise(played.local.header, played.local.trials()).grader
        _store(project, replace(played.local.header, grader=grader), played.value, files, models, reporter)
    blocks = ablation_report.describe(played.value, options.model)
    reporter.concluded(blocks)
    for warning in write_document(project, "ablation.md", blocks):
        reporter.warn(warning)
    return played.value


def _playable(plan: Plan, reporter: Reporter) -> Plan:
    """A skill's trigger queries depend on its description, which is in no section."""
    for warning in plan.warnings:
        reporter.warn(warning)
    entries = [entry for entry in plan.entries if not entry.skip and (entry.baseline or not entry.agent.skill)]
    if not entries:
        raise InputError("The selection holds no case to play, so no section could be missed. Choose another.")
    return Plan(entries=entries, label=plan.label)


def _files_by_agent(project: Project, plan: Plan, named: Sequence[str], reporter: Reporter) -> dict[str, list[str]]:
    agents = {entry.agent.key: entry.agent for entry in plan.entries}
    if not named:
        catalog = Catalog(project)
        return {key: _paths(project, prompt_files(catalog, agent), reporter) for key, agent in agents.items()}
    files = [Path(name) if Path(name).exists() else project.root / name for name in named]
    for name, file in zip(named, files, strict=True):
        if not (file.is_file() and path_in(project, file)):
            raise InputError(f"--prompt-file {name} is no file of this project. Give its path from the project's root.")
    return {key: _paths(project, files, reporter) for key in agents}


def _paths(project: Project, files: Iterable[Path], reporter: Reporter) -> list[str]:
    paths = []
    for file in files:
        if path := path_in(project, file):
            paths.append(path)
        else:
            reporter.warn(f"{file} leads out of the project, so it stays whole. Copy it in to have it ablated.")
    return paths


def _each_once(files: dict[str, list[str]]) -> list[str]:
    return list(dict.fromkeys(name for names in files.values() for name in names))


def _store(
    project: Project,
    header: Run,
    result: AblationResult,
    files: dict[str, list[str]],
    models: dict[str, str],
    reporter: Reporter,
) -> None:
    """One record for each agent, with the sections of its own files."""
    for agent, names in files.items():
        own = [index for index, section in enumerate(result.sections) if section.file in names]
        sections = [
            replace(section, together=[own.index(other) for other in section.together if other in own])
            for section in map(result.sections.__getitem__, own)
        ]
        record = Ablation(run=header, agent=agent, model=models[agent], trials=result.trials, sections=sections)
        try:
            store_experiment(project, record)
        except InputError as error:
            reporter.warn(f"{error} The ablation is not stored; results/ablation.md has it.")
            return
