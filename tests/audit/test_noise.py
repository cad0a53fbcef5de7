"""Findings that are easy to miss or to multiply. The rules are tried without OpenCode."""

from pathlib import Path

import pytest

from evalrun.opencode.permissions.dialect import DIALECTS
from evalrun.opencode.permissions.ignored import ignored_for_all


def findings(**settings):
    return list(ignored_for_all(settings, DIALECTS[1], Path("/srv/app")))


def test_a_list_of_allows_above_a_catch_all_is_one_finding():
    allows = {f"tool{number} *": "allow" for number in range(6)}
    [found] = findings(permission={"bash": allows | {"*": "deny"}})
    assert found.keys == ("permission", "bash", "tool0 *")
    assert "5 more rules" in found.message


def test_each_lost_deny_keeps_its_own_finding():
    denies = {f"tool{number} *": "deny" for number in range(6)}
    assert len(findings(permission={"bash": denies | {"*": "allow"}})) == 6


@pytest.mark.parametrize(("name", "meant"), [("todo", "todowrite"), ("external", "external_directory")])
def test_a_name_that_is_cut_short_is_no_permission(name, meant):
    [found] = findings(tools={name: False})
    assert f"Write `{meant}`" in found.message


def test_a_servers_tools_are_left_alone():
    assert not findings(tools={"web_*": False, "todoist_add": False, "db": False})
