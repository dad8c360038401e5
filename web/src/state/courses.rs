//! Fills the library: with the built-in courses, the one inside an offline file, and those that the user adds.

use std::sync::Arc;

use driftlens_model::MAX_INPUT_BYTES;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::navigation::{self, Screen};
use super::{Notice, Store, learning, storage};
use crate::glue;
use crate::logic::library::{self, CourseFile, Library, Loaded, Origin};

const KEY: &str = "courses";

/// Reads every course and the progress, unless that is done.
pub(super) async fn read_all(store: Store) -> Result<(), String> {
    if *store.library.read_untracked() != Library::default() {
        return Ok(());
    }
    let mut library = Library::default();
    for text in library::built_in().into_iter().rev() {
        library.add(read(store, CourseFile { text, origin: Origin::BuiltIn }).await?);
    }
    let stored = storage::load(store, KEY).await.and_then(|json| serde_json::from_str::<Vec<CourseFile>>(&json).ok());
    // The offline file's own course comes last, so that it wins over an older copy in storage.
    let bundled = glue::bundled_course().map(|text| CourseFile { text, origin: Origin::Bundled });
    for file in stored.into_iter().flatten().chain(bundled) {
        // Each was readable when it was added. One that no longer is must not keep the others from opening.
        if let Ok(loaded) = read(store, file).await {
            library.add(loaded);
        }
    }
    learning::load_progress(store).await;
    store.library.set(library);
    Ok(())
}

/// The course at an address on this site. Moving between its steps does not fetch it again.
pub(super) async fn fetch(store: Store, url: String) -> Result<Arc<Loaded>, String> {
    let origin = Origin::Url(url.clone());
    let on_show = match store.screen.get_untracked() {
        Screen::Step(loaded, _) => Some(loaded),
        _ => None,
    };
    if let Some(loaded) = on_show.filter(|loaded| loaded.file.origin == origin) {
        return Ok(loaded);
    }
    let cannot = |why: String| format!("Cannot load the course at `{url}`: {why}");
    let text = glue::fetch_text(&url, MAX_INPUT_BYTES).await.map_err(|error| cannot(glue::describe(&error) + "."))?;
    add(store, CourseFile { text: text.as_string().unwrap_or_default(), origin }).await.map_err(cannot)
}

/// Adds the course in a file's text, and shows it.
pub(super) async fn open(store: Store, text: String) -> Result<(), String> {
    read_all(store).await?;
    let loaded = add(store, CourseFile { text, origin: Origin::File }).await?;
    navigation::go(store, loaded.link(None).fragment().unwrap_or_default()).await;
    Ok(())
}

/// Adds the course at an address, and shows it.
pub async fn open_url(store: Store, url: String) -> Result<(), String> {
    let loaded = fetch(store, url).await?;
    navigation::go(store, loaded.link(None).fragment().unwrap_or_default()).await;
    Ok(())
}

/// Takes an added course out of the list. Its answers stay, for when it is opened again.
pub fn remove(store: Store, id: &str) {
    store.library.write().remove(id);
    glue::push_fragment(crate::logic::route::LESSONS);
    spawn_local(save(store));
}

/// Saves the single file, with a course inside: this one, or else the newest that is not built in.
pub fn download_offline(store: Store, course: Option<Arc<Loaded>>) {
    spawn_local(async move {
        // Without a library there is no course to put inside, and the file is still of use.
        let _ = read_all(store).await;
        let is_own = |loaded: &Arc<Loaded>| loaded.file.origin != Origin::BuiltIn;
        let course = course.filter(is_own).or_else(|| store.library.read_untracked().listed().into_iter().find(is_own));
        let inside = course.as_ref().map(|loaded| format!(", with “{}” inside", loaded.course.title));
        store.notify(match glue::download_offline(course.map(|loaded| loaded.file.text.clone())).await {
            Ok(()) => Notice::Done(format!("Downloaded Driftlens as one file{}.", inside.unwrap_or_default())),
            Err(error) => Notice::Failed(format!("Cannot download the file: {}.", glue::describe(&error))),
        });
    });
}

async fn read(store: Store, file: CourseFile) -> Result<Arc<Loaded>, String> {
    Ok(Arc::new(Loaded { course: store.read_course(file.text.clone()).await?, file }))
}

async fn add(store: Store, file: CourseFile) -> Result<Arc<Loaded>, String> {
    let loaded = read(store, file).await?;
    store.library.write().add(loaded.clone());
    save(store).await;
    Ok(loaded)
}

async fn save(store: Store) {
    let json = glue::json(&store.library.read_untracked().added());
    // The course stays until the page is closed, and the first answer brings up the banner about storage.
    let _ = storage::save(store, KEY, Some(json)).await;
}
