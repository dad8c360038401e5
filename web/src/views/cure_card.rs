//! One way to make a difference or a refused sync go.

use driftlens_model::Cure;
use leptos::prelude::*;

use crate::components::{CopyButton, Paragraph, Prose, StatusBadge};
use crate::state::{Store, use_store};

/// The cure, with what else it would hide or change.
#[component]
pub fn CureCard(
    cure: Cure,
    /// What the button that makes its edits says.
    button: &'static str,
    apply: fn(Store, &Cure),
    /// Whether its snippet has a Secret's values, which are masked at present.
    #[prop(optional)]
    is_masked: bool,
) -> impl IntoView {
    let store = use_store();
    let can_apply = !cure.edits.is_empty() && cure.edits.iter().all(|edit| store.can_edit(edit.place.input));
    let Cure { title, snippet, side_effects, status, .. } = cure.clone();
    let shown = if is_masked { "(masked)".to_owned() } else { snippet.trim_end().to_owned() };
    let what = format!("the YAML to {}", title.replace('`', "").to_lowercase());
    view! {
        <li class="cure">
            <h4><Prose text=title /></h4>
            <pre>{shown}</pre>
            <Paragraph text=side_effects />
            <div class="cure-actions">
                <button class="button small fix" hidden=!can_apply on:click=move |_| apply(store, &cure)>
                    {button}
                </button>
                {(!is_masked).then(|| view! { <CopyButton what class="small" text=snippet /> })}
                <span class="cure-result">"Then " <StatusBadge status /></span>
            </div>
        </li>
    }
}
