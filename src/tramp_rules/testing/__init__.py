"""Testing house rules: scenarios, `check_rules`, and the Hypothesis `strategies` module."""

from tramp_rules.testing.scenarios import Scenario, ScenarioError, read_scenarios, scenario

__all__ = ["Scenario", "ScenarioError", "read_scenarios", "scenario"]
