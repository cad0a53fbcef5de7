"""The little that we ask of GitHub's REST API."""

import os
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx

from evalrun.errors import HarnessError, InputError
from evalrun.report.escape import one_line
from evalrun.report.markdown import shorten

COMMENT_MARK = "<!-- evalrun comment -->\n"
BODY_MOST = 65_000  # GitHub refuses a comment of more than 65,536 characters
PAGE = 100
RULES_AGAINST_PUSHES = frozenset(
    {
        "update",
        "pull_request",
        "merge_queue",
        "required_status_checks",
        "required_deployments",
        "required_signatures",
        "workflows",
        "code_scanning",
    }
)


class Refused(HarnessError):
    """GitHub answered with an error."""

    def __init__(self, response: httpx.Response) -> None:
        self.status = response.status_code
        request = response.request
        remedy = " Check the job's `permissions:` and its GITHUB_TOKEN." if self.status in (401, 403, 404) else ""
        said = one_line(response.text[:300])
        super().__init__(f"GitHub answered {self.status} to {request.method} {request.url.path}: {said}{remedy}")


def setting(name: str) -> str:
    if not (value := os.environ.get(name, "").strip()):
        raise InputError(f"{name} is not set. This command runs in a GitHub Actions job, which must give it.")
    return value


def set_output(name: str, value: bool) -> None:
    """Give the later steps of a workflow a yes or a no."""
    if outputs := os.environ.get("GITHUB_OUTPUT"):
        with Path(outputs).open("a", encoding="utf-8") as file:
            file.write(f"{name}={'true' if value else 'false'}\n")


class GitHub:
    def __init__(self) -> None:
        self._repository = f"/repos/{setting('GITHUB_REPOSITORY')}"
        self._client = httpx.Client(
            base_url=setting("GITHUB_API_URL"),
            headers={"Authorization": f"Bearer {setting('GITHUB_TOKEN')}", "Accept": "application/vnd.github+json"},
            timeout=30,
        )

    def keep_comment(self, pull_request: int, text: str) -> str:
        """Update our one comment, or post it. Gives its address."""
        body = {"body": shorten(COMMENT_MARK + text, BODY_MOST)}
        comments = f"{self._repository}/issues/{pull_request}/comments"
        if own := self._own_comment(comments):
            return str(self._ask("PATCH", f"{self._repository}/issues/comments/{own}", json=body)["html_url"])
        return str(self._ask("POST", comments, json=body)["html_url"])

    def release(self, tag: str, notes: str) -> str:
        """Make the tag's release, unless an earlier attempt did. Gives its address."""
        if made := self._ask("GET", f"{self._repository}/releases/tags/{tag}", none_on=404):
            return str(made["html_url"])
        body = {"tag_name": tag, "name": tag, "body": shorten(notes, BODY_MOST)}
        return str(self._ask("POST", f"{self._repository}/releases", json=body)["html_url"])

    def pages_source(self) -> str | None:
        """What GitHub Pages publishes: "workflow", or "legacy" for a branch. None where it is off."""
        site = self._ask("GET", f"{self._repository}/pages", none_on=404)
        return str(site.get("build_type") or "legacy") if site else None

    def push_obstacles(self, branch: str) -> list[str]:
        """What keeps this token from pushing a new commit to the branch."""
        name = quote(branch, safe="")
        obstacles = []
        # A private repository on the free plan has no rulesets, and answers 403.
        for rule in self._ask("GET", f"{self._repository}/rules/branches/{name}?per_page={PAGE}", none_on=403) or []:
            if rule["type"] in RULES_AGAINST_PUSHES and not self._may_bypass(rule["ruleset_id"]):
                obstacles.append(f"the rule {rule['type']}")
        # Only an administrator may read what an older branch protection asks for.
        protection = self._ask("GET", f"{self._repository}/branches/{name}").get("protection") or {}
        if protection.get("enabled"):
            obstacles.append("a branch protection rule")
        return list(dict.fromkeys(obstacles))

    def _may_bypass(self, ruleset: int) -> bool:
        found = self._ask("GET", f"{self._repository}/rulesets/{ruleset}", none_on=404) or {}
        return found.get("current_user_can_bypass") in ("always", "exempt")

    def _own_comment(self, path: str) -> int | None:
        for page in count(1):
            comments = self._ask("GET", path, params={"per_page": PAGE, "page": page})
            for comment in comments:
                if (comment.get("body") or "").startswith(COMMENT_MARK.strip()) and self._is_us(comment["user"] or {}):
                    return int(comment["id"])
            if len(comments) < PAGE:
                break
        return None

    def _is_us(self, author: dict[str, Any]) -> bool:
        """Anyone can paste our mark. A workflow's token has no user, and posts as a bot."""
        user = self._ask("GET", "/user", none_on=403)
        return bool(author.get("login") == user["login"] if user else author.get("type") == "Bot")

    def _ask(self, method: str, path: str, none_on: int = 0, **options: Any) -> Any:
        try:
            response = self._client.request(method, path, **options)
            if response.status_code == none_on:
                return None
            if not response.is_success:
                raise Refused(response)
            return response.json()
        except (httpx.HTTPError, ValueError) as error:
            raise HarnessError(
                f"No answer from GitHub at {self._client.base_url}: {error}. Run the job again."
            ) from None
