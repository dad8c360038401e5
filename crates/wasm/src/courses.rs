//! Answers the page's queries about whole courses.

use driftlens_core::render::{HandoutOptions, handout};
use driftlens_core::{Engine, course_file};
use driftlens_model::Scenario;
use driftlens_model::course::CourseQuery;
use driftlens_model::worker::Answer;

/// The answer to one such query.
pub fn answer(engine: &mut Engine, scenario: &Scenario, query: CourseQuery) -> Answer {
    match query {
        CourseQuery::BuiltIn => Answer::Courses(course_file::built_in_courses()),
        CourseQuery::Handout { text, id, solutions } => {
            let own = course_file::read(&text).ok();
            match own.or_else(|| course_file::built_in_courses().into_iter().find(|course| course.id == id)) {
                Some(course) => Answer::Text(handout(&course, HandoutOptions { solutions, secret_values: false })),
                None => Answer::Refused("The course cannot be read.".into()),
            }
        }
        CourseQuery::Draft(draft) => match course_file::draft(&draft, scenario, engine) {
            Ok(drafted) => Answer::Drafted(drafted.into()),
            Err(error) => Answer::Refused(error.to_string()),
        },
    }
}
