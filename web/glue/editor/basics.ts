/** What every editor has: YAML highlighting, history, search and wrapped lines that keep their indentation. */
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";

import { indentItems } from "./items.ts";
import { syntax } from "./syntax.ts";

const hangingIndent = EditorView.decorations.of(({ state, viewport }) => {
  const lines = [];
  for (let at = viewport.from; at <= viewport.to;) {
    const line = state.doc.lineAt(at);
    const style = `--indent: ${/^ *(- )?/.exec(line.text)?.[0].length ?? 0}ch`;
    lines.push(Decoration.line({ attributes: { style } }).range(line.from));
    at = line.to + 1;
  }
  return Decoration.set(lines);
});

export const basics: Extension = [
  lineNumbers(),
  history(),
  highlightSpecialChars(),
  syntax,
  EditorView.lineWrapping,
  hangingIndent,
  indentItems,
  // Tab is left to the browser, so that the keyboard is never trapped.
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
  // A dropped file is the page's to open; CodeMirror would insert it at the pointer.
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
];
