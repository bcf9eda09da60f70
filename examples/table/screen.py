"""What a client is sent. All that concerns cards is made from its seat's `View`, never the state."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from examples.table.limits import field
from examples.table.room import Room

import tramp_rules as tr
from tramp_rules import Text

_UNTOLD = ("round_began", "dealt")
_PUBLIC_FACTS = ("inverted", "places", "locked_out", "turn_order")


def encode(message: Mapping[str, Any]) -> str:
    return json.dumps(message, ensure_ascii=False, separators=(",", ":"), default=_text_only)


def _text_only(value: object) -> dict[str, str]:
    if not isinstance(value, Text):
        raise TypeError(f"a message cannot hold a {type(value).__name__}")
    return value.to_dict()


def refusal(error: tr.TrampError, names: Sequence[Text] = ()) -> dict[str, Any]:
    """A faulty rule's own words may tell of hidden cards, so a client gets only its id."""
    message = error.message.with_names(names)
    if isinstance(error, tr.PluginError):
        message = Text(
            f"ルール {error.rule} に不具合があります", f"The rule {error.rule} is faulty"
        )
    return {"type": "error", "message": message}


def _names(cards: Iterable[object]) -> list[str]:
    return [str(card) for card in cards]


def room_part(room: Room, present: frozenset[int]) -> dict[str, Any]:
    """What is the same for everyone, and does not change with each move."""
    return {
        "code": room.code,
        "host": room.host,
        "preset": room.preset,
        "rules": room.rules,
        "past": room.past,
        "members": [
            {
                "id": m.id,
                "name": m.name,
                "bot": m.bot,
                "person": m.person,
                "present": m.id in present,
            }
            for m in room.members
        ],
    }


def table_part(room: Room, view: tr.View) -> dict[str, Any]:
    names, facts, prompt = room.names, view.facts, view.prompt
    return {
        "match": room.match,
        "round": view.round,
        "step": view.step,
        "actor": view.actor,
        "over": view.over,
        "match_over": view.match_over,
        "hand": _names(view.hand),
        "sizes": view.sizes,
        "exposed": [_names(cards) for cards in view.exposed],
        "totals": view.totals,
        "status": [note.with_names(names) for note in view.status],
        **{name: facts[name] for name in _PUBLIC_FACTS},
        "trick": [_play(seat, play) for seat, play in facts["trick"][-3:]],
        "question": prompt and {"text": prompt.text.with_names(names), "rule": prompt.rule},
        "turn": _turn(view, names) if view.my_turn else None,
    }


def _play(seat: int, play: Any) -> dict[str, Any]:
    return {"seat": seat, "cards": _names(play.cards), "size": play.size, "label": play.label}


def events_part(room: Room, view: tr.View) -> list[dict[str, Any]]:
    names = room.names
    return [_event(event, view.seat, names) for event in view.events if event.kind not in _UNTOLD]


def _event(event: Any, seat: int | None, names: Sequence[Text]) -> dict[str, Any]:
    told = {"kind": event.kind, "rule": event.rule, "text": event.describe(names)}
    match event.kind:
        case "played":
            told["play"] = _play(event.seat, event.play)
        case "passed":
            told["seat"] = event.seat
        case "announced":
            told["text"] = event.text.with_names(names)
        case "answered":
            told["aloud"] = event.seen_by is None and event.action not in (None, tr.PASS)
        case "moved" if event.target.seat == seat:
            told["gained"] = _names(event.cards)
    return told


def _turn(view: tr.View, names: Sequence[Text]) -> dict[str, Any]:
    """The cards that can be picked, and the actions that are offered as buttons."""
    prompt = view.prompt
    tray: list[str] = []
    actions: Sequence[tr.Action]
    if prompt is not None and prompt.kind == "cards":
        actions = [tr.PASS] if 0 in prompt.counts else []
        if not Counter(prompt.choices) <= Counter(view.hand):
            tray = _names(prompt.choices)
    else:
        try:
            actions = [action for action in view.legal_actions() if not action.cards]
        except tr.TrampError as error:
            problem = refusal(error)["message"]
            return {"selectable": [], "buttons": [], "counts": [], "tray": [], "problem": problem}
    return {
        "selectable": _names(view.selectable()),
        "buttons": _buttons(actions, names),
        "counts": [count for count in prompt.counts if count] if prompt else [],
        "tray": tray,
    }


def _buttons(actions: Sequence[Any], names: Sequence[Text] = ()) -> list[dict[str, Any]]:
    labels = [
        names[action.seat] if action.kind == "seat" else action.label.with_names(names)
        for action in actions
    ]
    uses = Counter(labels)
    return [
        {
            "action": str(action),
            "kind": action.kind,
            "label": label if uses[label] == 1 else Text.of(action),
        }
        for action, label in zip(actions, labels, strict=True)
    ]


def selection(room: Room, sender: int, message: Mapping[str, Any]) -> dict[str, Any]:
    """What the picked `cards` can become, or with `tapped` why that card cannot join them."""
    view = room.current(message).view(room.seat_of(sender))
    cards = _names(field(message, "cards", list))
    reply = {"type": "selection", "step": view.step, "cards": cards}
    if "tapped" in message:
        verdict = view.why_not(field(message, "tapped", str), cards)
        why = verdict.message.with_names(room.names)
        return reply | {"type": "why", "message": why, "rule": verdict.rule}
    readings: Sequence[tr.Action]
    if view.prompt is not None and view.prompt.kind == "cards":
        action = view.explain(cards).action
        readings = [action] if action and action.cards else []
    else:
        picked = sorted(cards)
        readings = [
            action
            for action in view.legal_actions()
            if 0 < len(action.cards) == len(picked) and sorted(_names(action.cards)) == picked
        ]
    return reply | {"selectable": _names(view.selectable(cards)), "readings": _buttons(readings)}
