//! The three methods, each with and without RespectIgnoreDifferences.

use driftlens_model::{Action, ApplyMethod, Severity, SyncResult, SyncStatus, Write};
use leptos::prelude::*;

use crate::components::{Icon, Paragraph, Tone};
use crate::logic::sync::apply_options::{self, ApplyOptions};
use crate::logic::sync::resources;

/// A table of what each way to write does. Choosing a cell previews it.
#[component]
pub fn Methods(
    sync: Memo<Option<SyncResult>>,
    /// The options that Argo CD would use.
    own: Memo<Option<ApplyOptions>>,
    /// Those whose result is on show.
    shown: Memo<Option<ApplyOptions>>,
    preview: RwSignal<Option<ApplyOptions>>,
) -> impl IntoView {
    let cell = move |options: ApplyOptions| {
        let write = Memo::new(move |_| options.variant(sync.read().as_ref()?).cloned());
        view! {
            <td>
                <button
                    aria-pressed=move || (shown.get() == Some(options)).to_string()
                    disabled=move || write.read().is_none()
                    on:click=move |_| preview.set(Some(options))
                >
                    <span class="spoken">{format!("{}: ", options.name())}</span>
                    {move || write.get().map(|write| view! { <Outcome write /> })}
                    <Show when=move || own.get() == Some(options)><span class="sync-own">" in use"</span></Show>
                </button>
            </td>
        }
    };
    let row = move |method: ApplyMethod| {
        view! {
            <tr>
                <th scope="row">{method.name()}</th>
                {cell(ApplyOptions { method, respects_ignore_differences: false })}
                {cell(ApplyOptions { method, respects_ignore_differences: true })}
            </tr>
        }
    };
    // The reason for the cell on show stands above the table already.
    let why_unknown = Memo::new(move |_| {
        let sync = sync.read();
        let sync = sync.as_ref()?;
        let on_show = shown.get()?.variant(sync)?;
        let unknown = sync.variants.iter().find(|write| write.action == Action::Unknown)?;
        if unknown.failure == on_show.failure {
            return None;
        }
        Some(format!("Why {} is unknown: {}", unknown.method.name(), unknown.failure.as_ref()?))
    });
    view! {
        <table class="sync-methods" aria-label="What each method does">
            <thead>
                <tr>
                    <th scope="col">"Preview"</th>
                    <th scope="col">"By default"</th>
                    <th scope="col">"With Respect" <wbr /> "Ignore" <wbr /> "Differences"</th>
                </tr>
            </thead>
            <tbody>{ApplyMethod::ALL.into_iter().map(row).collect_view()}</tbody>
        </table>
        {move || why_unknown.get().map(|text| view! { <Paragraph class="hint" text /> })}
    }
}

#[component]
fn Outcome(write: Write) -> impl IntoView {
    let overwrites_ignored = write.changes.iter().any(|change| !change.hidden_by.is_empty());
    let tone = Tone::from(resources::severity(write.action).or(overwrites_ignored.then_some(Severity::Warning)));
    view! {
        <b class=tone.class()>{tone.glyph().map(|glyph| view! { <Icon glyph /> })} {apply_options::effect(&write)}</b>
        <span class="sync-next" class:unclean=write.next_status == Some(SyncStatus::OutOfSync)>
            {write.next_status.map(|status| format!(" next diff: {status}"))}
        </span>
    }
}
