/** Offers to add the selected text to the truth table. */
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { type EditorView, type Tooltip, keymap, showTooltip } from "@codemirror/view";

/** Each line becomes a column, so a longer selection is not meant for the table. */
const MAX_LINES = 12;
const MAX_LENGTH = 1000;

function selectedText(state: EditorState): string | undefined {
  const { from, to } = state.selection.main;
  if (to - from > MAX_LENGTH) return undefined;
  const text = state.sliceDoc(from, to).trim();
  return text !== "" && text.split("\n").length <= MAX_LINES ? text : undefined;
}

export function addSelection(onAdd: (text: string) => void): Extension {
  const add = (view: EditorView): boolean => {
    const text = selectedText(view.state);
    if (text === undefined) return false;
    view.dispatch({ selection: { anchor: view.state.selection.main.head } });
    view.focus();
    onAdd(text);
    return true;
  };
  const create: Tooltip["create"] = (view) => {
    const dom = Object.assign(document.createElement("button"), { className: "add-selection" });
    const keys = navigator.userAgent.includes("Mac") ? "⌘ Enter" : "Ctrl Enter";
    dom.append("Add to table", Object.assign(document.createElement("kbd"), { textContent: keys }));
    dom.addEventListener("click", () => add(view));
    return { dom, offset: { x: 0, y: 4 } };
  };
  return [
    Prec.high(keymap.of([{ key: "Mod-Enter", run: add }])),
    showTooltip.compute(["selection"], (state) =>
      selectedText(state) === undefined ? null : { pos: state.selection.main.to, create },
    ),
  ];
}
