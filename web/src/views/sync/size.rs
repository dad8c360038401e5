//! The meter of a resource's annotations, and the cures for too many bytes.

use driftlens_model::{ANNOTATION_LIMIT, ANNOTATION_WARNING, ApplyMethod, SyncResult};
use leptos::prelude::*;

use crate::components::{Paragraph, Pill, Tone, ViewLink};
use crate::logic::sync::size::{judge, usage};
use crate::logic::view_name::ViewName;
use crate::state::Store;
use crate::views::cure_card::CureCard;

const CAUSE: &str = "Client-side apply keeps a copy of the whole manifest in the `last-applied-configuration` \
    annotation. Server-side apply does not, and each of these turns it on:";
const OTHER_DIFF: &str = "Server-side apply also changes how the diff is made. Is it in sync then?";

/// The meter, and from the warning level on what to do about it.
#[component]
pub fn Size(sync: SyncResult) -> impl IntoView {
    let bytes = sync.annotation_bytes;
    let (severity, word) = judge(bytes);
    let failure = if sync.fits { None } else { sync.write.failure };
    let has_cures = !sync.size_cures.is_empty();
    let is_about_server_side = has_cures || sync.write.method == ApplyMethod::ServerSide;
    let cures =
        sync.size_cures.into_iter().map(|cure| view! { <CureCard cure button="Apply" apply=Store::apply_size_cure /> });
    view! {
        <div class="sync-size" class:pressing=has_cures role="group" aria-label="Annotation size">
            <div class=format!("sync-gauge {}", Tone::from(severity).class())>
                <h3>"Annotation size"</h3>
                <meter aria-label="Bytes of annotations" max=ANNOTATION_LIMIT high=ANNOTATION_WARNING value=bytes>

                </meter>
                <span>{usage(bytes)}</span>
                <Pill text=word tone=severity />
            </div>
            {failure.map(|text| view! { <Paragraph class="sync-error" text /> })}
            {has_cures.then(|| view! { <Paragraph text=CAUSE /> <ol class="cures">{cures.collect_view()}</ol> })}
            {is_about_server_side.then(|| view! { <ViewLink to=ViewName::Verdict label=OTHER_DIFF /> })}
        </div>
    }
}
