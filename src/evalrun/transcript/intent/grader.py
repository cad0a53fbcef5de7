"""The questions that a grader gets about unclear words, and the answers that it has given."""

from collections.abc import Mapping

from evalrun.transcript.model import GraderAnswer
from evalrun.transcript.questions import GraderQuestion


class GraderReadings:
    """Looks up a transcript's stored answers, and remembers which of them a rule has used."""

    def __init__(self, answers: Mapping[str, GraderAnswer]) -> None:
        self._answers = answers
        self._notes: dict[str, str] = {}
        self.model = ""  # whose answers were used

    @property
    def notes(self) -> list[str]:
        return list(self._notes.values())

    def answer(self, question: GraderQuestion, step: int) -> str:
        """One of the question's choices. Empty when nobody was asked, or the answer was none of them."""
        found = self._answers.get(question.key) if self._answers else None
        if not found or found.answer not in question.choices:
            return ""
        self.model = found.model
        self._notes[question.key] = (
            f'The model {found.model} read step {step}. {question.ask} It said "{found.answer}".'
        )
        return found.answer
