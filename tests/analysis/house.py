"""Files of a user's own rules and bots, and running the command on them."""

import subprocess
import sys

RULES = '''
import attrs
from tramp_rules.games.daifugo import Clear, DaifugoRule, Rank, Text, hookimpl

@attrs.frozen
class SixCut(DaifugoRule):
    """A 6 clears the trick."""

    id = "six_cut"
    name = Text("6切り", "Six cut")

    @hookimpl
    def on_play(self, turn):
        return Clear() if turn.play.holds(Rank.SIX) else None

def first(view):
    return view.legal_actions()[0]
'''
FAULTY = RULES.replace("return Clear() if", "return 1 / 0 if")
COMMAND = [sys.executable, "-m", "tramp_rules", "simulate"]


def write(folder, text=RULES):
    path = folder / "house_rules.py"
    path.write_text(text, "utf-8")
    return path


def run(*words):
    return subprocess.run([*COMMAND, *map(str, words)], capture_output=True, encoding="utf-8")
