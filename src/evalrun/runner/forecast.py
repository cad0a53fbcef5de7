"""What a run is likely to use, judged by the stored runs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from msgspec import Struct

from evalrun.opencode.events import ModelInfo
from evalrun.results.record import CaseKey, Result, Run
from evalrun.results.totals import played
from evalrun.results.trial import SCRIPTED
from evalrun.wording import dollars

USUAL_TOKENS = 40_000  # OpenCode's own prompt and tools are about 10,000, and are sent again with each step
OUTPUT_SHARE = 0.03  # of a trial's tokens


class Forecast(Struct, kw_only=True):
    tokens: float
    cost: float
    from_history: bool

    def __str__(self) -> str:
        tokens = float(f"{self.tokens:.2g}")
        cost = f" and {dollars(self.cost)}" if self.cost else ", for which OpenCode knows no price"
        basis = "going by earlier runs" if self.from_history else "a guess, as no run on this model is stored"
        return f"about {tokens:,.0f} tokens{cost} ({basis})"


def forecast(sample: Mapping[tuple[CaseKey, str], ModelInfo], trials: int, history: Sequence[Run]) -> Forecast:
    """The use of so many trials of the sample's cases, each given with its model and that model's prices.

    A case goes by its own trials on this model, else by the model's other cases, else by any real model's.
    """
    results = [result for run in history for result in played(run.results) if result.judged and result.metrics.tokens]
    by_model: dict[str, list[Result]] = defaultdict(list)
    by_case: dict[tuple[CaseKey, str], list[Result]] = defaultdict(list)
    for result in results:
        by_model[result.model].append(result)
        by_case[result.key, result.model].append(result)
    model_means = {model: _mean_trial(its) for model, its in by_model.items()}
    on_real_models = [result for result in results if result.model != SCRIPTED]
    usual_tokens = _mean_trial(on_real_models).tokens if on_real_models else USUAL_TOKENS

    each = []
    for (key, model), prices in sample.items():
        if own := by_case.get((key, model)):
            each.append(_mean_trial(own))
        else:
            each.append(model_means.get(model) or _guessed_trial(usual_tokens, prices))
    return Forecast(
        tokens=trials * fmean(one.tokens for one in each),
        cost=trials * fmean(one.cost for one in each),
        from_history=any(one.from_history for one in each),
    )


def _mean_trial(results: list[Result]) -> Forecast:
    trials = sum(result.trials for result in results)
    return Forecast(
        tokens=sum(result.metrics.tokens for result in results) / trials,
        cost=sum(result.metrics.cost for result in results) / trials,
        from_history=True,
    )


def _guessed_trial(tokens: float, prices: ModelInfo) -> Forecast:
    price = (1 - OUTPUT_SHARE) * prices.input_price + OUTPUT_SHARE * prices.output_price
    return Forecast(tokens=tokens, cost=tokens * price / 1e6, from_history=False)
