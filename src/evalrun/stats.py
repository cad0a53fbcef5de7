"""What k passes in n trials say about a case."""

from math import comb, sqrt

Z = 1.959963984540054  # 95%, two-sided
IN_A_ROW = 3  # the k of the pass^k that reports show, where the trials allow


def wilson(k: int, n: int) -> tuple[float, float]:
    """Wilson's 95% interval for the pass rate, from 0 to 1. With no trial it is the whole range."""
    if not n:
        return 0.0, 1.0
    centre = (k + Z * Z / 2) / (n + Z * Z)
    half = Z * sqrt(k * (n - k) / n + Z * Z / 4) / (n + Z * Z)
    return 0.0 if k == 0 else centre - half, 1.0 if k == n else centre + half


def pass_hat_k(passed: int, trials: int, k: int) -> float:
    """The chance that k trials in a row all pass, estimated without bias. It takes at least k trials."""
    if not 0 <= k <= trials:
        raise ValueError(f"pass^{k} cannot be estimated from {trials} trials")
    return comb(passed, k) / comb(trials, k)
