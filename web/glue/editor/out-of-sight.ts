/**
 * While an editor is out of sight, CodeMirror does not check its viewport, and draws all that is inserted there.
 * With a large text that freezes the tab.
 */
import { Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

const LARGE_INSERTION = 10_000;

function isLarge({ changes }: Transaction): boolean {
  let inserted = 0;
  changes.iterChangedRanges((_fromBefore, _toBefore, from, to) => (inserted += to - from));
  return inserted >= LARGE_INSERTION;
}

/** Takes the place of CodeMirror's own way to apply transactions. */
export function dispatchTransactions(transactions: readonly Transaction[], view: EditorView): void {
  const last = transactions.at(-1);
  if (last && !view.inView && transactions.some(isLarge)) {
    if (!last.annotation(Transaction.userEvent)) {
      // This keeps the history, and tells no listener, which the app's own changes have no need of.
      view.setState(last.state);
      return;
    }
    view.dom.scrollIntoView({ block: "nearest" });
    // Reading a height makes it measure at once.
    view.requestMeasure();
    view.lineBlockAtHeight(0);
  }
  view.update(transactions);
}
