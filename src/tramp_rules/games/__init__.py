"""The bare games. Their local rules are plugins."""
