"""Playing many matches, and what they show about a rule set."""
