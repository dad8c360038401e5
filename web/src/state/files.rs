//! Opens files that were chosen or dropped.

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

/// Whether files are being dragged, and not text.
pub fn carries_files(event: &DragEvent) -> bool {
    event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
}

impl Store {
    /// Puts the files into an input as YAML documents. A lone scenario is opened, and a course is added.
    pub fn open_files(self, input: Input, list: Option<FileList>) {
        let Some(list) = list else { return };
        let files: Vec<File> = (0..list.length()).filter_map(|index| list.get(index)).collect();
        let name = match files.as_slice() {
            [] => return,
            [file] => file.name(),
            several => format!("{} files", several.len()),
        };
        spawn_local(async move {
            let failure = match read_as_documents(&files).await {
                Ok(text) => self.take_in(input, text, &name).await.err().map(|error| (name, error)),
                Err((culprit, error)) => Some((culprit.unwrap_or(name), error)),
            };
            if let Some((name, error)) = failure {
                self.notify(Notice::Failed(format!("Cannot open {name}: {error}")));
            }
        });
    }

    /// Opens the files of a drop.
    pub fn open_dropped(self, input: Input, event: &DragEvent) {
        if carries_files(event) {
            event.prevent_default();
            event.stop_propagation();
            self.open_files(input, event.data_transfer().and_then(|data| data.files()));
        }
    }

    /// Takes a file that is dropped beside the editors for a manifest. The browser would leave the page to show it.
    pub(super) fn catch_stray_drops(self) {
        window_event_listener(ev::dragover, |event| {
            if carries_files(&event) {
                event.prevent_default();
            }
        });
        window_event_listener(ev::drop, move |event| self.open_dropped(Input::Live, &event));
    }

    async fn take_in(self, input: Input, text: String, name: &str) -> Result<(), FileError> {
        if self.is_read_only() {
            return Err(FileError::ReadOnly);
        }
        let message = format!("Opened {name}.");
        let answer = self.ask(self.scenario(), Query::ReadScenario(text.clone())).await;
        // The file is meant for the scenario that the user has asked for, which may still be on its way.
        self.arrived().await;
        match answer {
            Some(Answer::Scenario(Some(scenario))) => self.open_scenario(*scenario, self.view.get_untracked(), message),
            Some(Answer::Course(_)) => self.open_course_text(text).await?,
            Some(Answer::Refused(why)) => return Err(EngineError::Refused(why).into()),
            _ if !self.screen.read_untracked().has_work() => return Err(FileError::NoEditor),
            _ if !self.can_edit(input) => return Err(FileError::PartOfTask),
            _ => self.replace(message, |work| work.replace(input, text)),
        }
        Ok(())
    }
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
