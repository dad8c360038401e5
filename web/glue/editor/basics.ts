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
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    if (inputType !== "insertText" || data === null || state.selection.main.empty || state.readOnly) return false;
    view.dispatch(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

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
