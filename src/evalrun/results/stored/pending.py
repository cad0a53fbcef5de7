"""Moving finished local runs onto the results branch."""

from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.local import local_runs
from evalrun.results.stored import branch, conversations


def store_pending(project: Project) -> tuple[list[str], list[str]]:
    """Store every run that waits. Gives their ids, and a warning for each damaged one.

    If the branch refuses, the runs go on waiting and the InputError says why.
    """
    stored, warnings = [], []
    for local in reversed([run for run in local_runs(project) if run.pending]):
        try:
            run, publish = local.record(), local.publish()
            wanted = any(result.failed for result in run.results) and any(p.conversations for p in publish.values())
            files = conversations.files_to_publish(run.id, local.each_trial(), publish) if wanted else {}
        except InputError as error:
            warnings.append(str(error))
            continue
        branch.append(project, [run])
        conversations.refresh(project.root, files, publish)
        local.mark_stored()
        stored.append(run.id)
    return stored, warnings
