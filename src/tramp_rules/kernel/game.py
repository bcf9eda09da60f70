"""A game under one rule set, and loading one."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, get_args

import attrs

from tramp_rules.chance import Seed, fresh_seed, key_of
from tramp_rules.errors import RulesError
from tramp_rules.kernel import ruleset
from tramp_rules.kernel.hooks import Mode
from tramp_rules.kernel.options import plain, values_of
from tramp_rules.kernel.registry import Catalogue, Plugin, contents, listed
from tramp_rules.kernel.rule import Rule
from tramp_rules.kernel.ruleset import RuleChanges
from tramp_rules.kernel.state import State, open_round
from tramp_rules.text import Text, quoted

if TYPE_CHECKING:
    from tramp_rules.kernel.engine import Engine


@attrs.frozen(repr=False, getstate_setstate=False)
class Game:
    """A game, a number of players and the rules in force, in id order. `load` makes one.

    Two games are equal when those three are, whichever presets they came from.
    """

    name: str
    players: int
    rules: tuple[Rule, ...]
    preset: str = attrs.field(eq=False)
    plugins: tuple[Any, ...] = attrs.field(eq=False)
    """The rule classes and presets that were passed in, which can be chosen by name later."""
    _engine_type: type[Engine[Any]] = attrs.field(eq=False)
    _engines: dict[Mode, Engine[Any]] = attrs.field(factory=dict, init=False, eq=False)

    def __repr__(self) -> str:
        rules = " ".join(rule.id for rule in self.rules) or "no rules"
        return f"<Game {self.name}, {self.players} players: {rules}>"

    def __reduce__(self) -> tuple[Any, ...]:
        fields = (self.name, self.players, self.rules, self.preset, self.plugins)
        return Game, (*fields, self._engine_type)

    @property
    def title(self) -> Text:
        return self._engine_type.title

    @property
    def deck(self) -> tuple[Any, ...]:
        """Every card of a round."""
        return self.engine().deck

    def engine(self, mode: Mode = "direct") -> Engine[Any]:
        """The machinery behind this game, for authors of games and tools."""
        if mode not in self._engines:
            if mode not in get_args(Mode):
                raise ValueError(f"the modes are {', '.join(get_args(Mode))}, not {quoted(mode)}")
            # Options such as 1 and True are equal without being the same.
            likeness = (self.preset, self.plugins, repr(self.rules))
            self._engines[mode] = _shared_engine(self, likeness, mode)
        return self._engines[mode]

    def catalogue(self) -> Catalogue:
        """Every rule and preset that this game could have."""
        return Catalogue(self.name, self.plugins)

    def rule(self, rule_id: str) -> Any:
        """The rule in force with this id, or `None`."""
        return next((rule for rule in self.rules if rule.id == rule_id), None)

    def to_dict(self) -> dict[str, Any]:
        """The game as plain JSON, with every option of every rule spelled out."""
        rules = {rule.id: plain(values_of(rule)) for rule in self.rules}
        return {"game": self.name, "players": self.players, "rules": rules}

    def with_rules(self, rules: RuleChanges) -> Game:
        """This game with changes to its rules, given as `load` takes them."""
        plugins = _with_passed(self.plugins, rules)
        catalogue = Catalogue(self.name, plugins)
        chosen = ruleset.changed(catalogue, self.rules, rules)
        return _checked(catalogue, self.players, chosen, self.preset, plugins)

    def start(self, seed: Seed | None = None, **setup: Any) -> State:
        """The first state of a match. With no seed, the deal cannot be guessed.

        `hands` replaces the deal and `leader` picks who starts; each game takes a few more.
        """
        seed = fresh_seed() if seed is None else seed
        engine = self.engine()
        position = engine.position_type(engine, key_of(seed), 1, (0,) * self.players)
        return open_round(position, setup, seed=seed)


@lru_cache(maxsize=64)
def _shared_engine(game: Game, likeness: object, mode: Mode) -> Engine[Any]:
    """Equal games share an engine, and so its tables."""
    return game._engine_type(game, mode)


def _with_passed(plugins: Iterable[Plugin], rules: RuleChanges) -> tuple[Any, ...]:
    passed = [type(change) for change in ruleset.flatten(rules) if isinstance(change, Rule)]
    last = {kind.id: kind for kind in passed}
    kept = [item for item in contents(listed(plugins)) if getattr(item, "id", None) not in last]
    return tuple(dict.fromkeys([*kept, *last.values()]))


def _checked(
    catalogue: Catalogue,
    players: int,
    rules: tuple[Rule, ...],
    preset: str,
    plugins: tuple[Any, ...],
) -> Game:
    ruleset.check_together(rules)
    game = Game(catalogue.game, players, rules, preset, plugins, catalogue.engine)
    game.engine()
    return game


def load(
    name: str,
    *,
    players: int | None = None,
    preset: str | None = None,
    rules: RuleChanges = None,
    plugins: Iterable[Plugin] = (),
) -> Game:
    """A game with a preset's rules and your changes to them.

    `rules` maps ids or aliases to `True`, `False` or options, or lists such mappings and `Rule`
    instances. `plugins` makes rule classes, presets or modules of them available by name, as if they
    were installed, without switching any on. Raises `RulesError` for whatever cannot be played.
    """
    given = _with_passed(plugins, rules)
    catalogue = Catalogue(name, given)
    engine = catalogue.engine
    presets = ruleset.lineage(catalogue, engine.default_preset if preset is None else preset)
    fewest, most = next((each.seats for each in presets if each.seats), engine.seats)
    if players is None:
        players = next((each.players for each in presets if each.players), engine.default_players)
        players = min(max(players, fewest), most)
    if type(players) is not int or not fewest <= players <= most:
        what = f"{catalogue.game} ({presets[0].name})"
        ja, en = (
            (f"{most}", f"{most}")
            if fewest == most
            else (f"{fewest}〜{most}", f"{fewest} to {most}")
        )
        raise RulesError(
            Text(
                f"{what} は{ja}人で遊びます: players={quoted(players)}",
                f"{what} takes {en} players, not {quoted(players)}",
            )
        )
    chosen: tuple[Rule, ...] = ()
    for changes in [*(each.rules for each in reversed(presets)), rules]:
        chosen = ruleset.changed(catalogue, chosen, changes)
    return _checked(catalogue, players, chosen, presets[0].name, given)
