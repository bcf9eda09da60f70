"""From what a caller passed to one legal action, or the reason why not."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

import attrs

from tramp_rules.actions import PASS, Action, Pick
from tramp_rules.cards import JOKERS, BaseCard, labels, mask_of
from tramp_rules.errors import AmbiguousAction, IllegalAction, NotationError
from tramp_rules.kernel.effect import missing
from tramp_rules.kernel.engine import Refusal
from tramp_rules.kernel.position import Position
from tramp_rules.kernel.prompt import Prompt
from tramp_rules.notation import MAX_TEXT, name_key, normalize
from tramp_rules.text import Text, quoted

_OVER = Text("このゲームはもう終わっています", "The round is over")
_LEGAL = Text("その手は選べます", "That is legal")
_MAX_LABELS = 2000
_MEANING = re.compile(r"\((=|AS )")


@attrs.frozen
class Explanation:
    """Whether an action is legal. If so, `action` is it; if not, `rule` and `message` say why."""

    legal: bool
    rule: str | None
    message: Text
    action: Action | None = None
    readings: tuple[Action, ...] = ()
    """The legal readings of text that has several."""

    def __bool__(self) -> bool:
        return self.legal


def not_held(hand: int, cards: Sequence[BaseCard]) -> Refusal | None:
    """The refusal of cards that a hand does not hold."""
    if lacking := missing(hand, cards):
        template = Text("{cards} は手札にありません", "You do not hold {cards}")
        if hand & lacking[0].bit * 127:
            template = Text(
                "{cards} はそんなに持っていません", "You do not hold that many of {cards}"
            )
        return Refusal(template.format(cards=labels(list(dict.fromkeys(lacking))[:8])))
    return None


def legal_actions(position: Position) -> Sequence[Action]:
    if position.prompt is not None:
        return position.prompt.actions()
    actions: Sequence[Action] = () if position.actor is None else position.engine.actions(position)
    return actions


def error_for(position: Position, refusal: Refusal) -> IllegalAction:
    """The error, worded with the name of the rule that refused."""
    rule = position.engine.game.rule(refusal.rule)
    message = Text.join([rule.name, refusal.reason], ": ", ": ") if rule else refusal.reason
    return IllegalAction(message, refusal.rule)


def resolve(position: Position, given: object) -> Action:
    """The one legal action that was meant. Raises `IllegalAction` otherwise."""
    if position.actor is None:
        raise IllegalAction(_OVER)
    prompt = position.prompt
    if prompt is not None and prompt.kind != "cards":
        for choice in prompt.choices:
            if choice is given and isinstance(given, Action):
                return given
    elif prompt is not None and isinstance(given, Pick) and prompt.takes(given.cards):
        return given
    if isinstance(given, Action):
        readings: Sequence[Action] = [given]
    else:
        readings = _read(position, as_text(given))
    refusals = [_refusal(position, action) for action in readings]
    legal = [action for action, no in zip(readings, refusals, strict=True) if no is None]
    if len(legal) > 1:
        raise AmbiguousAction(legal)
    if legal:
        is_listed = prompt is not None and prompt.kind != "cards"
        return prompt.choices[prompt.choices.index(legal[0])] if prompt and is_listed else legal[0]
    refused = [no for no in refusals if no is not None]
    raise error_for(position, next((no for no in refused if no.rule), refused[0]))


def explain(position: Position, given: object) -> Explanation:
    try:
        return Explanation(True, None, _LEGAL, resolve(position, given))
    except AmbiguousAction as error:
        return Explanation(False, None, error.message, None, error.readings)
    except IllegalAction as error:
        return Explanation(False, error.rule, error.message)


def as_text(given: object) -> str:
    """Text as it is, or cards as text."""
    if isinstance(given, BaseCard):
        given = [given]
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping):
        given = list(islice(given, MAX_TEXT))
    if isinstance(given, list) and all(isinstance(x, BaseCard | str) for x in given):
        # `JK` beside other text could be read as a jack and a king, so a joker is spelled out.
        given = " ".join(
            x.label.en if x in JOKERS and isinstance(x, BaseCard) else str(x) for x in given
        )
    if not isinstance(given, str):
        raise NotationError(
            Text(
                f"手は Action、文字列、カードのリストのどれかです: {quoted(given)}",
                f"An action is an Action, text or a list of cards, not {quoted(given)}",
            )
        )
    return given


def _labelled(position: Position, text: str) -> list[Action]:
    """The legal plays whose label this is, where it gives a meaning in brackets."""
    if not _MEANING.search(normalize(text)):
        return []
    key, actions = name_key(text), islice(legal_actions(position), _MAX_LABELS)
    return [each for each in actions if key in (name_key(each.label.ja), name_key(each.label.en))]


def _read(position: Position, text: str) -> Sequence[Action]:
    if not normalize(text):
        raise NotationError(Text("何も入力されていません", "The action is empty"))
    text = text.strip().rstrip("!！。") or text
    prompt, engine = position.prompt, position.engine
    readings: Sequence[Action]
    if labelled := _labelled(position, text):
        readings = labelled
    elif prompt is None:
        readings = engine.read(position, text)
    elif prompt.kind == "cards":
        readings = [PASS] if PASS.answers_to(text) else [Pick(engine.pack.parse(text))]
    else:
        readings = [choice for choice in prompt.choices if str(choice) == text]
        readings = readings or [choice for choice in prompt.choices if choice.answers_to(text)]
        if not readings:
            try:
                readings = engine.read(position, text)
            except IllegalAction:
                raise error_for(position, _not_offered(prompt)) from None
    return readings


def _refusal(position: Position, action: Action) -> Refusal | None:
    prompt = position.prompt
    if prompt is None:
        refusal: Refusal | None = position.engine.refusal(position, action)
        return refusal
    if action in prompt.actions():
        return None
    if prompt.kind != "cards":
        ban: Refusal | None = position.engine.answer_refusal(position, action)
        return ban or _not_offered(prompt)
    if lacking := missing(mask_of(prompt.choices), action.cards):
        template = Text("{cards} は選べません", "{cards} cannot be chosen")
        return Refusal(template.format(cards=labels(lacking[:8])), prompt.rule)
    counts = [count for count in prompt.counts if count]
    template = Text("カードを{count}枚選んでください", "Choose {count} of the cards")
    return Refusal(template.format(count=Text.join(counts, "か", " or ")), prompt.rule)


def _not_offered(prompt: Prompt) -> Refusal:
    listed = ", ".join(map(str, prompt.choices[:16])) + ", …" * (len(prompt.choices) > 16)
    template = Text("{text}（選べるのは {listed}）", "{text} (the choices are {listed})")
    return Refusal(template.format(text=prompt.text, listed=listed), prompt.rule)
