"""One of the user's turns in a case."""

from evalrun.cases.keys import Keys
from evalrun.transcript.model import Meaning


class Turn(Keys):
    text: str
    means: Meaning | None = None
    delay_ms: int = 0
    expect_context: bool = False  # a context file has been read by the end of this turn
    context_file: str | None = None  # this one
