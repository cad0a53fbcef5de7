"""What a run is likely to use, judged by the stored runs."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct

from evalrun.results.record import Result, Run
from evalrun.results.totals import played
from evalrun.results.trial import SCRIPTED
from evalrun.runner.options import RunOptions
from evalrun.runner.planned import PlannedTrial
from evalrun.wording import dollars

USUAL_TOKENS = 40_000  # OpenCode's own prompt and tools are about 10,000, and are sent again with each step


class Forecast(Struct, kw_only=True):
    tokens: int
    cost: float | None  # None when nothing tells the price
    from_history: bool

    def __str__(self) -> str:
        tokens = f"{float(f'{self.tokens:.2g}'):,.0f} tokens"
        basis = "going by earlier runs" if self.from_history else "a guess, as no run on this model is stored"
        cost = "at a price that is not known yet" if self.cost is None else f"and {dollars(self.cost)}"
        return f"about {tokens} {cost} ({basis})"


def forecast(sample: Sequence[PlannedTrial], trials: int, options: RunOptions, history: Sequence[Run]) -> Forecast:
    """The use of so many trials like those of `sample`.

    A case goes by its own trials on this model, else by the model's other cases, else by any real model's.
    """
    results = [result for run in history for result in played(run.results) if result.judged and result.metrics.tokens]
    by_model: dict[str, list[Result]] = defaultdict(list)
    by_case: dict[tuple[object, str], list[Result]] = defaultdict(list)
    for result in results:
        by_model[result.model].append(result)
        by_case[result.key, result.model].append(result)
    on_real_models = [result for result in results if result.model != SCRIPTED]

    tokens, costs = [], []
    for key, model in {(trial.entry.key, options.model_for(trial.entry)) for trial in sample}:
        if known := by_case.get((key, model)) or by_model.get(model):
            tokens.append(_tokens_a_trial(known))
            costs.append(sum(result.metrics.cost for result in known) / sum(result.trials for result in known))
        else:
            tokens.append(_tokens_a_trial(on_real_models) if on_real_models else USUAL_TOKENS)
    return Forecast(
        tokens=round(fmean(tokens) * trials) if tokens else 0,
        cost=fmean(costs) * trials if costs else None,
        from_history=bool(costs),
    )


def _tokens_a_trial(results: list[Result]) -> float:
    return sum(result.metrics.tokens for result in results) / sum(result.trials for result in results)
