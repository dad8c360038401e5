//! What the Share dialog offers.

use std::sync::Arc;

use driftlens_model::export::Caveat as CommandCaveat;
use driftlens_model::link::{LONG_LINK, Link, LinkError};
use leptos::prelude::*;

use super::lesson_step::LessonStepButton;
use crate::components::{Caveat, CopyButton, Glyph, Icon, Paragraph, TextForm, TextToCopy};
use crate::glue;
use crate::logic::outgoing::{self, Outgoing};
use crate::logic::{route, wording};
use crate::state::{Screen, use_store};

/// The link, the other forms, and a field for a code that someone else has shared.
#[component]
pub fn ShareForm(outgoing: Signal<Arc<Outgoing>>) -> impl IntoView {
    let download = move |_| glue::download(&outgoing::file_name(&outgoing.get().scenario), &outgoing.get().file);
    let markdown = Signal::derive(move || outgoing.get().markdown.clone());
    view! {
        <LinkField outgoing />
        <ul class="ways">
            <StepLink />
            <Way title="Scenario file" about="Drop it on Driftlens, or guard it in CI with `driftlens check`.">
                <button class="button copy" on:click=download><Icon glyph=Glyph::Download /> "Download"</button>
            </Way>
            <Way
                title="Result as Markdown"
                about="For a pull request: the verdict, what a sync would do, what the rules erase, and the findings."
            >
                <CopyButton what="the result as Markdown" text=markdown />
            </Way>
            <Command outgoing />
            <Way title="Save as a lesson step" about="For a course of your own, with this as the solution.">
                <LessonStepButton />
            </Way>
        </ul>
        <OpenCode />
    }
}

/// A URL, or from the single file a code, since its own address means nothing to anyone else.
fn address(link: &Link) -> Result<String, LinkError> {
    if glue::is_single_file() { link.fragment() } else { link.url(&glue::address()) }
}

#[component]
fn LinkField(outgoing: Signal<Arc<Outgoing>>) -> impl IntoView {
    let view = use_store().view.get_untracked();
    let address = Memo::new(move |_| address(&outgoing::link(&outgoing.get().scenario, view)));
    let text = Signal::derive(move || address.get().unwrap_or_default());
    let warning = move || match address.get().map(|address| address.len()) {
        Err(error) => Some(error.to_string()),
        Ok(length) if length > LONG_LINK => {
            Some(format!("This has {length} characters, and chats often cut off at {LONG_LINK}. The file is safer."))
        }
        Ok(_) => None,
    };
    let label = if glue::is_single_file() { "Code" } else { "Link" };
    let about = if glue::is_single_file() {
        "The code holds the whole scenario. Any copy of Driftlens opens it, under Share."
    } else {
        "The link holds the whole scenario. Nothing is uploaded."
    };
    view! {
        <div class="field">
            <Show when=move || address.read().is_ok()>
                <p class="hint">{about}</p>
                <div class="field-row">
                    <TextToCopy label rows=1 text />
                    <CopyButton what=label.to_ascii_lowercase() class="primary" text />
                </div>
            </Show>
            {move || warning().map(|text| view! { <Caveat text alert=true /> })}
        </div>
    }
}

/// One form in which the work can leave. The children are its button.
#[component]
fn Way(
    title: &'static str,
    about: &'static str,
    #[prop(optional, into)] details: ViewFn,
    children: Children,
) -> impl IntoView {
    view! {
        <li>
            <div>
                <h3>{title}</h3>
                <div class="hint"><Paragraph text=about /> {details.run()}</div>
            </div>
            {children()}
        </li>
    }
}

#[component]
fn StepLink() -> impl IntoView {
    let Screen::Step(loaded, index) = use_store().screen.get_untracked() else { return None };
    let text = address(&loaded.link(loaded.course.steps.get(index))).ok()?;
    Some(view! {
        <Way title="This step" about="Leads to the task, without your answer.">
            <CopyButton what="the way to this step" text />
        </Way>
    })
}

#[component]
fn Command(outgoing: Signal<Arc<Outgoing>>) -> impl IntoView {
    let caveats = outgoing.get_untracked().command.as_ref()?.caveats.clone();
    let text = Signal::derive(move || outgoing.get().command.clone().map(|it| it.script).unwrap_or_default());
    Some(view! {
        <Way
            title="Argo CD command"
            about="Checks this with Argo CD’s own `argocd admin settings`. Needs no cluster."
            details=move || view! { <CommandCaveats caveats=caveats.clone() /> }
        >
            <CopyButton what="the command" text />
        </Way>
    })
}

#[component]
fn CommandCaveats(caveats: Vec<CommandCaveat>) -> impl IntoView {
    let rule_count: usize = caveats.iter().map(|caveat| caveat.rules.len()).sum();
    let item = |caveat: CommandCaveat| {
        view! { <li><b>{format!("About {}: ", wording::rules(&caveat.rules))}</b> {caveat.reason}</li> }
    };
    view! {
        <details hidden=rule_count == 0>
            <summary>{format!("How it differs, for {}", wording::count(rule_count, "rule"))}</summary>
            <ul>{caveats.into_iter().map(item).collect_view()}</ul>
        </details>
    }
}

#[component]
fn OpenCode() -> impl IntoView {
    let store = use_store();
    let error = RwSignal::new(None);
    let on_submit = move |text: String| match route::pasted_fragment(&text) {
        Ok(fragment) => store.open_fragment(fragment),
        Err(why) => error.set(Some(why.to_string())),
    };
    view! {
        <div class="field open-code">
            <h3>"Open a link, or a code from the offline file"</h3>
            <TextForm label="Code to open" placeholder="Paste the link or the code" button="Open" error on_submit />
        </div>
    }
}
