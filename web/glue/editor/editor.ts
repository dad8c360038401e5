import { isolateHistory } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import {
  Annotation,
  EditorState,
  type Extension,
  StateEffect,
  type Text,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";

import { choosing } from "./choosing.ts";
import { completion } from "./completion/index.ts";
import { type Vocabulary, readVocabulary } from "./completion/vocabulary.ts";
import { type Light, lights, pointing, scrollToLights } from "./lights.ts";
import { type Managed, managerGutter, setManagers } from "./managers.ts";
import { type Mark, marks } from "./marks.ts";
import { type Place, rangeOf } from "./place.ts";
import { difference } from "./replace.ts";
import { scrollWithin } from "./scrolling.ts";
import { addSelection } from "./selection.ts";
import { type OnChange, openView, pastesOver } from "./view.ts";

/** The other side of `Underline` in web/src/logic/marks.rs. */
interface Underline {
  place: Place;
  severity: "error" | "warning" | "note";
  message: string;
}

/** Long enough that a pointer on its way across the page scrolls nothing. */
const FOLLOW_AFTER_MS = 350;

const fromApp = Annotation.define<true>();

/** A CodeMirror editor. Structured arguments arrive as JSON. */
export class Editor {
  private readonly view: EditorView;
  private following?: number;
  private vocabularyJson = "";
  private vocabulary?: Vocabulary;
  /** What is to be drawn, by its kind. Each dispatch makes the browser lay the page out, so they go in one. */
  private readonly pending = new Map<string, () => TransactionSpec>();
  /** What was drawn last, and on which text. */
  private readonly drawn = new Map<string, { json: string; doc: Text }>();

  constructor(
    host: HTMLElement,
    text: string,
    label: string,
    hint: string,
    onChangedBytes: (text: Uint8Array, pastedOver: boolean) => void,
    onPoint: (line: number, column: number) => void,
    onAddString: ((text: string) => void) | undefined,
    onChoose: ((line: number, column: number, byKey: boolean) => void) | undefined,
  ) {
    // wasm-bindgen copies a string in a loop of its own, which takes 30 ms for 4 MB.
    const onChange: OnChange = (changed, pastedOver) => {
      onChangedBytes(new TextEncoder().encode(changed), pastedOver);
    };
    const extensions: Extension = [
      managerGutter,
      lights.extension,
      pointing(onPoint),
      onAddString ? addSelection(onAddString) : [],
      onChoose ? choosing(onChoose) : [],
      placeholder(hint),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((transaction) => transaction.annotation(fromApp))) {
          onChange(state.doc.toString(), transactions.some(pastesOver));
        }
      }),
    ];
    this.view = openView(host, text, label, extensions, onChange);
  }

  /** Replaces the text, as one step that can be undone, without calling `onChange`. A small change scrolls nothing. */
  setText(text: string): void {
    this.flush();
    this.drawn.clear();
    const { state } = this.view;
    const changes = difference(state.doc, state.toText(text));
    const annotations = [fromApp.of(true), isolateHistory.of("full")];
    if (changes.to - changes.from < state.doc.length / 2) {
      this.view.dispatch({ changes, annotations });
    } else {
      this.view.dispatch({ changes, annotations, selection: { anchor: 0 }, effects: marks.set.of([]) });
      this.view.scrollDOM.scrollTop = 0;
    }
  }

  /** Keeps the cursor in sight when something has taken a part of the editor's room. */
  showCursor(): void {
    this.view.dispatch({ effects: EditorView.scrollIntoView(this.view.state.selection.main.head, { yMargin: 32 }) });
  }

  /** Keeps the user from changing the text. They can still move through it and select. */
  lock(): void {
    const noKeyboard = EditorView.contentAttributes.of({ inputmode: "none" });
    this.view.dispatch({ effects: StateEffect.appendConfig.of([EditorState.readOnly.of(true), noKeyboard]) });
  }

  setMarks(json: string): void {
    this.draw("marks", json, () => ({ effects: marks.set.of(JSON.parse(json) as Mark[]) }));
  }

  setManagers(json: string): void {
    this.draw("managers", json, () => ({ effects: setManagers(JSON.parse(json) as Managed[]) }));
  }

  /** With `follow`, lights that stay on for a moment are scrolled into sight. */
  setLights(json: string, follow: boolean): void {
    const lit = JSON.parse(json) as Light[];
    this.draw("lights", json, () => ({ effects: lights.set.of(lit) }));
    window.clearTimeout(this.following);
    if (follow) this.following = window.setTimeout(scrollToLights, FOLLOW_AFTER_MS, this.view, lit);
  }

  setUnderlines(json: string): void {
    const { state } = this.view;
    const diagnostics = (JSON.parse(json) as Underline[]).map(({ place, severity, message }): Diagnostic => ({
      ...rangeOf(state.doc, place),
      severity: severity === "note" ? "info" : severity,
      message,
      renderMessage: () => withCode(message),
    }));
    this.draw("underlines", json, () => setDiagnostics(this.view.state, diagnostics));
  }

  /** Turns completion on, with the words of the pasted resources. They are read when they are first needed. */
  setVocabulary(json: string): void {
    const isOn = this.vocabularyJson !== "";
    this.vocabularyJson = json;
    this.vocabulary = undefined;
    if (isOn) return;
    const extension = completion(() => (this.vocabulary ??= readVocabulary(this.vocabularyJson)));
    this.view.dispatch({ effects: StateEffect.appendConfig.of(extension) });
  }

  /** Brings a place into sight, and moves neither the focus, nor the cursor, nor the page. */
  scrollTo(json: string): void {
    const { from } = rangeOf(this.view.state.doc, JSON.parse(json) as Place);
    this.view.dispatch({ effects: scrollWithin(from) });
  }

  /** Puts the cursor at a place, or selects it, and brings it into sight. */
  reveal(json: string, select: boolean): void {
    const { from, to } = rangeOf(this.view.state.doc, JSON.parse(json) as Place);
    this.view.dom.scrollIntoView({ block: "nearest" });
    this.view.dispatch({
      selection: { anchor: from, head: select ? to : from },
      effects: EditorView.scrollIntoView(from, { yMargin: Math.min(80, this.view.scrollDOM.clientHeight / 3) }),
    });
    this.view.focus();
  }

  private draw(kind: string, json: string, change: () => TransactionSpec): void {
    const { doc } = this.view.state;
    const last = this.drawn.get(kind);
    if (last?.json === json && (last.doc === doc || json === "[]")) return;
    this.drawn.set(kind, { json, doc });
    if (this.pending.size === 0)
      queueMicrotask(() => {
        this.flush();
      });
    this.pending.set(kind, change);
  }

  private flush(): void {
    const changes = [...this.pending.values()].map((change) => change());
    this.pending.clear();
    if (changes.length > 0) this.view.dispatch(...changes);
  }

  destroy(): void {
    this.pending.clear();
    window.clearTimeout(this.following);
    this.view.destroy();
  }
}

function withCode(message: string): Node {
  const node = document.createElement("span");
  message.split("`").forEach((text, index) => {
    node.append(index % 2 === 0 ? text : Object.assign(document.createElement("code"), { textContent: text }));
  });
  return node;
}
