//! Opens files that were chosen or dropped.

use driftlens_model::worker::{Answer, Query};
use driftlens_model::{Input, MAX_INPUT_BYTES};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{DragEvent, File, FileList};

use super::{Notice, Store, courses, navigation};
use crate::glue;

/// Puts the files into an input as YAML documents. A lone scenario replaces the whole work, and a course is added.
pub fn open(store: Store, input: Input, list: Option<FileList>) {
    let files: Vec<File> =
        list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect();
    let name = match files.as_slice() {
        [] => return,
        [file] => file.name(),
        several => format!("{} files", several.len()),
    };
    spawn_local(async move {
        if let Err(why) = take_in(store, input, &files, format!("Opened {name}.")).await {
            store.notify(Notice::Failed(format!("Cannot open {name}: {why}")));
        }
    });
}

async fn take_in(store: Store, input: Input, files: &[File], opened: String) -> Result<(), String> {
    if store.is_read_only() {
        return Err("this example is read-only.".to_owned());
    }
    let text = read(files).await.map_err(|why| why + ".")?;
    match store.ask(store.scenario(), Query::ReadScenario(text.clone())).await {
        Some(Answer::Scenario(Some(scenario))) => navigation::open_as_own(store, opened, *scenario),
        Some(Answer::Course(_)) => courses::open(store, text).await?,
        Some(Answer::Refused(why)) => return Err(why),
        _ if !store.screen.read_untracked().has_work() => return Err("it is not a course or a scenario.".to_owned()),
        _ if !store.can_edit(input) => return Err("this text is part of the task, and stays as it is.".to_owned()),
        _ => store.replace(opened, |work| work.replace(input, text)),
    }
    Ok(())
}

/// Whether files are being dragged, and not text.
pub fn carries_files(event: &DragEvent) -> bool {
    event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
}

/// Opens the files of a drop.
pub fn open_dropped(store: Store, input: Input, event: &DragEvent) {
    if carries_files(event) {
        event.prevent_default();
        event.stop_propagation();
        open(store, input, event.data_transfer().and_then(|data| data.files()));
    }
}

/// Takes a file that is dropped beside the editors for a manifest. The browser would leave the page to show it.
pub fn catch_stray_drops(store: Store) {
    window_event_listener(ev::dragover, |event| {
        if carries_files(&event) {
            event.prevent_default();
        }
    });
    window_event_listener(ev::drop, move |event| open_dropped(store, Input::Live, &event));
}

async fn read(files: &[File]) -> Result<String, String> {
    if files.iter().map(|file| file.size()).sum::<f64>() > MAX_INPUT_BYTES as f64 {
        return Err(format!("the limit is {} MiB", MAX_INPUT_BYTES >> 20));
    }
    let mut text = String::new();
    for file in files {
        if !text.is_empty() {
            text.push_str(if text.ends_with('\n') { "---\n" } else { "\n---\n" });
        }
        text += &glue::read_text(file).await.map_err(|error| glue::describe(&error))?.as_string().unwrap_or_default();
    }
    Ok(text)
}
