"""Which of a provider's errors end the whole run."""

import asyncio

import httpx
import pytest

from evalrun.opencode import connection
from evalrun.opencode.events import KeyRefused
from evalrun.opencode.refusals import provider_error

QUOTA = "You exceeded your current quota, please check your plan and billing details."


@pytest.mark.parametrize(
    ("status", "message", "body"),
    [
        (401, "No.", ""),
        (402, "No.", ""),
        (400, "API key not valid. Please pass a valid API key.", ""),
        (400, "API key expired. Please renew the API key.", ""),
        (400, "Incorrect API key provided.", ""),
        (400, "Bad request", '{"reason": "API_KEY_INVALID"}'),
        (400, "Your credit balance is too low to access the API.", ""),
        (400, "This organization has been disabled.", ""),
        (403, "The security token included in the request is invalid.", ""),
        (403, "Your team has used all available credits or reached its monthly spending limit.", ""),
        (429, "No.", '{"code": "insufficient_quota"}'),
        (429, "Insufficient balance or no resource package.", ""),
        (None, QUOTA, ""),
    ],
)
def test_a_dead_key_or_an_empty_account_ends_the_run(status, message, body):
    assert type(provider_error("p/m", status=status, message=message, body=body, has_answered=True)) is KeyRefused


@pytest.mark.parametrize(
    ("status", "message", "body"),
    [
        (403, "This model requires moderation. Your input was flagged.", ""),
        (400, "Invalid prompt: it may violate our usage policy.", ""),
        (400, "prompt is too long: 300000 tokens > 200000 maximum", ""),
        (400, "max_tokens is invalid", ""),
        (429, "Rate limit reached for requests per min. Add a payment method at /account/billing.", ""),
        (429, QUOTA, '{"status": "RESOURCE_EXHAUSTED"}'),
        (None, f"{QUOTA} Please retry in 12s.", ""),
        (None, "Overloaded", ""),
        (502, "Upstream authentication failed", ""),
    ],
)
def test_other_errors_do_not(status, message, body):
    assert type(provider_error("p/m", status=status, message=message, body=body)) is not KeyRefused


def test_a_bare_403_blames_the_key_only_until_the_key_has_worked():
    errors = [provider_error("p/m", status=403, message="Forbidden", has_answered=worked) for worked in (False, True)]
    assert [type(error) is KeyRefused for error in errors] == [True, False]


def test_a_server_that_is_slow_to_start_is_asked_again(monkeypatch):
    monkeypatch.setattr(connection, "RECONNECT_SECONDS", 0)
    starting = {"_tag": "ServiceUnavailableError"}
    answers = iter(
        [httpx.Response(503, json=starting), httpx.Response(503, json=starting), httpx.Response(200, text="up")]
    )
    server = connection.Connection("password")
    server.url = "http://server.test"
    server.http = httpx.AsyncClient(transport=httpx.MockTransport(lambda _: next(answers)))
    assert asyncio.run(server.request("GET", "/api/agent")) == b"up"
