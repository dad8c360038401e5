/** Wraps long lines between words, or between the steps of a long path, and keeps their indentation. */
import { type Extension, Prec, type Range } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** How much of a line gets places to break at. */
const MAX_LINE = 1000;
/** A shorter word moves to the next line whole. */
const LONG_WORD = /\S{24,}/g;
/** What starts a step of a pointer, a jq path, an image or a key of argocd-cm, or follows a comma in JSON. */
const STEP = /(?<=[\w\])])(?:\/|\.(?=[A-Za-z"]))|(?<=,)"/g;

const BREAK_BEFORE = Decoration.mark({ class: "break-before" });

const decorations = EditorView.decorations.of(({ state, viewport }) => {
  const ranges: Range<Decoration>[] = [];
  for (let at = viewport.from; at <= viewport.to;) {
    const line = state.doc.lineAt(at);
    const text = line.text.slice(0, MAX_LINE);
    const style = `--indent: ${/^ *(- )?/.exec(text)?.[0].length ?? 0}ch`;
    ranges.push(Decoration.line({ attributes: { style } }).range(line.from));
    for (const word of text.matchAll(LONG_WORD)) {
      for (const step of word[0].matchAll(STEP)) {
        const from = line.from + word.index + step.index;
        ranges.push(BREAK_BEFORE.range(from, from + 1));
      }
    }
    at = line.to + 1;
  }
  return Decoration.set(ranges);
});

// The highest precedence makes these the innermost elements, so that they split no other mark.
export const wrapping: Extension = [EditorView.lineWrapping, Prec.highest(decorations)];
