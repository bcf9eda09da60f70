"""Rule sheets: the rules in force, in plain words, to read out or to print."""

from tramp_rules.sheets.formats import Format, sheet

__all__ = ["Format", "sheet"]
