//! The courses that the page has.

use std::sync::Arc;

use driftlens_model::course::{Course, Step};
use driftlens_model::link::{CourseSource, Link, Target};
use serde::{Deserialize, Serialize};

/// Where a course came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Origin {
    /// It ships with the page.
    BuiltIn,
    /// It is inside this offline file.
    Bundled,
    /// The user opened its file.
    File,
    /// It is at this address on the page's own site.
    Url(String),
}

/// A course as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CourseFile {
    /// The file's text. The engine has that of a built-in course.
    pub text: String,
    /// Where it came from.
    pub origin: Origin,
}

/// A course that has been read.
#[derive(Debug, PartialEq)]
pub struct LoadedCourse {
    /// The course.
    pub course: Course,
    /// What it was read from.
    pub file: CourseFile,
}

impl LoadedCourse {
    /// Whether the user added it, and so may remove it.
    pub fn is_added(&self) -> bool {
        matches!(self.file.origin, Origin::File | Origin::Url(_))
    }

    /// The link to a step, or with none to the course.
    pub fn link(&self, step: Option<&Step>) -> Link {
        let course = match &self.file.origin {
            Origin::Url(url) => CourseSource::Url(url.clone()),
            _ => CourseSource::Id(self.course.id.clone()),
        };
        Link::to(Target::Lesson { course, step: step.map(|step| step.id.clone()).unwrap_or_default() })
    }

    /// That link, for an `href`.
    pub fn href(&self, step: Option<&Step>) -> String {
        format!("#{}", self.link(step).fragment().unwrap_or_default())
    }
}

/// Every course, the one that was added last first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Library(Vec<Arc<LoadedCourse>>);

impl Library {
    /// Adds a course. It takes the place of an added one with its id, and hides one that the page came with.
    pub fn add(&mut self, loaded: Arc<LoadedCourse>) {
        self.remove(&loaded.course.id);
        self.0.insert(0, loaded);
    }

    /// Takes out the added course with this id.
    pub fn remove(&mut self, id: &str) {
        self.0.retain(|other| !(other.is_added() && other.course.id == id));
    }

    /// The course with this id.
    pub fn get(&self, id: &str) -> Option<Arc<LoadedCourse>> {
        self.0.iter().find(|loaded| loaded.course.id == id).cloned()
    }

    /// The courses that are not hidden.
    pub fn listed(&self) -> Vec<Arc<LoadedCourse>> {
        let is_first =
            |loaded: &&Arc<LoadedCourse>| self.get(&loaded.course.id).is_some_and(|it| Arc::ptr_eq(&it, loaded));
        self.0.iter().filter(is_first).cloned().collect()
    }

    /// The course that was read from this file.
    pub fn of_file(&self, file: &CourseFile) -> Option<Arc<LoadedCourse>> {
        self.0.iter().find(|loaded| loaded.file == *file).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::fixtures::course;

    fn loaded(origin: Origin) -> Arc<LoadedCourse> {
        Arc::new(LoadedCourse { course: course("lab", &["a"]), file: CourseFile { text: String::new(), origin } })
    }

    #[test]
    fn an_added_course_hides_a_built_in_one_until_it_is_removed() {
        let mut library = Library::default();
        for origin in [Origin::BuiltIn, Origin::File, Origin::File] {
            library.add(loaded(origin));
        }
        assert_eq!(library.listed(), [loaded(Origin::File)]);
        library.remove("lab");
        assert_eq!(library.listed(), [loaded(Origin::BuiltIn)]);
    }

    #[test]
    fn a_course_from_an_address_is_linked_by_that_address() {
        let lab = loaded(Origin::Url("lab.yaml".into()));
        assert_eq!(lab.href(lab.course.steps.first()), "#course=lab.yaml&step=a");
    }
}
