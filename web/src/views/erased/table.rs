//! The truth table itself: rules down, strings across.
//!
//! Rows and cells are keyed and each follows its own value, so that a keystroke redraws only what it has changed.

use driftlens_model::{Cell, Count, RuleId};
use leptos::prelude::*;

use super::rule_name::RuleName;
use crate::components::{Glyph, Icon, Pill, ShowMore, Tone};
use crate::logic::columns::ColumnChange;
use crate::logic::spotlight::{Pointed, occurrence};
use crate::logic::truth_table::{TableColumn, TableRow, TruthTable};
use crate::state::{Store, use_store};

const EXPECTABLE: [Cell; 4] = [Cell::Erased, Cell::Partly, Cell::Kept, Cell::Absent];

/// How many rules show at first.
const PAGE: usize = 20;

/// The table.
#[component]
pub fn Table(table: Memo<TruthTable>) -> impl IntoView {
    let store = use_store();
    let width = Memo::new(move |_| table.read().columns.len());
    let column_at = move |index: usize| Memo::new(move |_| table.read().columns.get(index).cloned());
    let is_unfolded = RwSignal::new(false);
    view! {
        <div
            class="table-scroll"
            class:stale=move || store.stale.get()
            hidden=move || *table.read() == TruthTable::default()
        >
            <table>
                <thead>
                    <tr>
                        <th scope="col" class="corner">"Each rule alone"</th>
                        <For each=move || 0..width.get() key=|index| *index let:index>
                            <Heading index column=column_at(index) />
                        </For>
                    </tr>
                </thead>
                <tbody>
                    <Rows table width pick=|table| &table.rows />
                    <Show when=move || !table.read().folded.is_empty()>
                        <FoldRow table width is_unfolded />
                    </Show>
                    <Show when=move || is_unfolded.get()>
                        <Rows table width pick=|table| &table.folded />
                    </Show>
                </tbody>
                <tfoot hidden=move || width.get() == 0>
                    <tr class="combined">
                        <th scope="row">"All rules together"</th>
                        <For each=move || 0..width.get() key=|index| *index let:index>
                            <ValueCell
                                rule=None
                                index
                                value=Memo::new(move |_| table.read().columns.get(index).map(|column| column.combined))
                            />
                        </For>
                    </tr>
                    <tr class="expected" hidden=move || store.is_read_only() && table.read().score().1 == 0>
                        <th scope="row">"You expect"</th>
                        <For each=move || 0..width.get() key=|index| *index let:index>
                            <Expectation column=column_at(index) />
                        </For>
                    </tr>
                </tfoot>
            </table>
        </div>
    }
}

/// A column's text, with stand-ins for the values of Secrets while those are masked.
fn for_display(store: Store, text: &str) -> String {
    if store.parts.read().mask_secrets { store.secret_strings.read().masked(text).to_owned() } else { text.to_owned() }
}

#[component]
fn Heading(index: usize, column: Memo<Option<TableColumn>>) -> impl IntoView {
    let store = use_store();
    let text = Memo::new(move |_| column.get().map(|column| column.text).unwrap_or_default());
    let label = Memo::new(move |_| for_display(store, &text.read()));
    let point = move || store.point_at(Some(Pointed::Table(None, Some(index))));
    view! {
        <th scope="col" class:lit=move || store.spotlight.read().columns.contains(&index)>
            <div class="column-name">
                <button
                    class="string"
                    title=move || label.get()
                    on:mouseenter=move |_| point()
                    on:focus=move |_| point()
                    on:mouseleave=move |_| store.point_at(None)
                    on:blur=move |_| store.point_at(None)
                    on:click=move |_| store.reveal(occurrence(&store.shown(), None, index))
                >
                    <code>{move || label.get()}</code>
                </button>
                <button
                    class="button quiet small square"
                    hidden=store.is_read_only()
                    aria-label=move || format!("Remove {}", label.get())
                    on:click=move |_| store.change_columns(&ColumnChange::Remove(text.get()))
                >
                    <Icon glyph=Glyph::Close />
                </button>
            </div>
        </th>
    }
}

