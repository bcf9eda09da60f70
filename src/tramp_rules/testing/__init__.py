"""Testing house rules: scenarios, `check_rules`, and Hypothesis strategies in `.strategies`."""

from tramp_rules.testing.checking import CheckError, Report, check_rules, check_state
from tramp_rules.testing.matches import as_scenario
from tramp_rules.testing.pairs import Pairing, check_pairs
from tramp_rules.testing.scenarios import Scenario, ScenarioError, read_scenarios, scenario
from tramp_rules.testing.walking import INVARIANTS

__all__ = [
    "INVARIANTS",
    "CheckError",
    "Pairing",
    "Report",
    "Scenario",
    "ScenarioError",
    "as_scenario",
    "check_pairs",
    "check_rules",
    "check_state",
    "read_scenarios",
    "scenario",
]
