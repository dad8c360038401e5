//! How a room did: the learners' exported answers, judged again.

use std::rc::Rc;

use driftlens_core::{Engine, course_file};
use driftlens_model::course::{AnswerSheet, Course, Room, Step};

use crate::input::{FileReader, InputError, SourceFile};

/// One room for each course that the exports are about. A course that is given takes the place of a built-in one.
pub fn judge(exports: &[Rc<SourceFile>], course_files: &[Rc<SourceFile>], reader: &mut FileReader<'_>) -> Vec<Room> {
    if exports.is_empty() {
        return Vec::new();
    }
    // One that cannot be read is reported where it is verified.
    let mut courses: Vec<Course> = course_files.iter().filter_map(|file| course_file::read(&file.text).ok()).collect();
    courses.extend(course_file::built_in_courses());
    let mut rooms: Vec<Room> = courses.iter().map(Room::new).collect();
    let mut engine = Engine::default();
    for file in exports {
        let Some((index, sheet)) = reader.accept(read(file, &courses)) else { continue };
        let judge_step = |step: &Step| {
            let work = step.with_fixed_inputs(sheet.answer(step)?.scenario.clone());
            Some(course_file::judge(step, &work, &mut engine))
        };
        let verdicts: Vec<_> = courses[index].steps.iter().map(judge_step).collect();
        rooms[index].add(&courses[index], &file.name, &sheet, &verdicts);
    }
    rooms.retain(|room| !room.learners.is_empty());
    rooms
}

/// The sheet, and the index of its course.
fn read(file: &SourceFile, courses: &[Course]) -> Result<(usize, AnswerSheet), InputError> {
    let sheet = AnswerSheet::parse(&file.text).map_err(|error| InputError::new(&file.name, error.to_string()))?;
    let Some(index) = courses.iter().position(|course| course.id == sheet.course) else {
        let message = format!("these are answers to the course `{}`, which is not built in", sheet.course);
        return Err(InputError::new(&file.name, message).with_advice("Give that course's file too."));
    };
    Ok((index, sheet))
}
