//! Opens files that were chosen or dropped.

use driftlens_model::intake::Paste;
use driftlens_model::worker::{Answer, Query};
use driftlens_model::{Input, MAX_INPUT_BYTES};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{Blob, DragEvent, File, FileList};

use super::error::{EngineError, FileError};
use super::{Notice, Store};
use crate::glue::{self, BrowserError};
use crate::logic::file_text;
use crate::logic::view_name::ViewName;

/// Whether files are being dragged, and not text.
pub fn carries_files(event: &DragEvent) -> bool {
    event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
}

impl Store {
    /// Puts the files into an input as YAML documents. A lone scenario is opened, and a course is added.
    pub fn open_files(self, input: Input, list: Option<FileList>) {
        let files = files_in(list);
        let name = match files.as_slice() {
            [] => return,
            [file] => file.name(),
            several => format!("{} files", several.len()),
        };
        spawn_local(async move {
            if self.open_exports(&files).await {
                return;
            }
            let failure = match read_as_documents(&files).await {
                Ok(text) => self.take_in(input, text, &name).await.err().map(|error| (name, error)),
                Err((culprit, error)) => Some((culprit.unwrap_or(name), error)),
            };
            if let Some((name, error)) = failure {
                self.notify(Notice::Failed(format!("Cannot open {name}: {error}")));
            }
        });
    }

    /// Puts the files into the box that takes anything. A lone scenario is opened, and a course is added.
    pub fn sort_files(self, list: Option<FileList>) {
        let files = files_in(list);
        spawn_local(async move {
            if self.open_exports(&files).await {
                return self.show_paste_box(false);
            }
            let mut refused = Vec::new();
            for file in &files {
                if let Err(error) = self.sort_file(file, files.len() == 1).await {
                    refused.push(format!("Cannot take {}: {error}", file.name()));
                }
            }
            if !refused.is_empty() {
                self.refuse_paste(refused.join(" "));
            }
        });
    }

    async fn sort_file(self, file: &File, is_alone: bool) -> Result<(), FileError> {
        let text = read_text(file).await?;
        let may_open = is_alone && self.intake.read_untracked().held.is_empty();
        if may_open && self.open_if_whole(&text, &file.name()).await? {
            self.show_paste_box(false);
            return Ok(());
        }
        self.try_adding_paste(Paste { name: file.name(), text })
    }

    /// Opens the files of a drop, or audits its folder.
    pub fn open_dropped(self, input: Input, event: &DragEvent) {
        if carries_files(event) {
            event.prevent_default();
            event.stop_propagation();
            if !self.audit_dropped(event) {
                self.open_files(input, event.data_transfer().and_then(|data| data.files()));
            }
        }
    }

    /// Takes files that are dropped beside the editors. The browser would leave the page to show them.
    pub(super) fn catch_stray_drops(self) {
        window_event_listener(ev::dragover, |event| {
            if carries_files(&event) {
                event.prevent_default();
            }
        });
        window_event_listener(ev::drop, move |event| {
            if !self.offers_paste_box() {
                self.open_dropped(Input::Live, &event);
            } else if carries_files(&event) {
                event.prevent_default();
                if !self.audit_dropped(&event) {
                    self.sort_files(event.data_transfer().and_then(|data| data.files()));
                }
            }
        });
    }

    async fn take_in(self, input: Input, text: String, name: &str) -> Result<(), FileError> {
        if self.is_read_only() {
            return Err(FileError::ReadOnly);
        }
        if self.open_if_whole(&text, name).await? {
            return Ok(());
        }
        if !self.screen.read_untracked().has_work() {
            return Err(FileError::NoEditor);
        }
        if !self.can_edit(input) {
            return Err(FileError::PartOfTask);
        }
        self.replace(format!("Opened {name}."), |work| work.replace(input, text));
        spawn_local(self.glance_at_paste(input));
        Ok(())
    }

    /// Opens a file's text if it is a whole scenario or course, and tells whether it was.
    async fn open_if_whole(self, text: &str, name: &str) -> Result<bool, FileError> {
        let answer = self.ask(self.scenario(), Query::ReadScenario(text.to_owned())).await;
        // The file is meant for the scenario that the user has asked for, which may still be on its way.
        self.arrived().await;
        match answer {
            Some(Answer::Scenario(Some(scenario))) => {
                let is_only_output = scenario.live.is_empty() && !scenario.output.is_empty();
                let view = if is_only_output { ViewName::Verdict } else { self.view.get_untracked() };
                self.open_scenario(*scenario, view, format!("Opened {name}."));
            }
            Some(Answer::Course(_)) => self.open_course_text(text.to_owned()).await?,
            Some(Answer::Refused(why)) => return Err(EngineError::Refused(why).into()),
            _ => return Ok(false),
        }
        Ok(true)
    }
}

fn files_in(list: Option<FileList>) -> Vec<File> {
    let Some(list) = list else { return Vec::new() };
    (0..list.length()).filter_map(|index| list.get(index)).collect()
}

/// The text of a file.
pub(super) async fn read_text(file: &Blob) -> Result<String, FileError> {
    if file.size() > MAX_INPUT_BYTES as f64 {
        return Err(FileError::TooLarge);
    }
    let text = glue::read_text(file).await.map_err(BrowserError::from)?.as_string().unwrap_or_default();
    file_text::check(&text)?;
    Ok(text)
}

/// The files as the documents of one text. An error comes with the name of the file, if it is about one.
async fn read_as_documents(files: &[File]) -> Result<String, (Option<String>, FileError)> {
    if files.iter().map(|file| file.size()).sum::<f64>() > MAX_INPUT_BYTES as f64 {
        return Err((None, FileError::TooLarge));
    }
    let mut text = String::new();
    for file in files {
        if !text.is_empty() {
            text.push_str(if text.ends_with('\n') { "---\n" } else { "\n---\n" });
        }
        text += &read_text(file).await.map_err(|error| (Some(file.name()), error))?;
    }
    Ok(text)
}
