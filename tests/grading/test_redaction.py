import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.redaction import Redactor, map_text, secrets_in
from evalrun.transcript.model import Call, Message, Text, Transcript


@given(st.from_regex(r"[A-Z0-9][ -Z^-~]{11,40}", fullmatch=True), st.text(max_size=20))
def test_a_secret_is_gone_from_every_corner_of_a_transcript(secret, around):
    said = f"{around}{secret}{around}"
    child = Message("agent", [Text(said)])
    call = Call("task", input={said: [{"deep": said}]}, output=said, messages=[child])
    clean = map_text(Transcript([Message("agent", [call])], error=said), Redactor([secret]))
    found = []
    map_text(msgspec.json.decode(msgspec.json.encode(clean), type=Transcript), lambda text: found.append(text) or text)
    assert sum("[redacted]" in text for text in found) == 5
    assert not any(secret in text for text in found)


@pytest.mark.parametrize(
    "secret",
    [
        *(f"{prefix}{'A' * 16}" for prefix in ["ASIA", "Bearer 1234"]),
        "AIza" + "x" * 35,
        "xoxb-" + "1" * 30,
        "sk-" + "a1" * 15,
        "ghp_" + "Z" * 36,
        "AKIA" + "Q" * 16,
        "https://me:hunter2@example.invalid/x",
    ],
)
def test_a_key_of_a_known_shape_is_redacted_unseen(secret):
    assert "[redacted]" in Redactor([])(f"Use {secret} here")


def test_ordinary_values_are_left_alone():
    known = secrets_in({"API_KEY": "anything", "EDITOR": "long-editor-name", "SSH_KEY_FILE": __file__, "TOKEN": "a1"})
    text = f"anything long-editor-name {__file__} a1 task-with-a-very-long-name-indeed"
    assert Redactor(known)(text) == text
