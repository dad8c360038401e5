/** Tells which field the user wants a rule for. */
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

/** Long enough for the second click of a double click, which selects a word and asks for nothing. */
const SETTLE_MS = 250;

/** Calls back with the cursor's line and column after a click or Ctrl+Enter, and with zeros for "no field". */
export function choosing(onChoose: (line: number, column: number, byKey: boolean) => void): Extension {
  const choose = ({ state }: EditorView, byKey: boolean): boolean => {
    const { empty, head } = state.selection.main;
    const line = state.doc.lineAt(head);
    if (empty) onChoose(line.number, head - line.from + 1, byKey);
    return empty;
  };
  const withdraw = (): boolean => {
    onChoose(0, 0, false);
    return false;
  };
  let timer: number | undefined;
  return [
    Prec.high(keymap.of([{ key: "Mod-Enter", run: (view) => choose(view, true) }])),
    keymap.of([{ key: "Escape", run: withdraw }]),
    EditorView.domEventObservers({
      click(event, view) {
        const { doc } = view.state;
        const isBelowText = event.clientY > view.documentTop + view.contentHeight;
        window.clearTimeout(timer);
        timer = window.setTimeout(() => {
          if (view.state.doc === doc && view.dom.isConnected && (isBelowText || !choose(view, false))) withdraw();
        }, SETTLE_MS);
      },
    }),
  ];
}
