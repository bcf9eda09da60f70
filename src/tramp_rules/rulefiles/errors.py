"""What is raised for a rule file."""

from __future__ import annotations

from tramp_rules.errors import RulesError
from tramp_rules.text import Text, quoted


class RuleFileError(RulesError):
    """A rule file cannot be used. `.file` and `.line` say where; the line is `None` for all of it."""

    def __init__(self, file: str, line: int | None, cause: Text) -> None:
        where = quoted(file, 400)[1:-1] + (f":{line}" if line else "")
        super().__init__(Text.join([where, cause], ": ", ": "))
        self.file = file
        self.line = line
