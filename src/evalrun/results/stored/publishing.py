"""Whose conversations the config publishes now."""

from contextlib import suppress

from evalrun.cases.agents import Catalog
from evalrun.cases.config import Publish
from evalrun.cases.formats.skill_agents import agent_by_key
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.stored.conversations import published_agents


def publish_settings(project: Project) -> dict[str, Publish]:
    """By agent. One that has been renamed or removed publishes nothing, and one whose config is broken is left out."""
    catalog = Catalog(project)
    settings = {}
    for key in catalog.agents.keys() | catalog.skills.keys() | published_agents(project.root):
        if agent := agent_by_key(catalog, key):
            with suppress(InputError):
                settings[key] = catalog.sound(agent).config.publish
        else:
            settings[key] = Publish(conversations=False, days=catalog.config_for("").publish.days)
    return settings
