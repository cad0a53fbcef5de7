"""Loads the rules that a user wrote in their own repository."""

import sys
import traceback
from pathlib import Path
from types import ModuleType

from evalrun.errors import InputError
from evalrun.rules.base import Rule
from evalrun.rules.judge import BUILT_IN


def load_rules(files: list[Path]) -> dict[str, Rule]:
    """The built-in rules and those of the files, by name."""
    rules = dict(BUILT_IN)
    for file in dict.fromkeys(files):
        for found in _rules_of(file):
            if rules.setdefault(found.name, found) is not found:
                line = found.check.__code__.co_firstlineno
                raise InputError(f"{file}:{line}: there already is a rule named {found.name}. Rename the function.")
    return rules


def _rules_of(file: Path) -> list[Rule]:
    # Compiled here rather than imported, which would leave a __pycache__ in the user's repository.
    module = ModuleType(f"evalrun_user_rules_{file.stem}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module  # dataclasses look their module up while they are defined
    try:
        exec(compile(file.read_bytes(), str(file), "exec"), vars(module))
    except SyntaxError as error:
        raise InputError(f"{file}:{error.lineno}: {error.msg}. Fix the rule file.") from None
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(file)]
        place = f"{file}:{lines[-1]}" if lines else file
        raise InputError(f"{place}: {type(error).__name__}: {error}. Fix the rule file.") from None
    finally:
        del sys.modules[module.__name__]
    return [value for value in vars(module).values() if isinstance(value, Rule)]
