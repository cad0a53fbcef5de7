import re
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from evalrun.opencode.events import Right
from evalrun.opencode.permissions.rights import RANK, decide, in_effect, rules_for, widenings
from evalrun.opencode.permissions.wildcard import matches, overlap

TEXTS = ["".join(letters) for size in range(7) for letters in product("a z", repeat=size)]
patterns = st.text("a *?", max_size=3)
rights = st.lists(st.builds(Right, st.sampled_from(["bash", "*"]), patterns, st.sampled_from(list(RANK))), max_size=3)


def as_regex(pattern):
    regex = pattern.replace("?", ".").replace("*", ".*")
    return re.compile(regex[:-3] + "( .*)?" if regex.endswith(" .*") else regex)


def actions(rules):
    """What OpenCode would say to each text, worked out the slow way."""
    compiled = [(as_regex(rule.pattern), rule.action) for rule in reversed(rules)]
    return [next((action for regex, action in compiled if regex.fullmatch(text)), "ask") for text in TEXTS]


def bash(*rules):
    return [Right("bash", *rule) for rule in rules]


@given(st.text("a *?", max_size=5), st.text("a z", max_size=6))
def test_a_pattern_matches_what_its_regular_expression_does(pattern, text):
    assert matches(text, pattern) == bool(as_regex(pattern).fullmatch(text))


@settings(max_examples=300)
@given(rights, rights)
def test_something_widened_exactly_if_some_call_is_now_freer(before, after):
    freer = any(RANK[new] > RANK[old] for old, new in zip(actions(before), actions(after), strict=True))
    assert bool(widenings(before, after, ["bash"])) == freer


@given(rights)
def test_the_rules_in_effect_decide_as_all_of_them_do(rules):
    kept = in_effect(rules_for(rules, "bash"))
    assert [decide(kept, text)[1] for text in TEXTS[:121]] == actions(rules)[:121]


def test_a_new_order_alone_can_widen():
    git, force = ("git *", "allow"), ("* --force", "deny")
    found = widenings(bash(git, force), bash(force, git), ["bash"])
    assert found == [("bash", "git * where it is also * --force", "deny", "allow")]
    assert not widenings(bash(force, git), bash(git, force), ["bash"])


def test_patterns_full_of_stars_are_still_decided():
    assert not matches("a" * 200, "*a" * 40 + "b")
    assert not overlap("*a" * 30 + "b", "*a" * 30 + "c")
