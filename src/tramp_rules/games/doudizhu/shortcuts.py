"""Most turns concern no rule. This takes those without going through the hooks' machinery.

The mode `pluggy` takes no shortcut, and the checks hold the two modes together.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tramp_rules.actions import PASS, Action
from tramp_rules.climbing import Passed, Played
from tramp_rules.games.doudizhu.choices import Choices
from tramp_rules.games.doudizhu.comparing import Comparer, is_stronger
from tramp_rules.games.doudizhu.plays import Play
from tramp_rules.games.doudizhu.position import DoudizhuPosition
from tramp_rules.masks import GUARD

_ONLY_PASS = (PASS,)
_LEGALITY_HOOKS = ("allows", "forbids", "allows_pass", "forbids_pass", "turn_actions")


class Shortcuts(Comparer):
    def load_shortcuts(self) -> None:
        def is_silent(*hooks: str) -> bool:
            return self.mode != "pluggy" and not any(self.hooks[name].impls for name in hooks)

        self._natural = self.forms[""]
        self._lists_quickly = is_silent(*_LEGALITY_HOOKS)
        self._moves_quickly = (
            is_silent(*_LEGALITY_HOOKS, "on_turn", "challenge", "on_play")
            and self.listeners[Played] is self.listeners[Passed] is None
        )

    def actions(self, position: DoudizhuPosition) -> Sequence[Action]:
        forms = self.forms[position.wild] if position.wild else self._natural
        top = position.top
        book, hand = forms.book, position.zones[position.turn]
        if position.restrictions or not self._lists_quickly or (top and top._book is not book):
            return Comparer.actions(self, position)
        if top is None:
            codes = book.codes(hand, self.tables.leads)
        else:
            under = forms.known.get(top._code) or forms[top._code]
            codes = book.codes(hand, under.shelves, under.strength)
            if not codes:
                return _ONLY_PASS
        exposed = position.marked & hand and self.exposed(position)
        return Choices(forms, codes, hand, exposed, top is not None)

    def shortcut(self, old: DoudizhuPosition, action: Any) -> DoudizhuPosition | None:
        seat, top = old.turn, old.top
        if old.detour or old.restrictions or not self._moves_quickly:
            return None
        new: DoudizhuPosition = old.copy()
        if action is PASS and top is not None:
            new.events = (self._passed[seat],)
        elif type(action) is Play:
            forms = self.forms[old.wild] if old.wild else self._natural
            hand = old.zones[seat]
            rest = hand - action.mask
            if rest < 0 or rest & GUARD or action._book is not forms.book:
                return None
            form = forms.known.get(action._code) or forms[action._code]
            if top is not None:
                under = forms.known.get(top._code)
                if not (under and top._book is forms.book and is_stronger(form, under)):
                    return None
            marked = old.marked & hand & form.span
            if rest & form.span:  # the hand has a choice of suits
                action = form.play(hand, marked and self.exposed(old))
            mask = action.mask
            if marked & mask:
                new.move(seat, self._trick, mask)
            else:
                new.zones[seat] -= mask
                new.zones[self._trick] += mask
            played = form.events.get(mask << 2 | seat) or form.event(seat, action)
            new.events = laid = (played,)
            new.trick += laid
            new.top, new.opened = action, True
            if not rest:
                new.actor = None
                self.end_round(new, None)
                return new
        else:
            return None
        new.actor = new.turn = follower = old.laps[seat][0]
        if follower == new.trick[-1].seat:
            self.clear(new)
            if new.agenda:
                new.actor = None
        return new
