"""How a run tells of its progress."""

from collections.abc import Sequence

from evalrun.results.trial import Trial


class Listener:
    """Hears what a run does as it happens. This one keeps silent; the commands use one that prints."""

    def began(self, total: int) -> None:
        """A run of about this many trials starts."""

    def running(self, activities: Sequence[tuple[str, str]]) -> None:
        """The name of each trial that is under way, and what it is doing. Called about twice a second."""

    def finished(self, trial: Trial) -> None:
        """A trial has its verdict. Its transcript is dropped from memory after this call."""

    def ended(self) -> None:
        """No further trial follows, whether the run is complete or not."""

    def note(self, text: str) -> None:
        """Something that the user may like to know."""

    def warn(self, text: str) -> None:
        """Something that the user should mend."""
