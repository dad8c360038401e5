//! The meter of a resource's annotations, and the cures for too many bytes.

use driftlens_model::{ANNOTATION_LIMIT, ANNOTATION_WARNING, ApplyMethod, Cure, SyncResult};

use super::parts::{button, code_block, list, paragraph, pill};
use crate::components::copy_button;
use crate::dom::prelude::*;
use crate::logic::sync::size::{judge, usage};
use crate::state::{Store, syncing};

const CAUSE: &str = "Client-side apply keeps a copy of the whole manifest in the `last-applied-configuration` \
    annotation. Server-side apply does not, and each of these turns it on:";

/// The meter, and from the warning level on what to do about it.
pub fn size(store: Store, resource: usize, sync: &SyncResult) -> Html {
    let (bytes, has_cures) = (sync.annotation_bytes, !sync.size_cures.is_empty());
    let (severity, word) = judge(bytes);
    let cures = sync.size_cures.iter().enumerate().map(|(index, it)| cure(store, resource, index, it)).collect();
    let is_server_side = sync.write.method == ApplyMethod::ServerSide;
    let verdict = ((has_cures || is_server_side) && !store.is_embed()).then(|| {
        let show = move || store.view.set("verdict".to_owned());
        button("link", "Server-side apply also changes how the diff is made. Is it in sync then? →", Box::new(show))
    });
    html! {
        <div class="sync-size" role="group" aria-label="Annotation size">
            <div class=format!("sync-gauge {}", severity.map_or("", |severity| severity.word()))>
                <h3>"Annotation size"</h3>
                <meter
                    aria-label="Bytes of annotations"
                    max=ANNOTATION_LIMIT.to_string()
                    high=ANNOTATION_WARNING.to_string()
                    value=bytes.to_string()
                ></meter>
                <span>{usage(bytes)}</span>
                {pill(severity, word)}
            </div>
            {sync.write.failure.as_deref().filter(|_| !sync.fits).map(|error| paragraph("sync-error", error))}
            {has_cures.then(|| paragraph("", CAUSE))}
            {list("sync-cures", cures)}
            {verdict}
        </div>
    }
}

fn cure(store: Store, resource: usize, index: usize, cure: &Cure) -> Html {
    let (snippet, message) = (cure.snippet.clone(), format!("Applied: {}", cure.title));
    let can_apply = !cure.edits.is_empty() && cure.edits.iter().all(|edit| store.can_edit(edit.place.input));
    let offered = cure.clone();
    let apply = move || {
        syncing::apply(store, &message, &|report| {
            let cure = report.resources.get(resource)?.sync.as_ref()?.size_cures.get(index)?;
            (*cure == offered).then_some(&cure.edits)
        });
    };
    html! {
        <h4>{&cure.title}</h4>
        {code_block(cure.title.clone(), cure.snippet.clone())}
        {paragraph("hint", &format!("{} After the sync, this one is {}.", cure.side_effects, cure.status))}
        <div class="button-row">
            {can_apply.then(|| button("button small fix", "Apply", Box::new(apply)))}
            {copy_button(&format!("the YAML to {}", cure.title.to_ascii_lowercase()), "small", move || snippet.clone())}
        </div>
    }
}
