//! What the Share dialog offers.

use std::sync::Arc;

use driftlens_model::export::{ArgocdCommand, argocd_command, result_as_markdown};
use driftlens_model::link::{LONG_LINK, Link, LinkError};
use leptos::task::spawn_local;

use crate::components::{Icon, TextForm, copy_button, prose, text_form, text_to_copy, warning};
use crate::dom::prelude::*;
use crate::glue;
use crate::logic::outgoing::{self, Outgoing};
use crate::logic::{route, wording};
use crate::state::Store;
use crate::state::navigation::{self, Screen};

/// The link, the other forms, and a field for a code that someone else has shared.
pub fn form(outgoing: Signal<Arc<Outgoing>>) -> Html {
    let store = Store::get();
    let offers = move || {
        let outgoing = outgoing.get();
        let address = address(&outgoing::link(&outgoing.scenario, &store.view.read_untracked()));
        html! {
            {link(address.clone())}
            <ul class="ways">
                {step(store)}
                {file(outgoing.clone())}
                {markdown(outgoing.clone(), address.ok())}
                {argocd_command(&outgoing.scenario, &outgoing.report).map(command)}
            </ul>
        }
    };
    html! { {offers} {open_code()} }
}

/// A URL, or from the single file a code, since its own address means nothing to anyone else.
fn address(link: &Link) -> Result<String, LinkError> {
    if glue::is_single_file() { link.fragment() } else { link.url(&glue::address()) }
}

fn link(address: Result<String, LinkError>) -> Html {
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
    html! {
        <div class="field">
            <p class="hint">{about}</p>
            <div class="field-row">{field} {copy_button(&name.to_ascii_lowercase(), "primary", move || address.clone())}</div>
            {too_long}
        </div>
    }
}

fn way(title: &'static str, about: Html, action: Html) -> Html {
    html! { <li><div><h3>{title}</h3> <div class="hint">{about}</div></div> {action}</li> }
}

fn sentence(text: &str) -> Html {
    html! { <p>{prose(text)}</p> }
}

fn step(store: Store) -> Option<Html> {
    let Screen::Step(loaded, index) = store.screen.get_untracked() else { return None };
    let address = address(&loaded.link(loaded.course.steps.get(index))).ok()?;
    let button = copy_button("the way to this step", "", move || address.clone());
    Some(way("This step", sentence("Leads to the task, without your answer."), button))
}

fn file(outgoing: Arc<Outgoing>) -> Html {
    let download = move |_| glue::download(&outgoing::file_name(&outgoing.scenario), &outgoing.file);
    let button = html! { <button class="button copy" on:click=download>{Icon::Download.view()} "Download"</button> };
    way("Scenario file", sentence("Drop it on Driftlens, or guard it in CI with `driftlens check`."), button)
}

fn markdown(outgoing: Arc<Outgoing>, address: Option<String>) -> Html {
    let url = address.filter(|address| address.len() <= LONG_LINK && !glue::is_single_file());
    let about = match url {
        Some(_) => "For a pull request: the rules, what they erase, the table, the findings and the link.",
        None => "For a pull request: the rules, what they erase, the table and the findings.",
    };
    let text = move || result_as_markdown(&outgoing.scenario, &outgoing.report, url.as_deref());
    way("Result as Markdown", sentence(about), copy_button("the result as Markdown", "", text))
}

fn command(ArgocdCommand { script, caveats }: ArgocdCommand) -> Html {
    let rules: Vec<_> = caveats.iter().flat_map(|caveat| caveat.rules.clone()).collect();
    let summary = format!("How it differs, for {}", wording::count(rules.len(), "rule"));
    let caveats = caveats.iter().map(|caveat| {
        html! { <li><b>"About " {wording::rules(&caveat.rules)} ": "</b> {caveat.reason}</li> }
    });
    let about = html! {
        {sentence("Checks this with Argo CD’s own `argocd admin settings`. Needs no cluster.")}
        <details hidden=rules.is_empty()><summary>{summary}</summary> <ul>{caveats.collect::<Html>()}</ul></details>
    };
    way("Argo CD command", about, copy_button("the command", "", move || script.clone()))
}

fn open_code() -> Html {
    let (store, error) = (Store::get(), RwSignal::new(None));
    let on_submit = Box::new(move |text: String| match route::pasted_fragment(&text) {
        Ok(fragment) => spawn_local(navigation::go(store, fragment)),
        Err(why) => error.set(Some(why)),
    });
    html! {
        <div class="field open-code">
            <h3>"Open a link, or a code from the offline file"</h3>
            {text_form(TextForm { label: "Code to open", placeholder: "Paste the link or the code", button: "Open", error, on_submit })}
        </div>
    }
}
