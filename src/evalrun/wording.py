"""How every output says counts, lists, shares and times."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(ms: int) -> str:
    seconds = round(ms / 1000)
    return f"{ms / 1000:.1f} s" if seconds < 60 else f"{seconds // 60} min {seconds % 60} s"


def percent(share: float) -> str:
    """Never 100% or 0% by rounding."""
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.01), 0.99):.0%}"


def listed(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}… [{len(text) - most:,} more characters]"


def clip_middle(text: str, most: int) -> str:
    """Keep both ends, where a message has its subject and its remedy."""
    if len(text) <= most:
        return text
    half = most // 2
    return f"{text[:half]}… [{len(text) - 2 * half:,} characters left out] …{text[-half:]}"


def dollars(amount: float) -> str:
    """Cents, and below that enough digits to show that it is not free."""
    return f"${amount:,.2f}" if amount >= 0.1 else f"${amount:.4f}"
