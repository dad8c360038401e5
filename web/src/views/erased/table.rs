//! The truth table itself: rules down, strings across.

use driftlens_model::{Cell, Count, RuleId};

use super::rule_name::rule_name;
use crate::components::{Icon, show_more};
use crate::dom::prelude::*;
use crate::logic::grid::{Grid, GridColumn, GridRow};
use crate::logic::spotlight::{Target, occurrence};
use crate::logic::strings::Change;
use crate::state::Store;

const EXPECTABLE: [Cell; 4] = [Cell::Erased, Cell::Partly, Cell::Kept, Cell::Absent];

/// How many rules show at first.
const PAGE: usize = 20;

/// The table. Rows are updated in place, so the focus stays where it is.
pub fn table(grid: Memo<Grid>) -> Html {
    let store = Store::get();
    let (unfolded, limit) = (RwSignal::new(false), RwSignal::new(PAGE));
    let lit = Memo::new(move |_| store.spotlight.read().columns.clone());
    let per_column = move |draw: &dyn Fn(usize, &GridColumn) -> Html| {
        grid.read().columns.iter().enumerate().map(|(index, column)| draw(index, column)).collect::<Html>()
    };
    let combined = move || per_column(&|index, column| cell(store, None, index, column.combined, &lit.read()));
    let rows = move |rows: &[GridRow]| {
        let drawn: Html = rows.iter().take(limit.get()).map(|rule| row(store, rule, &lit.read())).collect();
        let more = show_more(rows.len(), limit).map(|more| across(grid, more));
        html! { {drawn} {more} }
    };
    let fold = move || {
        let button = html! {
            <button
                class="link"
                aria-expanded=move || unfolded.get().to_string()
                on:click=move |_| unfolded.set(!unfolded.get())
            >
                {Icon::Chevron.view()}
                {move || grid.read().folded.len()} " rules select no pasted resource"
            </button>
        };
        across(grid, button)
    };
    html! {
        <div class="table-scroll" class:stale=store.stale hidden=move || *grid.read() == Grid::default()>
            <table>
                <thead>
                    <tr>
                        <th scope="col" class="corner">"Each rule alone"</th>
                        {move || per_column(&|index, column| heading(store, index, &column.text))}
                    </tr>
                </thead>
                <tbody>
                    {move || rows(&grid.read().rows)}
                    {when(move || !grid.read().folded.is_empty(), fold)}
                    {move || unfolded.get().then(|| rows(&grid.read().folded))}
                </tbody>
                <tfoot hidden=move || grid.read().columns.is_empty()>
                    <tr class="combined">
                        <th scope="row">"All rules together"</th>
                        {combined}
                    </tr>
                    <tr class="expected" hidden=move || store.is_read_only() && grid.read().score().1 == 0>
                        <th scope="row">"You expect"</th>
                        {move || per_column(&|_, column| expectation(store, column))}
                    </tr>
                </tfoot>
            </table>
        </div>
    }
}

/// A row with one cell.
fn across(grid: Memo<Grid>, content: Html) -> Html {
    html! { <tr class="fold"><td colspan=move || grid.read().columns.len() + 1>{content}</td></tr> }
}

fn heading(store: Store, index: usize, text: &str) -> Html {
    let point = move || store.target.set(Some(Target::Table(None, Some(index))));
    let remove = Change::Remove(text.to_owned());
    html! {
        <th scope="col" class:lit=move || store.spotlight.read().columns.contains(&index)>
            <div class="column-name">
                <button
                    class="string"
                    title=text
                    on:mouseenter=move |_| point()
                    on:focus=move |_| point()
                    on:mouseleave=move |_| store.target.set(None)
                    on:blur=move |_| store.target.set(None)
                    on:click=move |_| store.reveal(occurrence(&store.shown(), None, index))
                >
                    <code>{text}</code>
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

fn row(store: Store, GridRow { label, cells }: &GridRow, lit: &[usize]) -> Html {
    let id = label.id;
    html! {
        <tr data-rule=id.0 class:lit=move || store.spotlight.read().rules.contains(&id)>
            <th scope="row">{rule_name(store, label)}</th>
            {cells.iter().enumerate().map(|(index, value)| cell(store, Some(id), index, *value, lit)).collect::<Html>()}
        </tr>
    }
}

fn cell(store: Store, rule: Option<RuleId>, index: usize, (cell, count): (Cell, Count), lit: &[usize]) -> Html {
    html! {
        <td
            class:lit=lit.contains(&index)
            on:mouseenter=move |_| store.target.set(Some(Target::Table(rule, Some(index))))
            on:mouseleave=move |_| store.target.set(None)
            on:click=move |_| store.reveal(occurrence(&store.shown(), rule, index))
        >
            <span class=format!("cell {}", cell.word())>{cell.label(count)}</span>
        </td>
    }
}

fn expectation(store: Store, column: &GridColumn) -> Html {
    let verdict = column.passes().map(|passes| {
        let (class, icon, word) =
            if passes { ("pill pass", Icon::Check, "pass") } else { ("pill fail", Icon::Close, "fail") };
        html! { <span class=class>{icon.view()} {word}</span> }
    });
    let (text, expect) = (column.text.clone(), column.expect);
    let label = format!("Expect for {text}");
    let pin = move |event| {
        let word = event_target_value(&event);
        store.change_strings(&Change::Expect(text.clone(), EXPECTABLE.into_iter().find(|cell| cell.word() == word)));
    };
    // A scenario file can expect `unknown`, which the menu does not otherwise offer.
    let choices = EXPECTABLE.into_iter().chain(expect.filter(|cell| !EXPECTABLE.contains(cell)));
    let options = choices.map(|cell| html! { <option prop:selected={expect == Some(cell)}>{cell.word()}</option> });
    html! {
        <td>
            <div class="expectation">
                <select aria-label=label disabled=store.is_read_only() on:change=pin>
                    <option value="" prop:selected=expect.is_none()>"not pinned"</option>
                    {options.collect::<Html>()}
                </select>
                {verdict}
            </div>
        </td>
    }
}
