"""Where two rule sets differ, and what that comes to at the table."""

from tramp_rules.comparison.differences import Comparison, Difference, diff
from tramp_rules.comparison.example import Example, Outcome

__all__ = ["Comparison", "Difference", "Example", "Outcome", "diff"]
