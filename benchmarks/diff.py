"""For how many of each game's rules `diff` finds a position, and how long it takes."""

import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

import tramp_rules as tr


def switched(game: tr.Game, kind: type[tr.Rule]) -> tuple[tr.Game, tr.Game]:
    """A table near this game without the rule, and the same table with it."""
    catalogue = game.catalogue()
    needs = [kind.id]
    for rule_id in needs:
        needs += [other for other in catalogue.rule(rule_id).meta.needs if other not in needs]
    clashes = {other for rule_id in needs for other in catalogue.rule(rule_id).meta.conflicts}
    gone = {r.id for r in game.rules if r.id in clashes or set(r.meta.conflicts) & set(needs)}
    gone = gone - set(needs) | {kind.id}
    for _ in game.rules:
        gone |= {rule.id for rule in game.rules if set(rule.meta.needs) & gone}
    without = game.with_rules([dict.fromkeys(gone, False), *needs[1:]])
    return without, without.with_rules(game.rule(kind.id) or kind.id)


def trials(name: str) -> Iterator[tuple[str, tr.Game, tr.Game]]:
    """Each rule off and on: in a preset that has it or what it needs, or else in the default."""
    default = tr.load(name)
    presets = [
        default,
        *(tr.load(name, preset=each.name) for each in default.catalogue().presets()),
    ]
    resized = []
    for players in (2, 3, 5, 6, 8):
        with suppress(tr.RulesError):
            resized.append(tr.load(name, players=players))
    for kind in default.catalogue().rules():
        homes = [game for game in presets if game.rule(kind.id)]
        homes += [game for game in presets if all(map(game.rule, kind.meta.needs))]
        for game in [*homes, *presets, *resized]:
            try:
                yield kind.id, *switched(game, kind)
            except tr.RulesError:
                continue
            break


def main() -> None:
    for name in sys.argv[1:] or tr.installed_games():
        times, missed = [], []
        for rule_id, without, with_it in trials(name):
            began = time.process_time()
            (difference,) = tr.diff(without, with_it)
            times.append(time.process_time() - began)
            missed += [rule_id] * (difference.example is None)
        print(
            f"{name}: a position for {len(times) - len(missed)} of {len(times)} rules tried "
            f"({len(tr.Catalogue(name).rules())} in all); "
            f"median {statistics.median(times):.2f} s, slowest {max(times):.2f} s; "
            f"none for: {' '.join(missed) or '-'}"
        )


if __name__ == "__main__":
    main()
