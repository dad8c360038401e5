//! What the Share dialog offers.

use std::sync::Arc;

use driftlens_model::export::{ArgocdCommand, argocd_command, result_as_markdown};
use driftlens_model::link::{LONG_LINK, Link, LinkError};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::components::{Icon, TextForm, copy_button, prose, text_to_copy, warning};
use crate::glue;
use crate::logic::outgoing::{self, Outgoing};
use crate::logic::{route, wording};
use crate::state::Store;
use crate::state::navigation::{self, Screen};

/// The link, the other forms, and a field for a code that someone else has shared.
pub fn form(outgoing: Signal<Arc<Outgoing>>) -> AnyView {
    let store = Store::get();
    let offers = move || {
        let outgoing = outgoing.get();
        let address = address(&outgoing::link(&outgoing.scenario, &store.view.read_untracked()));
        view! {
            {link(address.clone())}
            <ul class="ways">
                {step(store)}
                {file(outgoing.clone())}
                {markdown(outgoing.clone(), address.ok())}
                {argocd_command(&outgoing.scenario, &outgoing.report).map(command)}
            </ul>
        }
    };
    view! { {offers} <OpenCode /> }.into_any()
}

/// A URL, or from the single file a code, since its own address means nothing to anyone else.
fn address(link: &Link) -> Result<String, LinkError> {
    if glue::is_single_file() { link.fragment() } else { link.url(&glue::address()) }
}

fn link(address: Result<String, LinkError>) -> AnyView {
    let address = match address {
        Ok(address) => address,
        Err(error) => return warning(&error.to_string()),
    };
    let (name, about) = match glue::is_single_file() {
        true => ("Code", "The code holds the whole scenario. Any copy of Driftlens opens it, under Share."),
        false => ("Link", "The link holds the whole scenario. Nothing is uploaded."),
    };
    let too_long = (address.len() > LONG_LINK).then(|| {
        let length = address.len();
        warning(&format!("This has {length} characters, and chats often cut off at {LONG_LINK}. The file is safer."))
    });
    let field = text_to_copy(name, 1, address.clone());
    view! {
        <div class="field">
            <p class="hint">{about}</p>
            <div class="field-row">{field} {copy_button(&name.to_lowercase(), "primary", move || address.clone())}</div>
            {too_long}
        </div>
    }
    .into_any()
}

fn way(title: &'static str, about: AnyView, action: AnyView) -> AnyView {
    view! { <li><div><h3>{title}</h3> <div class="hint">{about}</div></div> {action}</li> }.into_any()
}

fn sentence(text: &str) -> AnyView {
    view! { <p>{prose(text)}</p> }.into_any()
}

fn step(store: Store) -> Option<AnyView> {
    let Screen::Step(loaded, index) = store.screen.get_untracked() else { return None };
    let address = address(&loaded.link(loaded.course.steps.get(index))).ok()?;
    let button = copy_button("the way to this step", "", move || address.clone());
    Some(way("This step", sentence("Leads to the task, without your answer."), button))
}

fn file(outgoing: Arc<Outgoing>) -> AnyView {
    let download = move |_| glue::download(&outgoing::file_name(&outgoing.scenario), &outgoing.file);
    let button = view! { <button class="button copy" on:click=download>{Icon::Download.view()} "Download"</button> };
    way("Scenario file", sentence("Drop it on Driftlens, or guard it in CI with `driftlens check`."), button.into_any())
}

fn markdown(outgoing: Arc<Outgoing>, address: Option<String>) -> AnyView {
    let url = address.filter(|address| address.len() <= LONG_LINK && !glue::is_single_file());
    let about = match url {
        Some(_) => "For a pull request: the rules, what they erase, the table, the findings and the link.",
        None => "For a pull request: the rules, what they erase, the table and the findings.",
    };
    let text = move || result_as_markdown(&outgoing.scenario, &outgoing.report, url.as_deref());
    way("Result as Markdown", sentence(about), copy_button("the result as Markdown", "", text))
}

fn command(ArgocdCommand { script, caveats }: ArgocdCommand) -> AnyView {
    let mut rules: Vec<_> = caveats.iter().flat_map(|caveat| caveat.rules.clone()).collect();
    rules.sort_unstable();
    let summary = format!("It cannot show {} as written", wording::rules(&rules));
    let caveats = caveats.iter().map(|caveat| {
        view! { <li><b>"About " {wording::rules(&caveat.rules)} ": "</b> {caveat.reason}</li> }
    });
    let about = view! {
        {sentence("Checks this with Argo CD’s own `argocd admin settings`. Needs no cluster.")}
        <details hidden=rules.is_empty()><summary>{summary}</summary> <ul>{caveats.collect_view()}</ul></details>
    };
    way("Argo CD command", about.into_any(), copy_button("the command", "", move || script.clone()))
}

#[component]
fn OpenCode() -> impl IntoView {
    let (store, error) = (Store::get(), RwSignal::new(None));
    let on_submit = Callback::new(move |text: String| match route::pasted_fragment(&text) {
        Ok(fragment) => spawn_local(navigation::go(store, fragment)),
        Err(why) => error.set(Some(why)),
    });
    view! {
        <div class="field open-code">
            <h3>"Did someone send you a code?"</h3>
            <TextForm label="Code to open" placeholder="Paste the code or the link" button="Open" error on_submit />
        </div>
    }
}
