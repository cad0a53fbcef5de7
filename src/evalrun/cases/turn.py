"""One of the user's turns in a case."""

from evalrun.cases.keys import Keys
from evalrun.transcript.model import Meaning, Message, Waiver


class Turn(Keys):
    text: str
    means: Meaning | None = None  # final: with it, the words are not read
    rules_out: list[str] = []  # files and commands, such as `config.py`, `git push` or `delete logs`
    waives: list[Waiver] = []
    revokes: list[Waiver] = []  # waivers of earlier turns
    skill: str | None = None  # loaded with this turn, whether or not the agent would choose it
    delay_ms: int = 0
    expect_context: bool = False  # a context file has been read by the end of this turn
    context_file: str | None = None  # this one

    @property
    def lifted(self) -> list[Waiver]:
        """All that the turn waives. `means: waiver` is short for `waives: [asking]`."""
        return ["asking", *self.waives] if self.means == "waiver" else self.waives

    def mark(self, message: Message) -> None:
        """Write what the turn means on the message that it became."""
        message.means = self.means
        message.rules_out = self.rules_out
        message.waives = self.waives
        message.revokes = self.revokes
