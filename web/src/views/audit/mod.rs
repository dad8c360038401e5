//! The audit of a folder: the way to choose one, the progress and the report.

mod lists;
mod places;
mod table;

use std::sync::Arc;

use driftlens_model::audit::{AuditReport, Level};
use driftlens_model::worker::Stage;
use leptos::html;
use leptos::prelude::*;

use self::lists::OtherResults;
use self::table::RuleTable;
use super::upgrade::UpgradeButton;
use crate::components::{Glyph, Headline, Icon, Paragraph, Tone, VersionSelect};
use crate::glue;
use crate::logic::{audit, releases};
use crate::state::{AuditPhase, MOST_FILES, MOST_FOLDER_BYTES, use_store};

const ABOUT: &str =
    "Every ignore rule of every Application in one table, with those that are broken, too broad or dead first.";
const PRIVATE: &str = "The files are read in this browser and sent nowhere, even if it asks whether to “upload” them.";
const FIRST_ROWS: usize = 50;

/// The audit's screen.
#[component]
pub fn AuditScreen() -> impl IntoView {
    let store = use_store();
    let title = move || match store.audit.name.get().as_str() {
        "" => "Audit a repository".to_owned(),
        name => format!("Audit of {name}"),
    };
    let is_busy = Memo::new(move |_| {
        matches!(*store.audit.phase.read(), AuditPhase::Listing | AuditPhase::Reading { .. } | AuditPhase::Judging)
    });
    let result = move || {
        if is_busy.get() {
            return view! { <Working /> }.into_any();
        }
        match store.audit.phase.get() {
            AuditPhase::Done { report, .. } => view! { <Report report /> }.into_any(),
            AuditPhase::Failed(why) => view! {
                <div class="card">
                    <Headline title="This folder cannot be audited" sentences=vec![why] tone=Tone::Fail />
                </div>
                <DropZone />
            }
            .into_any(),
            _ => view! { <DropZone /> }.into_any(),
        }
    };
    view! {
        <div class="audit" aria-busy=move || is_busy.get().to_string()>
            <div class="intro"><h2>{title}</h2> <Actions /></div>
            {result}
        </div>
    }
}

/// They stay while the folder is judged for another release, so that the selector keeps the focus.
#[component]
fn Actions() -> impl IntoView {
    let store = use_store();
    let judged_for = Memo::new(move |before: Option<&Option<String>>| match store.audit.phase.get() {
        AuditPhase::Done { version, .. } => Some(releases::short_name(version)),
        AuditPhase::Judging => before.cloned().flatten(),
        _ => None,
    });
    let version = Signal::derive(move || judged_for.get().unwrap_or_default());
    view! {
        <Show when=move || judged_for.read().is_some()>
            <div class="button-row">
                <VersionSelect label="Argo CD" chosen=version on_choose=move |it| store.audit_for_version(it) />
                <UpgradeButton version class="button small" />
                <FolderButton label="Another folder" class="button small" />
            </div>
        </Show>
    }
}

#[component]
fn DropZone() -> impl IntoView {
    let limits = format!(
        "`.gitignore` and `driftlens.toml` count. Up to {},000 files, with {} MiB of manifests.",
        MOST_FILES / 1000,
        MOST_FOLDER_BYTES >> 20
    );
    view! {
        <div class="card drop-zone">
            <h3>"Drop your GitOps repository here"</h3>
            <p>{ABOUT}</p>
            <FolderButton label="Choose a folder" class="button primary" />
            <p class="hint">{PRIVATE}</p>
            <Paragraph class="hint" text=limits />
        </div>
    }
}

/// Has the user choose a folder, and audits it.
#[component]
pub fn FolderButton(label: &'static str, class: &'static str) -> impl IntoView {
    let store = use_store();
    let picker = NodeRef::<html::Input>::new();
    let choose = move |_| {
        if let Some(picker) = picker.get() {
            picker.set_webkitdirectory(true);
            picker.click();
        }
    };
    let open = move |_| {
        if let Some(picker) = picker.get()
            && let Some(files) = picker.files()
        {
            let folder = glue::picked_folder(&files);
            // Otherwise choosing the same folder again would not count as a change.
            picker.set_value("");
            store.audit_folder(folder);
        }
    };
    view! {
        <button class=class on:click=choose><Icon glyph=Glyph::Open /> {label}</button>
        <input type="file" hidden node_ref=picker on:change=open />
    }
}

#[component]
fn Working() -> impl IntoView {
    let store = use_store();
    let progress = Memo::new(move |_| match (store.audit.phase.get(), store.stage.get()) {
        (AuditPhase::Listing, _) => ("Listing the files…".to_owned(), None),
        (AuditPhase::Reading { done, total }, _) => (format!("Read {done} of {total} files…"), Some((done, total))),
        (_, Some(Stage::Documents { done, total })) => {
            (format!("Judged {done} of {total} documents…"), Some((done, total)))
        }
        _ => ("Looking for Applications…".to_owned(), None),
    });
    let share = move || progress.read().1.map(|(done, total)| done as f64 / total.max(1) as f64);
    view! {
        <div class="card drop-zone">
            <label class="progress">{move || progress.get().0} <progress value=share></progress></label>
            <button class="button small" on:click=move |_| _ = store.forget_folder()>"Cancel"</button>
        </div>
    }
}

#[component]
fn Report(report: Arc<AuditReport>) -> impl IntoView {
    let store = use_store();
    let tone = if report.fails() {
        Tone::Fail
    } else if report.is_empty() || report.count(Level::Warn) > 0 {
        Tone::Warning
    } else {
        Tone::Pass
    };
    let (rows, scrolled) = store.audit.left_at.get_value().unwrap_or((FIRST_ROWS, 0.0));
    let limit = RwSignal::new(rows);
    request_animation_frame(move || window().scroll_to_with_x_and_y(0.0, scrolled));
    let on_open = Callback::new(move |(file, line): (String, u32)| {
        store.audit.left_at.set_value(Some((limit.get_untracked(), window().scroll_y().unwrap_or_default())));
        store.open_audited(file, line);
    });
    let title = audit::outcome(&report);
    let sentences = audit::counts(&report);
    view! {
        <div class="card"><Headline title sentences tone /></div>
        <RuleTable report=report.clone() limit on_open />
        <OtherResults report on_open />
    }
}
