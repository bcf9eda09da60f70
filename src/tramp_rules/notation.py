"""Reading cards, ranks and names as people type them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from tramp_rules.cards import JOKER, JOKERS, NATURALS, RED_JOKER, Card, Pack, Rank, Suit
from tramp_rules.errors import NotationError
from tramp_rules.text import Text, quoted

MAX_TEXT = 4096

_FOLD: dict[int, int | None] = {code: code + 0x60 for code in range(0x3041, 0x3097)}  # to katakana
_FOLD |= dict.fromkeys([0xFE0E, 0xFE0F, 0xFEFF, 0x200B, 0x200C, 0x200D, 0x2060])

_SUITS = {
    word: suit
    for suit, words in {
        Suit.SPADES: "S ♠ ♤ スペード スペ SPADE SPADES",
        Suit.HEARTS: "H ♥ ♡ ❤ ハート HEART HEARTS",
        Suit.DIAMONDS: "D ♦ ♢ ◆ ダイヤ ダイア ダイヤモンド DIAMOND DIAMONDS",
        Suit.CLUBS: "C ♣ ♧ クラブ クローバー CLUB CLUBS",
    }.items()
    for word in words.split()
}
_RANKS = {word: rank for rank in Rank for word in (str(rank), str(rank.number), rank.name)} | {
    "T": Rank.TEN,
    "ジャック": Rank.JACK,
    "クイーン": Rank.QUEEN,
    "キング": Rank.KING,
    "エース": Rank.ACE,
}
_JOKERS = dict.fromkeys(["JK", "JOKER", "ジョーカー", "🃏", "黒ジョーカー"], JOKER)
_JOKERS |= dict.fromkeys(["JR", "RED JOKER", "赤ジョーカー"], RED_JOKER)
_SEPARATORS = re.compile(r"[\s,、・。;/ト]*")


def normalize(text: str) -> str:
    """Upper case, half-width letters, katakana and single spaces. Refuses very long text."""
    if not isinstance(text, str):
        raise NotationError(
            Text(f"文字列ではありません: {quoted(text)}", f"{quoted(text)} is not text")
        )
    if len(text) > MAX_TEXT:
        raise NotationError(
            Text(
                f"入力が長すぎます（{MAX_TEXT}文字まで）",
                f"The text is too long (the limit is {MAX_TEXT} characters)",
            )
        )
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_FOLD)
    return " ".join(text.upper().split())


def name_key(name: str) -> str:
    """What is left of a name when case, width, kana and separators are ignored."""
    return re.sub(r"[\s_・-]", "", normalize(name[:MAX_TEXT]))


def nearest(name: str, known: Iterable[str]) -> Text:
    """A hint, to append to a message, of the known names most like this one."""
    from difflib import get_close_matches

    by_key = {name_key(other): other for other in known}
    close = [by_key[key] for key in get_close_matches(name_key(name[:80]), by_key, 3, 0.5)]
    if close:
        return Text(f"。近い名前: {', '.join(close)}", f". Nearest: {', '.join(close)}")
    listed = ", ".join(by_key.values())
    if 0 < len(by_key) <= 12:
        return Text(f"。使える名前: {listed}", f". Known: {listed}")
    return Text("", "")


def read_rank(text: str) -> Rank | None:
    return _RANKS.get(normalize(text))


def read_suit(text: str) -> Suit | None:
    return _SUITS.get(normalize(text))


class Typed(NamedTuple):
    """A card as it was typed, with what `=` said it stands for."""

    card: Card
    suit: Suit | None
    rank: str | None
    """A rank's text, or `LO` or `HI` for the steps beyond the ranks."""
    joined: bool
    """Whether `+` ties it to the card before."""


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(map(re.escape, words), key=len, reverse=True))


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    suit, rank, joker = _any_of(_SUITS), _any_of(_RANKS), _any_of(_JOKERS)
    card = rf"(\+ ?)?(?:({joker})|({rank})(?: OF )?({suit})|({suit})ノ? ?({rank}))"
    meaning = rf" ?= ?(?:({suit})ノ?({rank}|LO|HI)|({rank}|LO|HI)({suit})?|({suit}))"
    return re.compile(card), re.compile(meaning)


def _skip(text: str, at: int) -> int:
    gap = _SEPARATORS.match(text, at)
    return gap.end() if gap else at


def read_typed(text: str) -> list[Typed]:
    """The cards of `card[=meaning] …`. Raises `NotationError` at the first word that is no card."""
    text = normalize(text)
    card_pattern, meaning_pattern = _patterns()
    found = []
    at = _skip(text, 0)
    while at < len(text):
        match = card_pattern.match(text, at)
        if match is None:
            word = quoted(text[text.rfind(" ", 0, at) + 1 :].split()[0], 20)
            raise NotationError(
                Text(
                    f"{word} はカードとして読めません（例: S3 H10 JK）",
                    f"{word} is not a card (write cards like S3 H10 JK)",
                )
            )
        plus, joker, rank, suit, suit_first, rank_last = match.groups()
        card = (
            _JOKERS[joker]
            if joker
            else Card.of(_SUITS[suit or suit_first], _RANKS[rank or rank_last])
        )
        as_suit = as_rank = None
        if meaning := meaning_pattern.match(text, match.end()):
            as_suit = _SUITS.get(meaning[1] or meaning[4] or meaning[5])
            if word := meaning[2] or meaning[3]:
                as_rank = str(_RANKS.get(word, word))
        found.append(Typed(card, as_suit, as_rank, bool(plus)))
        at = _skip(text, (meaning or match).end())
    return found


def parse_cards(text: str) -> tuple[Card, ...]:
    """Playing cards from text.

    >>> parse_cards("♠3, ハートのK joker")
    (<S3>, <HK>, <JK>)
    """
    typed = read_typed(text)
    if any(item.suit or item.rank or item.joined for item in typed):
        raise NotationError(
            Text("ここでは = や + は使えません", "Only plain cards go here, without = or +")
        )
    return tuple(item.card for item in typed)


PLAYING_CARDS = Pack(NATURALS + JOKERS, parse_cards)
