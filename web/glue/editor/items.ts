/** Indents a list item that is begun at the left margin. Tab cannot do that, since it leaves the editor. */
import type { Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** How far back the list is looked for. */
const MAX_LINES = 200;

/** The indentation for an item on a line, or nothing where the margin may be meant. */
function itemIndent(doc: Text, lineNumber: number): string | undefined {
  let indent: string | undefined;
  for (let number = lineNumber - 1; number >= Math.max(1, lineNumber - MAX_LINES); number--) {
    const { text } = doc.line(number);
    if (text.startsWith("---")) break;
    if (text.startsWith("- ")) return undefined;
    const [, spaces, mark] = /^( +)(- |#|[^ ]+:$)/.exec(text) ?? [];
    if (spaces && mark) indent ??= mark.endsWith(":") ? `${spaces}  ` : spaces;
    else if (/^[^ #]/.test(text)) break;
  }
  return indent;
}

export const indentItems = EditorView.inputHandler.of((view, from, to, text) => {
  const line = view.state.doc.lineAt(from);
  const indent = text === " " && line.text === "-" && from === line.to && itemIndent(view.state.doc, line.number);
  if (!indent) return false;
  const insert = `${indent}- `;
  view.dispatch({
    changes: { from: line.from, to, insert },
    selection: { anchor: line.from + insert.length },
    userEvent: "input.type",
  });
  return true;
});
