//! The strip in which a view gives its answer, or says what to paste to get one.

use leptos::prelude::*;

use super::{Glyph, Icon, Paragraph, Prose, Tone};
use crate::logic::examples;
use crate::logic::view_name::ViewName;
use crate::state::use_store;

/// How many examples an invitation offers.
const OFFERED_EXAMPLES: usize = 3;

/// An icon, a title with sentences below it, and the children at the end.
#[component]
pub fn Headline(
    #[prop(into)] title: String,
    #[prop(optional)] sentences: Vec<String>,
    #[prop(optional, into)] tone: Tone,
    #[prop(optional)] class: &'static str,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <div class=format!("headline {class} {}", tone.class())>
            <span class="headline-icon"><Icon glyph=tone.glyph().unwrap_or(Glyph::Lens) /></span>
            <div role="status">
                <h2><Prose text=title /></h2>
                {sentences.into_iter().map(|text| view! { <Paragraph text /> }).collect_view()}
            </div>
            {children.map(|children| children())}
        </div>
    }
}

/// Says what to paste, and offers the view's examples. The children are a better first step.
#[component]
pub fn Invitation(
    of: ViewName,
    title: &'static str,
    sentence: &'static str,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let store = use_store();
    let offers_examples = !store.is_embed() && !store.is_in_lesson();
    let buttons = examples::of_view(of).take(OFFERED_EXAMPLES).map(move |example| {
        view! {
            <li>
                <button class="link" on:click=move |_| store.open_example(example)>
                    {example.scenario.title.as_str()}
                </button>
            </li>
        }
    });
    view! {
        <Headline class="inviting" title sentences=vec![sentence.to_owned()]>
            {children.map(|children| children())}
            <div class="offered-examples" hidden=!offers_examples>
                <p>"Or open an example:"</p>
                <ul aria-label="Examples of this view">{buttons.collect_view()}</ul>
            </div>
        </Headline>
    }
}
