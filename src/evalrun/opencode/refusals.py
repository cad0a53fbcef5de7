"""Tells a provider's error that ends a whole run from one that costs a trial, and from one that passes."""

import re

from evalrun.opencode.events import KeyRefused, ProviderError, RateLimited

# Statuses differ from provider to provider: a dead key may be a 400, and an empty account a 400 or a 429.
_KEY = r"(?:api.?key|x-api-key|(?:access|auth|bearer|security|oauth).token|credentials?)"
_DEAD = r"(?:invalid|not.valid|incorrect|expired|revoked|disabled|suspended|leaked|missing|not.found)"
_DEAD_KEY = re.compile(
    rf"{_KEY}\b.{{0,40}}{_DEAD}|api_key_{_DEAD}|{_DEAD}.{{0,12}}{_KEY}|authentication.(?:error|fail)|unauthenticated"
    r"|(?:account|organi[sz]ation|project)\b.{0,30}(?:disabled|deactivated|suspended)",
    re.IGNORECASE,
)
_EMPTY_ACCOUNT = re.compile(
    r"(?:insufficient|not.enough|out.of|no.more|no.remaining).{0,12}(?:quota|credits?|balance|funds)"
    r"|(?:balance|credits?)\b.{0,20}(?:too.low|exhausted|depleted|insufficient|used.up)"
    r"|exceeded.your.current.quota|billing.(?:error|hard.limit|not.active)|payment.required"
    r"|(?:spend|spending|usage|credit|budget|monthly).(?:limit|cap)|budget.{0,12}exceeded",
    re.IGNORECASE,
)
# Gemini words its limit for each minute as OpenAI words an empty account, but for one of these.
_PASSING = re.compile(r"per.?minute|per.?second|retry.in|RetryInfo|rate.?limits?\b|RESOURCE_EXHAUSTED", re.IGNORECASE)
_ABOUT_PROMPT = re.compile(r"moderat|flagged|content.(?:policy|filter)|usage.polic|safety|guardrail", re.IGNORECASE)


def provider_error(
    model: str, *, message: str, status: int | None = None, body: str = "", has_answered: bool = False
) -> ProviderError:
    """Build the error for what the provider said. `has_answered` is whether it has served this server before."""
    said = f"{message}\n{body}"
    quoted = f" ({status}): {message}" if status else f": {message}"
    if status and status >= 500:  # whatever it says, it is about the provider's own side
        return ProviderError(f"The provider of {model} failed{quoted}")
    if status == 402 or (_EMPTY_ACCOUNT.search(said) and not (status in (429, None) and _PASSING.search(said))):
        return KeyRefused(
            f"The provider of {model} says that the account has run out{quoted}\n"
            "Add credit or raise its limit, then run again with --resume."
        )
    # A key that has just worked is not dead, so a 403 that does not blame it is about this request.
    forbids_key = status == 403 and not has_answered and not _ABOUT_PROMPT.search(said)
    if status == 401 or forbids_key or _DEAD_KEY.search(said):
        return KeyRefused(
            f"The provider of {model} refused the key{quoted}\n"
            "Set its API key variable or run `opencode auth login`, then run again with --resume."
        )
    kind = RateLimited if status == 429 else ProviderError
    return kind(f"The provider of {model} failed{quoted}")
