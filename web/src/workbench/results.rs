//! The pane with a view's results, the findings and the blind spots, each under a tab.

use std::sync::Arc;

use driftlens_model::Severity;
use driftlens_model::embed::Panel;
use leptos::ev::KeyboardEvent;
use leptos::html;
use leptos::prelude::*;

use super::Pane;
use super::blind_spots::BlindSpotList;
use super::findings::FindingList;
use crate::components::{Switch, Tone};
use crate::logic::embed_view;
use crate::state::{Store, use_store};

const PANEL_ID: &str = "results-panel";
const MASKED: &str = "Secret values are masked.";

/// One tab of the [`Results`]. Its children are drawn only while it is open.
#[slot]
pub struct Tab {
    label: &'static str,
    /// The number beside its label.
    #[prop(optional, into)]
    count: Option<Signal<(usize, Tone)>>,
    /// Whether there is nothing to show under it, so that it is left out.
    #[prop(optional, into)]
    hidden: Signal<bool>,
    children: ChildrenFn,
}

/// A view's answer, and below it its own tabs and those that every view has.
#[component]
pub fn Results(
    tab: Vec<Tab>,
    /// The answer in a line, which stays in sight under every tab.
    #[prop(optional, into)]
    answer: ViewFn,
    /// The label of the tab that is open until the user chooses one, if it is not the first.
    #[prop(optional, into)]
    suggested: Signal<Option<&'static str>>,
) -> impl IntoView {
    let store = use_store();
    let mut tabs = tab;
    let has_findings_tab = !store.is_embed() || store.is_compact();
    if has_findings_tab {
        tabs.push(findings_tab(store));
    }
    if !store.is_embed() {
        tabs.push(blind_spots_tab(store));
    }
    let options = store.embed_options();
    let view = store.view.get_untracked();
    // An embed whose panels are chosen has the height for both.
    let has_findings_card =
        move || !has_findings_tab && store.shows(Panel::Findings) && !store.latest().findings.is_empty();
    view! {
        <div class="results">
            {embed_view::shows_answer(&options, view).then(|| answer.run())}
            {embed_view::shows_details(&options, view).then(|| view! { <TabbedPane tabs suggested /> })}
            <Show when=has_findings_card>
                <div class="card">
                    <div class="card-head"><h2>"Findings"</h2></div>
                    <FindingList />
                </div>
            </Show>
        </div>
    }
}

fn findings_tab(store: Store) -> Tab {
    let count = Memo::new(move |_| {
        let findings = &store.latest().findings;
        // The most serious comes first.
        (findings.len(), Tone::from(findings.first().map(|finding| finding.severity)))
    });
    let children = Arc::new(|| view! { <FindingList /> }.into_any());
    Tab { label: "Findings", count: Some(count.into()), hidden: false.into(), children }
}

fn blind_spots_tab(store: Store) -> Tab {
    let count = Memo::new(move |_| {
        let spots = &store.shown().blind_spots;
        (spots.len(), Tone::from(spots.iter().any(|spot| spot.critical).then_some(Severity::Warning)))
    });
    let children = Arc::new(|| view! { <BlindSpotList /> }.into_any());
    Tab { label: "Blind spots", count: Some(count.into()), hidden: false.into(), children }
}

#[component]
fn TabbedPane(tabs: Vec<Tab>, suggested: Signal<Option<&'static str>>) -> impl IntoView {
    let store = use_store();
    let tabs = StoredValue::new(tabs);
    let labels = Memo::new(move |_| {
        tabs.read_value().iter().filter(|tab| !tab.hidden.get()).map(|tab| tab.label).collect::<Vec<_>>()
    });
    let chosen = RwSignal::new(None);
    let open = Memo::new(move |_| {
        let labels = labels.read();
        let wanted = [chosen.get(), suggested.get()].into_iter().flatten().find(|label| labels.contains(label));
        wanted.or(labels.first().copied()).unwrap_or_default()
    });
    let count_of = move |label: &str| tabs.read_value().iter().find(|tab| tab.label == label)?.count;
    let content_of = move |label: &str| Some(tabs.read_value().iter().find(|tab| tab.label == label)?.children.clone());
    let is_tabbed = Memo::new(move |_| !store.is_embed() || labels.read().len() > 1);
    let heading = move || {
        if is_tabbed.get() {
            view! {
                <h2 class="spoken">"Results"</h2>
                <div class="result-tabs" role="tablist" aria-label="Results">
                    <For each=move || labels.get() key=|label| *label let:label>
                        <TabButton label count=count_of(label) labels open chosen />
                    </For>
                </div>
            }
            .into_any()
        } else {
            view! { <h2>{move || open.get()}</h2> }.into_any()
        }
    };
    view! {
        <Pane name="results" title="Results" heading=Some(heading.into_any())>
            <SecretsSwitch />
            <For each=move || [open.get()] key=|label| *label let:label>
                <div
                    class="tab-panel"
                    id=PANEL_ID
                    role=move || if is_tabbed.get() { "tabpanel" } else { "group" }
                    aria-label=label
                    tabindex="0"
                >
                    {content_of(label).map(|content| content())}
                </div>
            </For>
        </Pane>
    }
}

#[component]
fn TabButton(
    label: &'static str,
    count: Option<Signal<(usize, Tone)>>,
    labels: Memo<Vec<&'static str>>,
    open: Memo<&'static str>,
    chosen: RwSignal<Option<&'static str>>,
) -> impl IntoView {
    let is_open = move || open.get() == label;
    let button = NodeRef::<html::Button>::new();
    Effect::new(move || {
        if chosen.get() == Some(label)
            && let Some(button) = button.get_untracked()
        {
            let _ = button.focus();
        }
    });
    let on_key = move |event: KeyboardEvent| {
        if let Some(next) = tab_after_key(&event.key(), &labels.get(), label) {
            event.prevent_default();
            chosen.set(Some(next));
        }
    };
    let store = use_store();
    // Before the engine's first answer, a zero would say that all is well.
    let is_unknown = move || store.latest().argocd_version.is_empty();
    let count = count.map(|count| {
        let class = move || format!("pill {}", count.get().1.class());
        view! { " " <span class=class hidden=is_unknown>{move || count.get().0}</span> }
    });
    view! {
        <button
            role="tab"
            aria-selected=move || is_open().to_string()
            aria-controls=PANEL_ID
            tabindex=move || if is_open() { "0" } else { "-1" }
            node_ref=button
            on:click=move |_| chosen.set(Some(label))
            on:keydown=on_key
        >
            {label}
            {count}
        </button>
    }
}

fn tab_after_key(key: &str, labels: &[&'static str], current: &str) -> Option<&'static str> {
    let at = labels.iter().position(|label| *label == current)?;
    let next = match key {
        "ArrowRight" => at + 1,
        "ArrowLeft" => at + labels.len() - 1,
        "Home" => 0,
        "End" => labels.len() - 1,
        _ => return None,
    };
    Some(labels[next % labels.len()])
}

/// Says that the values of Secrets are masked, while there is a Secret.
#[component]
fn SecretsSwitch() -> impl IntoView {
    let store = use_store();
    let has_secret = move || store.shown().resources.iter().any(|resource| resource.kind == "Secret");
    let is_on = Signal::derive(move || !store.parts.read().mask_secrets);
    view! {
        <Show when=has_secret>
            <div class="toolbar secrets-switch">
                <p class="hint">
                    {move || if is_on.get() { "Secret values are on show." } else { MASKED }}
                </p>
                <Switch label="Show Secret values" is_on on_flip=move |show| store.show_secrets(show) />
            </div>
        </Show>
    }
}
