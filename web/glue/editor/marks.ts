/** What the engine says about the text: erased and differing stretches, rules with their outcomes, and rule numbers in the gutter. */
import { Decoration, type EditorView, GutterMarker, WidgetType, gutter } from "@codemirror/view";

import type { Place } from "./place.ts";
import { spanField } from "./spans.ts";

/** The other side of `Mark` in web/src/logic/marks.rs. */
export interface Mark {
  place: Place;
  kind: "erased" | "updates" | "rule" | "updatesRule" | "differs";
  rules: number[];
  title: string;
  outcome?: { label: string; tone: string };
}

/** The most rule numbers that the gutter shows for one line. */
const MAX_BADGES = 2;
/** Far down a long erased block the number at its start is out of sight, so it repeats after this many lines. */
const REPEAT_EVERY = 15;

function span(className: string, text = ""): HTMLElement {
  return Object.assign(document.createElement("span"), { className, textContent: text });
}

class OutcomeWidget extends WidgetType {
  constructor(
    private readonly label: string,
    private readonly tone: string,
    private readonly title: string,
  ) {
    super();
  }

  override eq(other: OutcomeWidget): boolean {
    return this.label === other.label && this.tone === other.tone && this.title === other.title;
  }

  override ignoreEvent(): boolean {
    return false;
  }

  toDOM(): HTMLElement {
    return Object.assign(span(`outcome ${this.tone}`, this.label), { title: this.title });
  }
}

export const marks = spanField<Mark>(({ item, line, from, to, last, whole }) => {
  const { kind, title, outcome } = item;
  if (outcome) {
    const widget = new OutcomeWidget(outcome.label, outcome.tone, title);
    return last ? [Decoration.widget({ widget, side: 1 }).range(line.to)] : [];
  }
  const erased = kind === "erased";
  const text = Decoration.mark({ tagName: erased ? "del" : "span", class: kind, attributes: { title } });
  const tint = whole && kind !== "updates" ? [Decoration.line({ class: `${kind}-line` }).range(line.from)] : [];
  return [...tint, text.range(from, to)];
});

class Badges extends GutterMarker {
  /** Takes the marks that start on the line. With none, the line continues a mark from above. */
  constructor(private readonly starting: Mark[]) {
    super();
  }

  override eq(other: Badges): boolean {
    return this.starting.length === other.starting.length && this.starting.every((m, i) => m === other.starting[i]);
  }

  override toDOM(): HTMLElement {
    if (this.starting.length === 0) return span("continued");
    const byRule = [...new Map(this.starting.flatMap((mark) => mark.rules.map((rule) => [rule, mark] as const)))];
    const shown = byRule.length > MAX_BADGES ? byRule.slice(0, MAX_BADGES - 1) : byRule;
    const badges = span("badges");
    for (const [rule, { kind, title }] of shown) {
      const hollow = kind === "updates" || kind === "updatesRule";
      badges.append(Object.assign(span(hollow ? "badge hollow" : "badge", String(rule)), { title }));
    }
    const differs = this.starting.find(({ kind }) => kind === "differs");
    if (differs && shown.length < MAX_BADGES) {
      badges.append(Object.assign(span("differs-sign", "≠"), { title: differs.title }));
    }
    if (shown.length < byRule.length) {
      const title = `Rules ${byRule.map(([rule]) => rule).join(", ")}`;
      badges.append(Object.assign(span("more", `+${byRule.length - shown.length}`), { title }));
    }
    return badges;
  }
}

function badgesOf({ state }: EditorView, line: { from: number; to: number }): Badges | null {
  const { number } = state.doc.lineAt(line.from);
  const covering: { mark: Mark; linesDown: number }[] = [];
  state.field(marks.field).between(line.from, line.to, (from, to, { item }) => {
    const linesDown = number - state.doc.lineAt(from).number;
    if (linesDown === 0 || (to > line.from && item.kind === "erased")) covering.push({ mark: item, linesDown });
  });
  const numbered = covering.filter(({ linesDown }) => linesDown % REPEAT_EVERY === 0).map(({ mark }) => mark);
  return covering.length === 0 ? null : new Badges(numbered);
}

export const ruleGutter = gutter({
  class: "rule-gutter",
  lineMarker: badgesOf,
  lineMarkerChange: ({ startState, state }) => startState.field(marks.field) !== state.field(marks.field),
});
