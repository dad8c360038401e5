//! The button that repairs a finding.

use driftlens_model::Finding;

use super::{Icon, prose};
use crate::dom::prelude::*;
use crate::state::{Store, advice};

/// The button, if the finding has a fix and the text may be changed. A `brief` one only says "Fix".
pub fn fix_button(store: Store, finding: &Finding, brief: bool) -> Option<Html> {
    let edits = finding.fix.as_ref()?;
    let title = finding.fix_title.clone().filter(|_| edits.iter().all(|edit| store.can_edit(edit.place.input)))?;
    let (finding, label) = (finding.clone(), format!("Fix: {}", title.replace('`', "")));
    let button = html! {
        <button
            class="button small fix"
            aria-label=&label
            title=brief.then_some(label)
            on:click=move |_| advice::fix(store, &finding)
        >
            {Icon::Wand.view()}
            <span>{prose(if brief { "Fix" } else { &title })}</span>
        </button>
    };
    Some(button)
}
