//! Fills the library: with the built-in courses, the one inside an offline file, and those that the user adds.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;

use super::error::{EngineError, FileError, OpenError};
use super::{Notice, Screen, Store, files};
use crate::glue::{self, BrowserError};
use crate::logic::library::{self, CourseFile, Library, LoadedCourse, Origin};
use crate::logic::route::{Address, LESSONS};

const KEY: &str = "courses";

impl Store {
    /// Adds the course at an address, and shows it.
    pub async fn open_course_url(self, url: String) -> Result<(), OpenError> {
        let loaded = self.fetch_course(url).await?;
        self.show_course(&loaded).await;
        Ok(())
    }

    /// Takes an added course out of the list. Its answers stay, for when it is opened again.
    pub fn remove_course(self, id: &str) {
        self.set.library.write().remove(id);
        self.open_fragment(LESSONS.to_owned());
        spawn_local(self.save_courses());
    }

    /// Saves the single file, with a course inside: this one, or else the newest that is not built in.
    pub fn download_offline(self, course: Option<Arc<LoadedCourse>>) {
        spawn_local(async move {
            // Without a library there is no course to put inside, and the file is still of use.
            let _ = self.read_courses().await;
            let listed = self.library.read_untracked().listed();
            let course = course.into_iter().chain(listed).find(|loaded| loaded.file.origin != Origin::BuiltIn);
            let inside = course.as_ref().map(|loaded| format!(", with “{}” inside", loaded.course.title));
            self.notify(match glue::download_offline(course.map(|loaded| loaded.file.text.clone())).await {
                Ok(()) => Notice::Done(format!("Downloaded Driftlens as one file{}.", inside.unwrap_or_default())),
                Err(error) => Notice::Failed(format!("Cannot download the file: {}.", BrowserError::from(error))),
            });
        });
    }

    /// Reads every course and the progress, unless that is done.
    pub(super) async fn read_courses(self) -> Result<(), EngineError> {
        if *self.library.read_untracked() != Library::default() {
            return Ok(());
        }
        let mut library = Library::default();
        for text in library::built_in().into_iter().rev() {
            library.add(self.load_course(CourseFile { text, origin: Origin::BuiltIn }).await?);
        }
        let stored: Vec<CourseFile> = self.load_json(KEY).await.unwrap_or_default();
        // The offline file's own course comes last, so that it wins over an older copy in storage.
        let bundled = glue::bundled_course().map(|text| CourseFile { text, origin: Origin::Bundled });
        for file in stored.into_iter().chain(bundled) {
            // Each was readable when it was added. One that no longer is must not keep the others from opening.
            if let Ok(loaded) = self.load_course(file).await {
                library.add(loaded);
            }
        }
        self.load_progress().await;
        self.set.library.set(library);
        Ok(())
    }

    /// The course at an address on this site. Moving between its steps does not fetch it again.
    pub(super) async fn fetch_course(self, url: String) -> Result<Arc<LoadedCourse>, OpenError> {
        if let Screen::Step(loaded, _) = self.screen.get_untracked()
            && loaded.file.origin == Origin::Url(url.clone())
        {
            return Ok(loaded);
        }
        self.add_course_at(&url).await.map_err(|error| OpenError::Course(url, error))
    }

    /// Adds the course in a file's text, and shows it.
    pub(super) async fn open_course_text(self, text: String) -> Result<(), EngineError> {
        self.read_courses().await?;
        let loaded = self.add_course(CourseFile { text, origin: Origin::File }).await?;
        self.show_course(&loaded).await;
        Ok(())
    }

    async fn show_course(self, loaded: &LoadedCourse) {
        self.go(Address::of_fragment(loaded.link(None).fragment().unwrap_or_default())).await;
    }

    async fn add_course_at(self, url: &str) -> Result<Arc<LoadedCourse>, FileError> {
        let file = glue::fetch_file(url).await.map_err(BrowserError::from)?;
        let text = files::read_text(file.unchecked_ref()).await?;
        Ok(self.add_course(CourseFile { text, origin: Origin::Url(url.to_owned()) }).await?)
    }

    async fn load_course(self, file: CourseFile) -> Result<Arc<LoadedCourse>, EngineError> {
        Ok(Arc::new(LoadedCourse { course: self.read_course(file.text.clone()).await?, file }))
    }

    async fn add_course(self, file: CourseFile) -> Result<Arc<LoadedCourse>, EngineError> {
        let loaded = self.load_course(file).await?;
        self.set.library.write().add(loaded.clone());
        self.save_courses().await;
        Ok(loaded)
    }

    async fn save_courses(self) {
        let json = glue::json(&self.library.read_untracked().added());
        // The course stays until the page is closed, and the first answer brings up the banner about storage.
        let _ = self.save_record(KEY, Some(json)).await;
    }
}
