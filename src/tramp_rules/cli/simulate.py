"""`tramp simulate`."""


def command() -> None:
    """Play many matches between bots, and report on the balance of the rules."""
