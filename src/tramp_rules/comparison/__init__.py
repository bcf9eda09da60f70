"""Where two rule sets differ, and what that comes to at the table."""
