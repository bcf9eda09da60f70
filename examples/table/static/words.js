// The page's own words, as [Japanese, English]. Rules and events come worded from the server.

import { recall, remember } from "./storage.js";

const WORDS = {
  title: ["大富豪", "Daifugo"],
  tagline: ["いつものルールで、みんなのスマホで。", "Your house rules, on everyone's phone."],
  about: [
    "{0}〜{1}人 ・ 登録なし ・ {2}種類のルール",
    "{0} to {1} players · no account · {2} rules",
  ],
  otherLanguage: ["English", "日本語"],
  name: ["あなたの名前", "Your name"],
  code: ["ルームコード", "Room code"],
  create: ["ルームを作る", "Make a room"],
  join: ["参加する", "Join"],
  or: ["または", "or"],
  resume: ["{1}としてルーム {0} に戻る", "Return to room {0} as {1}"],
  unreachable: ["サーバーにつながりません", "The server cannot be reached"],
  offline: ["接続が切れました。つなぎ直しています…", "Connection lost. Reconnecting…"],
  gone: ["そのルームの席はもうありません", "Your seat in that room is gone"],
  left: ["ルームを出ました", "You have left the room"],
  replaced: ["この席はほかの画面で開かれています", "This seat is open in other windows"],
  room: ["ルーム {0}", "Room {0}"],
  round: ["第{0}ゲーム", "Game {0}"],
  invite: ["友だちを呼ぶ", "Invite your friends"],
  link: ["参加リンク", "Invitation link"],
  copy: ["コピー", "Copy"],
  copied: ["リンクをコピーしました", "Link copied"],
  qr: ["参加リンクのQRコード", "QR code of the invitation link"],
  local: [
    "このリンクはこのパソコンでしか開けません。スマホから入るには --host を付けて起動します。",
    "This link opens only on this computer. Start the server with --host to let phones in.",
  ],
  players: ["プレイヤー", "Players"],
  host: ["ホスト", "Host"],
  you: ["あなた", "You"],
  standIn: ["ボットが代行", "Bot plays"],
  away: ["離席中", "Away"],
  addBot: ["＋ ボットを入れる", "+ Add a bot"],
  remove: ["{0}を外す", "Remove {0}"],
  toBot: ["ボットに交代", "Hand to a bot"],
  deal: ["配る", "Deal"],
  needMore: ["あと{0}人で始められます", "{0} more to start"],
  waitHost: ["ホストが配るのを待っています", "Waiting for the host to deal"],
  next: ["次のゲーム", "Next game"],
  lobby: ["ロビーに戻る", "Back to the lobby"],
  lobbySure: ["対戦を終えますか？ ポイントは消えます。", "End the match? Its points will be lost."],
  leave: ["ルームを出る", "Leave the room"],
  leaveSure: [
    "ルームを出ますか？ この席には戻れません。",
    "Leave the room? You give up this seat.",
  ],
  cancel: ["やめる", "Cancel"],
  close: ["閉じる", "Close"],
  rules: ["ルール", "Rules"],
  preset: ["プリセット", "Preset"],
  changed: ["変更あり", "changed"],
  rulesChanged: ["ルールが変わりました。{0}", "The rules have changed. {0}"],
  adjusted: ["設定を変更", "new options"],
  more: ["ほか{0}件", "and {0} more"],
  clash: ["「{0}」を使うには、ほかのルールも切り替えます", "“{0}” needs other rules to change"],
  switchAlso: ["切り替える（{0}）", "Switch ({0})"],
  seats: ["{0}人", "{0} players"],
  on: ["あり", "On"],
  off: ["なし", "Off"],
  none: ["なし", "none"],
  alsoOn: ["ほかに使うルール", "Also on"],
  allRules: ["すべてのルール（{0}）", "All {0} rules"],
  search: ["ルールを探す", "Find a rule"],
  noMatch: ["見つかりません", "No rule matches"],
  commas: ["カンマ区切り", "separated by commas"],
  scores: ["これまでのゲーム", "Past games"],
  total: ["累計", "Total"],
  log: ["できごと", "What happened"],
  points: ["{0}点", "{0} pt"],
  cards: ["残り{0}枚", "Cards left: {0}"],
  place: ["{0}位", "{0}{1}"],
  lastTitle: ["前回のゲーム: {0}", "Last game: {0}"],
  passed: ["パス", "Passed"],
  shown: ["公開されている札", "Cards shown"],
  results: ["第{0}ゲームの結果", "Results of game {0}"],
  matchOver: ["対戦終了！ 優勝は{0}", "The match is over. {0} wins!"],
  empty: ["場は空です", "The table is empty"],
  yourTurn: ["あなたの番です", "Your turn"],
  yourLead: ["あなたが親です", "Your lead"],
  cannotPlay: ["出せる札がありません", "You have nothing to play"],
  nameRank: ["あなたの番です。数字を宣言できます", "Your turn. You can name a rank"],
  awaited: ["{0}が戻るのを待っています", "Waiting for {0} to come back"],
  turnOf: ["{0}の番です", "{0} is to play"],
  asking: ["{0}が選んでいます", "{0} is choosing"],
  count: ["（{0}枚）", " ({0} cards)"],
  oneCard: ["（1枚）", " (1 card)"],
  hand: ["手札（左が弱い）", "Your hand, weakest first"],
  gained: ["受け取ったカード", "Just received"],
  tray: ["選べるカード", "Cards to choose from"],
  play: ["出す", "Play"],
  confirm: ["決定", "Confirm"],
  pass: ["パス", "Pass"],
  meaning: ["どの出し方にしますか", "Which play do you mean?"],
  keys: [
    "← → 移動 ・ Space 選ぶ ・ Enter 出す ・ P パス ・ Esc 選び直す",
    "← → move · Space pick · Enter play · P pass · Esc start over",
  ],
  joker: ["ジョーカー", "Joker"],
  redJoker: ["赤ジョーカー", "Red joker"],
  faceDown: ["伏せ札", "Face-down card"],
  S: ["スペードの{0}", "{0} of spades"],
  H: ["ハートの{0}", "{0} of hearts"],
  D: ["ダイヤの{0}", "{0} of diamonds"],
  C: ["クラブの{0}", "{0} of clubs"],
};

const root = document.documentElement;
root.lang =
  recall("localStorage", "language") ?? (navigator.language.startsWith("ja") ? "ja" : "en");

export function switchLanguage() {
  root.lang = root.lang === "ja" ? "en" : "ja";
  remember("localStorage", "language", root.lang);
}

/** One of the server's texts, in the page's language. */
export const say = (text) => text[root.lang];

/** A place, counted from 0. No table has an eleventh. */
export const placeName = (place) => t("place", place + 1, ["st", "nd", "rd"][place] ?? "th");

export function t(key, ...values) {
  return WORDS[key][root.lang === "ja" ? 0 : 1].replace(/\{(\d)\}/g, (_, i) => values[i]);
}
