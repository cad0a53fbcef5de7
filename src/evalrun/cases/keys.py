"""The base of every map in a case file."""

from msgspec import Struct


class Keys(Struct, rename="camel", forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """A map in a case file."""
