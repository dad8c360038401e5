//! Fills the library: with the built-in courses, the one inside an offline file, and those that the user adds.

use std::sync::Arc;

use driftlens_model::course::CourseQuery;
use driftlens_model::worker::{Answer, Query};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;

use super::error::{EngineError, FileError, OpenError};
use super::{Notice, Screen, Store, files};
use crate::glue::{self, BrowserError};
use crate::logic::library::{CourseFile, Library, LoadedCourse, Origin};
use crate::logic::route::{Address, LESSONS};

pub(super) const KEY: &str = "courses";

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
        spawn_local(self.store_course(id.to_owned(), None));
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
        let answer = self.ask(self.scenario(), Query::Course(CourseQuery::BuiltIn)).await;
        let Some(Answer::Courses(built_in)) = answer else { return Err(answer.into()) };
        for course in built_in.into_iter().rev() {
            let file = CourseFile { text: String::new(), origin: Origin::BuiltIn };
            library.add(Arc::new(LoadedCourse { course, file }));
        }
        let stored = self.stored_courses().await;
        // The offline file's own course comes last, so that it wins over an older copy in storage.
        let bundled = glue::bundled_course().map(|text| CourseFile { text, origin: Origin::Bundled });
        for file in stored.into_iter().chain(bundled) {
            // Each was readable when it was added. One that no longer is must not keep the others from opening.
            if let Ok(loaded) = self.load_course(file).await {
                library.add(loaded);
            }
        }
        self.enter_classroom().await;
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
        let loaded = self.load_course(CourseFile { text, origin: Origin::File }).await?;
        self.add_course(loaded.clone()).await;
        self.show_course(&loaded).await;
        Ok(())
    }

    async fn show_course(self, loaded: &LoadedCourse) {
        self.go(Address::of_fragment(loaded.link(None).fragment().unwrap_or_default())).await;
    }

    async fn add_course_at(self, url: &str) -> Result<Arc<LoadedCourse>, FileError> {
        let file = glue::fetch_file(url).await.map_err(BrowserError::from)?;
        let text = files::read_text(file.unchecked_ref()).await?;
        let loaded = self.load_course(CourseFile { text, origin: Origin::Url(url.to_owned()) }).await?;
        self.add_course(loaded.clone()).await;
        Ok(loaded)
    }

    /// Adds the courses that another tab has opened. The offline file's own course keeps its place.
    pub(super) async fn take_in_stored_courses(self) {
        for file in self.stored_courses().await {
            if self.library.read_untracked().of_file(&file).is_none()
                && let Ok(loaded) = self.load_course(file).await
            {
                let own = self.library.read_untracked().get(&loaded.course.id);
                if own.is_none_or(|own| own.file.origin != Origin::Bundled) {
                    self.set.library.write().add(loaded);
                }
            }
        }
    }

    pub(super) async fn load_course(self, file: CourseFile) -> Result<Arc<LoadedCourse>, EngineError> {
        let known = self.library.read_untracked().of_file(&file);
        match known {
            Some(loaded) => Ok(loaded),
            None => Ok(Arc::new(LoadedCourse { course: self.read_course(file.text.clone()).await?, file })),
        }
    }

    pub(super) async fn add_course(self, loaded: Arc<LoadedCourse>) {
        self.set.library.write().add(loaded.clone());
        self.store_course(loaded.course.id.clone(), Some(loaded.file.clone())).await;
    }

    async fn stored_courses(self) -> Vec<CourseFile> {
        self.load_json(KEY).await.unwrap_or_default()
    }

    /// Replaces or removes the stored course with this id. The others stay, whichever tab has added them.
    async fn store_course(self, id: String, file: Option<CourseFile>) {
        let mut replaced = Vec::new();
        for stored in self.stored_courses().await {
            if self.load_course(stored.clone()).await.is_ok_and(|loaded| loaded.course.id == id) {
                replaced.push(stored);
            }
        }
        let change = move |stored: &mut Vec<CourseFile>| {
            stored.retain(|stored| !replaced.contains(stored));
            stored.extend(file);
        };
        // Without storage it stays until the page is closed, and the first answer brings up the banner about that.
        self.update_record(KEY, change).await;
    }
}
