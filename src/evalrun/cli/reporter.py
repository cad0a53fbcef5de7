"""What the commands print while the API works."""

from collections.abc import Sequence

from evalrun.api.result import Reporter
from evalrun.report import document, screen
from evalrun.report.content import Report
from evalrun.report.progress import Progress
from evalrun.report.terminal import print_report
from evalrun.results.trial import Trial


class TerminalReporter(Reporter):
    def __init__(self, verbose: bool = False, *, stderr: bool = False) -> None:
        """With `stderr`, the progress leaves standard output to the command's own JSON."""
        self.screen = screen.Screen(stderr=stderr)
        self.progress = Progress(self.screen, verbose)

    def began(self, total: int) -> None:
        self.progress.start(total)

    def running(self, activities: Sequence[tuple[str, str]]) -> None:
        self.progress.show_running(activities)

    def finished(self, trial: Trial) -> None:
        self.progress.show_finished(trial)

    def ended(self) -> None:
        self.progress.stop()

    def note(self, text: str) -> None:
        self.screen.say(text)

    def warn(self, text: str) -> None:
        screen.warn(text)

    def reported(self, report: Report) -> None:
        print_report(report)

    def concluded(self, blocks: Sequence[document.Block]) -> None:
        document.show(blocks, self.screen)
