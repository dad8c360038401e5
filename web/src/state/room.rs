//! Judges the answers that learners have exported, for their trainer.

use std::sync::Arc;

use driftlens_model::course::{AnswerSheet, Room, SheetError};
use leptos::prelude::*;
use web_sys::File;

use super::error::{EngineError, FileError};
use super::{Notice, Screen, Store, files};
use crate::logic::route::{Address, LESSONS};
use crate::logic::wording;

/// Why a file adds no row. The message follows the file's name and a colon.
#[derive(Debug, thiserror::Error)]
enum ExportError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("it is not a learner's exported answers.")]
    OtherFile,
    #[error("{0}.")]
    Sheet(#[from] SheetError),
    #[error("it has answers to the course `{0}`. Open that course first.")]
    NoCourse(String),
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl Store {
    /// The table of each course whose answers were opened.
    pub fn rooms(self) -> Vec<Room> {
        self.classroom.rooms.get()
    }

    /// Takes the tables away.
    pub fn clear_rooms(self) {
        self.classroom.rooms.set(Vec::new());
        self.classroom.opened_exports.write_value().clear();
    }

    /// Adds the files to the room's table if one of them is a learner's export, and says whether that is so.
    pub(super) async fn open_exports(self, files: &[File]) -> bool {
        if self.is_embed() || !has_export(files).await {
            return false;
        }
        if !matches!(*self.screen.read_untracked(), Screen::Courses(_)) {
            self.go(Address::of_fragment(LESSONS.to_owned())).await;
        }
        let mut failures = Vec::new();
        for file in files {
            if let Err(error) = self.open_export(file).await {
                failures.push(format!("Cannot open {}: {error}", file.name()));
            }
        }
        self.notify(match failures.as_slice() {
            [] => Notice::Done(format!("Judged {}.", wording::count(files.len(), "file"))),
            [only] => Notice::Failed(only.clone()),
            [first, others @ ..] => {
                Notice::Failed(format!("{first} Nor can {} be opened.", wording::count(others.len(), "other file")))
            }
        });
        true
    }

    async fn open_export(self, file: &File) -> Result<(), ExportError> {
        let opened = (file.name(), files::read_text(file).await?);
        let (name, text) = &opened;
        if !AnswerSheet::is_export(text) {
            return Err(ExportError::OtherFile);
        }
        if self.classroom.opened_exports.read_value().contains(&opened) {
            return Ok(());
        }
        let sheet = AnswerSheet::parse(text)?;
        let loaded = self.library.read_untracked().get(&sheet.course);
        let course = &loaded.ok_or_else(|| ExportError::NoCourse(sheet.course.clone()))?.course;
        let mut verdicts = Vec::new();
        for step in &course.steps {
            verdicts.push(match sheet.answer(step) {
                Some(answer) => {
                    Some(self.verdict(Arc::new(step.with_fixed_inputs(answer.scenario.clone())), step).await?)
                }
                None => None,
            });
        }
        self.classroom.rooms.update(|rooms| {
            let index = rooms.iter().position(|room| room.is_of(course)).unwrap_or(rooms.len());
            if index == rooms.len() {
                rooms.push(Room::new(course));
            }
            rooms[index].add(course, name, &sheet, &verdicts);
        });
        self.classroom.opened_exports.write_value().push(opened);
        Ok(())
    }
}

/// Only Markdown is looked into, so that large manifests are not read twice.
async fn has_export(files: &[File]) -> bool {
    for file in files.iter().filter(|file| file.name().contains(".md")) {
        if files::read_text(file).await.is_ok_and(|text| AnswerSheet::is_export(&text)) {
            return true;
        }
    }
    false
}
