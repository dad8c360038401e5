//! Ways to make a difference or a refused sync go.

use driftlens_model::{Cure, CureKind, Input, SyncStatus};
use leptos::prelude::*;

use crate::components::{Caveat, CopyButton, Glyph, Icon, Paragraph, Pill, Prose, StatusBadge, Tone};
use crate::logic::wording;
use crate::state::{Store, use_store};

/// The first cure as the one to take, and the others folded away.
#[component]
pub fn RankedCures(cures: Vec<Cure>) -> impl IntoView {
    let card = |cure: Cure, is_recommended| {
        view! { <CureCard button=button_label(&cure) cure apply=Store::apply_cure is_recommended /> }
    };
    let mut cures = cures.into_iter();
    let first = cures.next()?;
    let others = (cures.len() != 0).then(|| {
        let label = wording::count(cures.len(), "other cure");
        view! {
            <details class="other-cures">
                <summary><Icon glyph=Glyph::Chevron /> {label}</summary>
                <ol class="cures" aria-label="Other cures">{cures.map(|cure| card(cure, false)).collect_view()}</ol>
            </details>
        }
    });
    Some(view! { <ol class="cures" aria-label="Recommended cure">{card(first, true)}</ol> {others} })
}

/// What the button that makes a cure's edits says.
pub fn button_label(cure: &Cure) -> &'static str {
    if cure.edits.iter().any(|edit| edit.place.input != Input::Rules) {
        "Change desired"
    } else if matches!(cure.kind, CureKind::IgnoreField | CureKind::TrustManager) {
        "Add the rule"
    } else {
        "Apply"
    }
}

/// The cure, with its reason and what else it would hide or change.
#[component]
pub fn CureCard(
    cure: Cure,
    /// What the button that makes its edits says.
    button: &'static str,
    apply: fn(Store, &Cure),
    #[prop(optional)] is_recommended: bool,
    /// For a cure of an upgrade, when to make it.
    #[prop(optional)]
    timing: Option<&'static str>,
) -> impl IntoView {
    let store = use_store();
    let can_apply = !cure.edits.is_empty() && cure.edits.iter().all(|edit| store.can_edit(edit.place.input));
    let Cure { title, summary, snippet, side_effects, status, verified, warning, .. } = cure.clone();
    let what = format!("the text to {}", title.replace('`', "").to_lowercase());
    let has_snippet = !snippet.is_empty();
    let has_text_to_copy = wording::is_worth_copying(&snippet);
    let result = match timing {
        Some(timing) => view! { <UpgradeResult timing verified /> }.into_any(),
        None => view! { <CureResult status verified /> }.into_any(),
    };
    view! {
        <li class="cure" class:recommended=is_recommended>
            <h4>
                <span><Prose text=title /></span>
                {is_recommended.then(|| view! { " " <span class="pill recommended">"recommended"</span> })}
            </h4>
            {(!summary.is_empty()).then(|| view! { <Paragraph text=summary /> })}
            {has_snippet.then(|| view! { <pre>{snippet.trim_end().to_owned()}</pre> })}
            {warning.map(|text| view! { <Caveat text /> })}
            {(!side_effects.is_empty()).then(|| view! { <Paragraph class="hint" text=side_effects /> })}
            <div class="cure-actions">
                <button class="button small fix" hidden=!can_apply on:click=move |_| apply(store, &cure)>
                    {button}
                </button>
                {has_text_to_copy.then(|| view! { <CopyButton what class="small" text=snippet /> })}
                {result}
            </div>
        </li>
    }
}

/// The status that a cure was seen to lead to.
#[component]
pub fn CureResult(status: SyncStatus, verified: bool) -> impl IntoView {
    if verified {
        view! { <span class="cure-result">"After the next sync " <StatusBadge status /></span> }.into_any()
    } else {
        view! { <span class="cure-result"><NotVerified /></span> }.into_any()
    }
}

#[component]
fn UpgradeResult(timing: &'static str, verified: bool) -> impl IntoView {
    let (text, tone) = if verified { ("tried on both releases", Tone::Pass) } else { ("not verified", Tone::Plain) };
    view! { <span class="cure-result">{format!("Do it {timing} ")} <Pill text tone /></span> }
}

/// Says that the engine could not run a cure.
#[component]
pub fn NotVerified() -> impl IntoView {
    view! { <span title="It cannot be tried on what was pasted"><Pill text="not verified" /></span> }
}
