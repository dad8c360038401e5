/**
 * Colours YAML and JSON, and indents a new line. Both look at single lines, and only at visible ones: a parser would
 * keep the main thread busy for seconds with a large paste. So YAML inside argocd-cm's strings gets colours too.
 */
import { indentService } from "@codemirror/language";
import { EditorState, type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** How much of a line is coloured. */
const MAX_LINE = 4000;

/** A string may run on past the end of what is coloured. Matching it all the same keeps the search linear. */
const QUOTED = String.raw`"(?:[^"\\]|\\.)*(?:"|\\?$)|'[^']*(?:'|$)`;
/** The dashes, a key without quotes and its colon. */
const LEAD = /^(\s*(?:-(?: +|$))*)(?:(k:\{.*\}|[^\s"'#[{](?:(?! #)[^"'])*?):(?=\s|$))?\s*/;
/** What follows it, where that starts with a quote or a bracket. */
const FLOW = new RegExp(
  String.raw`(?:^|\s)#.*|(?:${QUOTED})(?:(?=\s*:)())?|(?<![\w./:-])[\w./:-]+(?=: )()|[[\]{},]`,
  "g",
);
const PLAIN = /(?:^|\s)#.*|^(?:---|[|>][+-]?\d?)(?=\s*(?:#|$))|^[&*!]\S+/g;

const KEY = Decoration.mark({ class: "syntax-key" });
const STRING = Decoration.mark({ class: "syntax-string" });
const COMMENT = Decoration.mark({ class: "syntax-comment" });
const MARK = Decoration.mark({ class: "syntax-mark" });

function styleOf(token: string): Decoration {
  if (/^["']/.test(token)) return STRING;
  return /^\s?#/.test(token) ? COMMENT : MARK;
}

function colour(text: string, add: (from: number, to: number, style: Decoration) => void): void {
  const [lead = "", dashes = "", key] = LEAD.exec(text) ?? [];
  if (dashes.includes("-")) add(dashes.indexOf("-"), dashes.length, MARK);
  if (key) add(dashes.length, dashes.length + key.length, KEY);
  const rest = text.slice(lead.length);
  for (const { 0: token, 1: quotedKey, 2: plainKey, index } of rest.matchAll(/^["'[\]{}]/.test(rest) ? FLOW : PLAIN)) {
    const isKey = (quotedKey ?? plainKey) !== undefined;
    add(lead.length + index, lead.length + index + token.length, isKey ? KEY : styleOf(token));
  }
}

const colours = EditorView.decorations.of(({ state, viewport }) => {
  const builder = new RangeSetBuilder<Decoration>();
  for (let at = viewport.from; at <= viewport.to;) {
    const line = state.doc.lineAt(at);
    colour(line.text.slice(0, MAX_LINE), (from, to, style) => {
      builder.add(line.from + from, line.from + to, style);
    });
    at = line.to + 1;
  }
  return builder.finish();
});

/** The next line starts below the key, or else below the line's first character. */
const indentation = indentService.of(({ state }, position) => {
  const line = state.doc.lineAt(position);
  const [, dashes = "", key] = LEAD.exec(line.text.slice(0, Math.min(position - line.from, MAX_LINE))) ?? [];
  return key ? dashes.length : dashes.length - dashes.trimStart().length;
});

export const syntax: Extension = [
  colours,
  indentation,
  EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
];
