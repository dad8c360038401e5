//! The resources with their statuses, a page at a time.

use driftlens_model::{Resource, Standing};
use leptos::prelude::*;

use super::Focused;
use crate::components::{Icon, status_badge};
use crate::logic::verdict::{self, Focus};
use crate::state::Store;

/// How many resources a page has.
const PAGE: usize = 10;

/// The list, the most urgent first. A long one gets a search field.
pub fn resources(store: Store, focus: Focused) -> AnyView {
    let (search, wanted_page) = (RwSignal::new(String::new()), RwSignal::new(0_usize));
    let listed = Memo::new(move |_| verdict::listed(&store.shown(), &search.read()));
    let last_page = move || listed.read().len().saturating_sub(1) / PAGE;
    let page = move || wanted_page.get().min(last_page());
    let is_short = move || store.shown().resources.len() <= PAGE && search.read().is_empty();
    let items = move || {
        let (report, listed) = (store.shown(), listed.read());
        let item = |index: &usize| Some(item(store, focus, *index, report.resources.get(*index)?));
        listed.iter().skip(page() * PAGE).take(PAGE).filter_map(item).collect::<Vec<_>>()
    };
    let range = move || match listed.read().len() {
        0 => "None matches".to_owned(),
        all => format!("{}–{} of {all}", page() * PAGE + 1, all.min((page() + 1) * PAGE)),
    };
    // The pages form a ring, so that neither button is ever disabled under the keyboard's focus.
    let turn = move |label: &'static str, icon: Icon, forward: bool| {
        let turn = move |_| wanted_page.set((page() + if forward { 1 } else { last_page() }) % (last_page() + 1));
        view! { <button class="button small square" aria-label=label on:click=turn>{icon.view()}</button> }.into_any()
    };
    let on_search = move |event| {
        search.set(event_target_value(&event));
        wanted_page.set(0);
    };
    view! {
        <section class="card resource-list" aria-label="Resources">
            <div class="card-head">
                <h2>"Resources"</h2>
                <input type="text" aria-label="Find a resource" placeholder="Find" hidden=is_short on:input=on_search />
            </div>
            <ul>{items}</ul>
            <div class="resource-pages" hidden=is_short>
                <p role="status">{range}</p>
                {turn("Previous page", Icon::Back, false)}
                {turn("Next page", Icon::Next, true)}
            </div>
        </section>
    }
    .into_any()
}

fn item(store: Store, focus: Focused, index: usize, resource: &Resource) -> AnyView {
    let current = move || focus.read().as_ref().is_some_and(|focus| focus.index == index).then_some("true");
    let differences = verdict::differences(resource);
    let hidden = differences.iter().filter(|difference| !difference.hidden_by.is_empty()).count();
    let remark = match hidden {
        0 => None,
        _ if differences.iter().any(verdict::is_hidden_drift) => Some(("pill fail", "critical change hidden".into())),
        _ => Some(("pill", format!("{hidden} hidden"))),
    };
    view! {
        <li>
            <button aria-current=current on:click=move |_| focus.set(Focus::on(&store.shown(), index))>
                <span class="resource-name">{resource.to_string()}</span>
                <span class="resource-badges">
                    {badges(resource)}
                    {remark.map(|(class, text)| view! { <span class=class>{text}</span> })}
                </span>
            </button>
        </li>
    }
    .into_any()
}

/// A resource's status, and its standing unless that is the usual one.
pub fn badges(resource: &Resource) -> Option<AnyView> {
    let comparison = resource.comparison.as_ref()?;
    let standing = Some(comparison.standing).filter(|standing| *standing != Standing::Compared);
    let standing = standing.map(|standing| view! { <span class="pill">{standing.word()}</span> });
    Some(view! { {comparison.status.map(status_badge)} {standing} }.into_any())
}
