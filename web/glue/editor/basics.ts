/** What every editor has: YAML highlighting, history, search and wrapped lines that keep their indentation. */
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";

import { indentItems } from "./items.ts";
import { scrollingWithin } from "./scrolling.ts";
import { syntax } from "./syntax.ts";
import { wrapping } from "./wrapping.ts";

/**
 * When typing replaces a selection, Chromium keeps the old text's look in inline styles, which the content security
 * policy forbids. So the editor makes that change itself.
 */
const replaceSelection = EditorView.domEventHandlers({
  beforeinput(event, view) {
    if (event.inputType !== "insertText" || event.data === null || view.state.readOnly) return false;
    const { from, to } = selected(view);
    if (from === to) return false;
    const insert = view.state.toText(event.data);
    const selection = { anchor: from + insert.length };
    view.dispatch({ changes: { from, to, insert }, selection, userEvent: "input.type", scrollIntoView: true });
    return true;
  },
  // An input method's text cannot be taken over, so the selection goes before it comes.
  compositionstart(_event, view) {
    const { from, to } = selected(view);
    if (from === to || view.state.readOnly) return false;
    view.dispatch({ changes: { from, to }, selection: { anchor: from }, userEvent: "input.type" });
    return false;
  },
});

/** The editor's selection, or one that the browser has made so lately that the editor has not heard of it. */
function selected(view: EditorView): { from: number; to: number } {
  // Only Chromium has this. Its input events name no range inside a shadow root.
  const selection = (view.root as { getSelection?: () => Selection | null }).getSelection?.();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  if (!view.state.selection.main.empty || !range || range.collapsed) return view.state.selection.main;
  return {
    from: view.posAtDOM(range.startContainer, range.startOffset),
    to: view.posAtDOM(range.endContainer, range.endOffset),
  };
}

export const basics: Extension = [
  lineNumbers(),
  history(),
  highlightSpecialChars(),
  syntax,
  wrapping,
  scrollingWithin,
  replaceSelection,
  indentItems,
  // Tab is left to the browser, so that the keyboard is never trapped.
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
  // A dropped file is the page's to open; CodeMirror would insert it at the pointer.
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
];
