"""A PettingZoo environment for any game and rule set. Importing this needs the extra `rl`."""

from importlib.util import find_spec

from tramp_rules.analysis.errors import lacks_extra

if find_spec("pettingzoo") is None:
    raise lacks_extra("rl")

from tramp_rules.integrations.pettingzoo.environment import CardGameEnv, env

__all__ = ["CardGameEnv", "env"]
