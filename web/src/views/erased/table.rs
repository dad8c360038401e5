//! The truth table itself: rules down, strings across.

use driftlens_model::{Cell, Count, RuleId};
use leptos::prelude::*;

use super::rule_name::rule_name;
use crate::components::Icon;
use crate::logic::grid::{Grid, GridColumn, GridRow};
use crate::logic::spotlight::{Target, occurrence};
use crate::logic::strings::Change;
use crate::state::Store;

const EXPECTABLE: [Cell; 4] = [Cell::Erased, Cell::Partly, Cell::Kept, Cell::Absent];

/// The table. Rows are updated in place, so the focus stays where it is.
#[component]
pub fn Table(grid: Memo<Grid>) -> impl IntoView {
    let store = Store::get();
    let unfolded = RwSignal::new(false);
    let columns = move || grid.read().columns.clone().into_iter().enumerate();
    let combined = move || columns().map(|(index, column)| cell(store, None, index, column.combined)).collect_view();
    let rows = move |rows: &[GridRow]| rows.iter().cloned().map(|rule| row(store, rule)).collect::<Vec<_>>();
    view! {
        <div class="table-scroll" class:stale=store.stale hidden=move || *grid.read() == Grid::default()>
            <table>
                <thead>
                    <tr>
                        <th scope="col" class="corner">"Each rule alone"</th>
                        {move || columns().map(|(index, column)| heading(store, index, column.text)).collect_view()}
                    </tr>
                </thead>
                <tbody>
                    {move || rows(&grid.read().rows)}
                    <Show when=move || !grid.read().folded.is_empty()>
                        <tr class="fold">
                            <td colspan=move || grid.read().columns.len() + 1>
                                <button
                                    class="link"
                                    aria-expanded=move || unfolded.get().to_string()
                                    on:click=move |_| unfolded.set(!unfolded.get())
                                >
                                    {Icon::Chevron.view()}
                                    {move || format!("{} rules select no pasted resource", grid.read().folded.len())}
                                </button>
                            </td>
                        </tr>
                    </Show>
                    {move || unfolded.get().then(|| rows(&grid.read().folded))}
                </tbody>
                <tfoot hidden=move || grid.read().columns.is_empty()>
                    <tr class="combined">
                        <th scope="row">"All rules together"</th>
                        {combined}
                    </tr>
                    <tr class="expected" hidden=move || store.is_read_only() && grid.read().score().1 == 0>
                        <th scope="row">"You expect"</th>
                        {move || columns().map(|(_, column)| expectation(store, column)).collect_view()}
                    </tr>
                </tfoot>
            </table>
        </div>
    }
}

fn heading(store: Store, index: usize, text: String) -> impl IntoView {
    let point = move || store.target.set(Some(Target::Table(None, Some(index))));
    let remove = Change::Remove(text.clone());
    view! {
        <th scope="col" class:lit=move || store.spotlight.read().columns.contains(&index)>
            <div class="column-name">
                <button
                    class="string"
                    title=text.clone()
                    on:mouseenter=move |_| point()
                    on:focus=move |_| point()
                    on:mouseleave=move |_| store.target.set(None)
                    on:blur=move |_| store.target.set(None)
                    on:click=move |_| store.reveal(occurrence(&store.shown(), None, index))
                >
                    <code>{text.clone()}</code>
                </button>
                <button
                    class="button quiet small square"
                    hidden=store.is_read_only()
                    aria-label=format!("Remove {text}")
                    on:click=move |_| store.change_strings(&remove)
                >
                    {Icon::Close.view()}
                </button>
            </div>
        </th>
    }
}

fn row(store: Store, GridRow { label, cells }: GridRow) -> impl IntoView {
    let id = label.id;
    view! {
        <tr data-rule=id.0 class:lit=move || store.spotlight.read().rules.contains(&id)>
            <th scope="row">{rule_name(store, label)}</th>
            {cells.into_iter().enumerate().map(|(index, value)| cell(store, Some(id), index, value)).collect_view()}
        </tr>
    }
}

fn cell(store: Store, rule: Option<RuleId>, index: usize, (cell, count): (Cell, Count)) -> impl IntoView {
    view! {
        <td
            class:lit=move || store.spotlight.read().columns.contains(&index)
            on:mouseenter=move |_| store.target.set(Some(Target::Table(rule, Some(index))))
            on:mouseleave=move |_| store.target.set(None)
            on:click=move |_| store.reveal(occurrence(&store.shown(), rule, index))
        >
            <span class=format!("cell {}", cell.word())>{cell.label(count)}</span>
        </td>
    }
}

fn expectation(store: Store, column: GridColumn) -> impl IntoView {
    let verdict = column.passes().map(|passes| {
        let (class, icon, word) =
            if passes { ("pill pass", Icon::Check, "pass") } else { ("pill fail", Icon::Close, "fail") };
        view! { <span class=class>{icon.view()} {word}</span> }
    });
    let GridColumn { text, expect, .. } = column;
    let label = format!("Expect for {text}");
    let pin = move |event| {
        let word = event_target_value(&event);
        store.change_strings(&Change::Expect(text.clone(), EXPECTABLE.into_iter().find(|cell| cell.word() == word)));
    };
    // A scenario file can expect `unknown`, which the menu does not otherwise offer.
    let choices = EXPECTABLE.into_iter().chain(expect.filter(|cell| !EXPECTABLE.contains(cell)));
    let options = choices.map(|cell| view! { <option prop:selected={expect == Some(cell)}>{cell.word()}</option> });
    view! {
        <td>
            <div class="expectation">
                <select aria-label=label disabled=store.is_read_only() on:change=pin>
                    <option value="" prop:selected=expect.is_none()>"not pinned"</option>
                    {options.collect_view()}
                </select>
                {verdict}
            </div>
        </td>
    }
}
