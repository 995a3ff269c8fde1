// Text in, the places where a line may end out: the common cases of Unicode's UAX 14, with Chromium's rules for ASCII.
export const SOFT_HYPHEN = '\u00ad';

/** Each of these is a word by itself. The older emoji, such as a check mark, count as letters. */
const IDEOGRAPH = String.raw`[\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\u{1f300}-\u{1faff}\u2764]`;
const FLAG_HALF = String.raw`\p{Regional_Indicator}`;
/** These belong to the character before them. */
const EXTENDER = String.raw`[\p{M}\p{Emoji_Modifier}\u200d\u{e0020}-\u{e007f}]`;
const WIDE_CLOSING = '[、。，．！？：；）」』ー]';
const GLUE = String.raw`[\u00a0\u2011\u202f\u2060]`;
const NEVER_FIRST = String.raw`[!,./:;?\p{Pe}’”»…\u00ad\u200b]|${WIDE_CLOSING}|${EXTENDER}|${GLUE}|\s`;
const NEVER_LAST = String.raw`[\p{Ps}‘“«\u200d]|${GLUE}`;

const PLACES = [
  // Elsewhere, a hyphen before a digit is a minus sign.
  String.raw`(?<=-)(?![\d$])|(?<=[A-Za-z\d]-)(?=\d)`,
  String.raw`(?<=[?\u00ad\u2010\u2012\u2013])(?!["'])`,
  String.raw`(?<=—)(?![—"'-])|(?<![—"'])(?=—)`,
  String.raw`(?<=(?:${IDEOGRAPH}|${WIDE_CLOSING})${EXTENDER}*)(?!["'-])|(?<!["'])(?=${IDEOGRAPH})`,
  String.raw`(?=${FLAG_HALF})(?<=(?<!${FLAG_HALF})(?:${FLAG_HALF}{2})+)`,
];
const IN_WORD = String.raw`(?<=\u200b)|(?!${NEVER_FIRST})(?<!${NEVER_LAST})(?:${PLACES.join('|')})`;
const AT_INDEX = new RegExp(IN_WORD, 'uy');
const BETWEEN_TOKENS = new RegExp(String.raw`(?<=[ \t\n])|(?=[ \t\n])|${IN_WORD}`, 'u');

/** Each is a line break, a space, a tab, or a part of a word that stays on one line. */
export function tokensOf(text: string): string[] {
  return text === '' ? [] : text.split(BETWEEN_TOKENS);
}

/** For neighbours with no space between them, which may be in different elements. */
export function mayBreakBetween(before: string, after: string): boolean {
  AT_INDEX.lastIndex = before.length;
  return AT_INDEX.test(before + after);
}