/// The first of the rows that `pick` takes from the table.
#[component]
fn Rows(table: Memo<TruthTable>, width: Memo<usize>, pick: fn(&TruthTable) -> &Vec<TableRow>) -> impl IntoView {
    let limit = RwSignal::new(PAGE);
    let ids =
        Memo::new(move |_| pick(&table.read()).iter().take(limit.get()).map(|row| row.label.id).collect::<Vec<_>>());
    let left = Memo::new(move |_| pick(&table.read()).len().saturating_sub(limit.get()));
    let row_of = move |id| Memo::new(move |_| pick(&table.read()).iter().find(|row| row.label.id == id).cloned());
    view! {
        <For each=move || ids.get() key=|id| *id let:id>
            <Row id row=row_of(id) width />
        </For>
        <Show when=move || left.get() != 0>
            <tr class="fold"><td colspan=move || width.get() + 1><ShowMore left limit /></td></tr>
        </Show>
    }
}

#[component]
fn FoldRow(table: Memo<TruthTable>, width: Memo<usize>, is_unfolded: RwSignal<bool>) -> impl IntoView {
    view! {
        <tr class="fold">
            <td colspan=move || width.get() + 1>
                <button
                    class="link"
                    aria-expanded=move || is_unfolded.get().to_string()
                    on:click=move |_| is_unfolded.set(!is_unfolded.get())
                >
                    <Icon glyph=Glyph::Chevron />
                    {move || format!("{} rules select no pasted resource", table.read().folded.len())}
                </button>
            </td>
        </tr>
    }
}

#[component]
fn Row(id: RuleId, row: Memo<Option<TableRow>>, width: Memo<usize>) -> impl IntoView {
    let store = use_store();
    let label = Memo::new(move |_| row.read().as_ref().map(|row| row.label.clone()));
    let value_at = move |index: usize| Memo::new(move |_| row.read().as_ref()?.cells.get(index).copied());
    view! {
        <tr data-rule=id.0 class:lit=move || store.spotlight.read().rules.contains(&id)>
            <th scope="row">{move || label.get().map(|label| view! { <RuleName label /> })}</th>
            <For each=move || 0..width.get() key=|index| *index let:index>
                <ValueCell rule=Some(id) index value=value_at(index) />
            </For>
        </tr>
    }
}

#[component]
fn ValueCell(rule: Option<RuleId>, index: usize, value: Memo<Option<(Cell, Count)>>) -> impl IntoView {
    let store = use_store();
    view! {
        <td
            class:lit=move || store.spotlight.read().columns.contains(&index)
            on:mouseenter=move |_| store.point_at(Some(Pointed::Table(rule, Some(index))))
            on:mouseleave=move |_| store.point_at(None)
            on:click=move |_| store.reveal(occurrence(&store.shown(), rule, index))
        >
            <span class=move || format!("cell {}", value.get().map_or("", |(cell, _)| cell.word()))>
                {move || value.get().map(|(cell, count)| cell.label(count))}
            </span>
        </td>
    }
}

#[component]
fn Expectation(column: Memo<Option<TableColumn>>) -> impl IntoView {
    let store = use_store();
    let text = move || column.get().map(|column| column.text).unwrap_or_default();
    let expected = Memo::new(move |_| column.get()?.expect);
    let passes = Memo::new(move |_| column.get()?.passes());
    let is_fixed = move || store.is_read_only() || column.get().is_some_and(|column| column.is_masked);
    let label = move || format!("Expect for {}", for_display(store, &text()));
    let pin = move |event| {
        let word = event_target_value(&event);
        store.change_columns(&ColumnChange::Expect(text(), EXPECTABLE.into_iter().find(|cell| cell.word() == word)));
    };
    let option =
        move |cell: Cell| view! { <option prop:selected=move || expected.get() == Some(cell)>{cell.word()}</option> };
    let verdict = |passes: bool| {
        view! { <Pill text=if passes { "pass" } else { "fail" } tone=if passes { Tone::Pass } else { Tone::Fail } /> }
    };
    view! {
        <td>
            <div class="expectation">
                <select aria-label=label disabled=is_fixed on:change=pin>
                    <option value="" prop:selected=move || expected.get().is_none()>"not pinned"</option>
                    {EXPECTABLE.into_iter().map(option).collect_view()}
                    // A scenario file can expect this, which the menu does not otherwise offer.
                    <Show when=move || expected.get() == Some(Cell::Unknown)>{option(Cell::Unknown)}</Show>
                </select>
                {move || passes.get().map(verdict)}
            </div>
        </td>
    }
}
