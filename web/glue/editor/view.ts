/** Makes CodeMirror's views, and hands over those that were made before the app started. */
import { type Extension, StateEffect, type Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

import { basics } from "./basics.ts";
import css from "./editor.css";
import { marks, ruleGutter } from "./marks.ts";
import { dispatchTransactions } from "./out-of-sight.ts";

/** Gets the whole text after the user has changed it, and whether they pasted over the old one. */
export type OnChange = (text: string, pastedOver: boolean) => void;

interface Early {
  view: EditorView;
  /** The text that it opened with. */
  text: string;
  /** Whether it has been pasted over since. */
  pastedOver: boolean;
}

const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

/** By the name of their input. */
const early = new Map<string | undefined, Early>();

const isEdited = ({ view, text }: Early): boolean =>
  view.dom.isConnected && !view.state.doc.eq(view.state.toText(text));

// Only the app can save, so until then the browser asks before it leaves.
addEventListener("beforeunload", (event) => {
  if ([...early.values()].some(isEdited)) event.preventDefault();
});

/** Outside a shadow root CodeMirror adds a <style> element, which a strict content security policy forbids. */
function rootOf(host: HTMLElement): ShadowRoot {
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  return root;
}

function common(label: string): Extension {
  return [basics, marks.extension, ruleGutter, EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" })];
}

/** Whether a paste leaves less than a tenth of the text that was there. */
export function pastesOver(transaction: Transaction): boolean {
  let kept = 0;
  transaction.changes.iterGaps((_before, _after, length) => (kept += length));
  return transaction.isUserEvent("input.paste") && kept <= transaction.startState.doc.length / 10;
}

/** An editor that works alone until {@link openView} takes it over. */
export function openEarly(host: HTMLElement, text: string, label: string): void {
  const listener = EditorView.updateListener.of(({ transactions }) => {
    opened.pastedOver ||= transactions.some(pastesOver);
  });
  const root = rootOf(host);
  const view = new EditorView({
    doc: text,
    root,
    parent: root,
    dispatchTransactions,
    extensions: [common(label), listener],
  });
  const opened: Early = { view, text, pastedOver: false };
  early.set(host.dataset.input, opened);
}

/** A view of the text. If an early one has that text, or was edited, it moves here, and `onChange` hears what was typed. */
export function openView(
  host: HTMLElement,
  text: string,
  label: string,
  more: Extension,
  onChange: OnChange,
): EditorView {
  const root = rootOf(host);
  const extensions = [common(label), more];
  const taken = early.get(host.dataset.input);
  early.delete(host.dataset.input);
  // The texts differ if another tab has saved meanwhile. As between tabs, the last change wins.
  if (!taken?.view.dom.isConnected || (taken.text !== text && (!isEdited(taken) || location.hash))) {
    taken?.view.destroy();
    return new EditorView({ doc: text, root, parent: root, dispatchTransactions, extensions });
  }
  const { view, pastedOver } = taken;
  const hadFocus = view.root.activeElement === view.contentDOM;
  const { scrollTop } = view.scrollDOM;
  root.append(view.dom);
  view.setRoot(root);
  view.dispatch({ effects: StateEffect.reconfigure.of(extensions) });
  queueMicrotask(() => {
    document.getElementById("splash")?.classList.add("taken");
    view.scrollDOM.scrollTop = scrollTop;
    if (hadFocus) view.focus();
    if (!view.state.doc.eq(view.state.toText(text))) onChange(view.state.doc.toString(), pastedOver);
  });
  return view;
}
