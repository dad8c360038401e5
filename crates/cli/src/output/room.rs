//! A room's table in columns of text.

use driftlens_model::course::{Mark, Room};
use driftlens_secrets::Secrets;

use super::layout::{self, counted};

/// Learner by step, and then each step with its commonest wrong answers.
pub fn section(room: &Room) -> String {
    let row =
        |first: &str, cells: Vec<String>, last: String| [vec![layout::one_line(first)], cells, vec![last]].concat();
    let mut rows =
        vec![row("Learner", (1..=room.steps.len()).map(|number| number.to_string()).collect(), "Passed".into())];
    for learner in &room.learners {
        let signs = learner.marks.iter().map(|mark| mark.sign().to_owned()).collect();
        rows.push(row(&learner.name, signs, learner.passed().to_string()));
    }
    rows.push(row("Passed", room.steps.iter().map(|step| step.passed.to_string()).collect(), String::new()));

    let legend = Mark::ALL.map(|mark| format!("{} {}", mark.sign(), mark.words())).join(", ");
    let heading = format!("{}: {}", layout::one_line(&room.title), counted(room.learners.len(), "learner"));
    let mut text = format!("{heading}\n\n{}\n{legend}\n\n", layout::columns(&rows));
    for (index, step) in room.steps.iter().enumerate() {
        text += &format!("{}. {}\n", index + 1, layout::one_line(&step.title));
        for mistake in step.commonest_mistakes() {
            text += &format!("    {}:\n", counted(mistake.count, "wrong answer"));
            text.extend(mistake.sample.iter().map(|line| format!("      | {}\n", layout::one_line(line))));
            text.extend(mistake.faults.iter().map(|fault| format!("      {}\n", layout::one_line(fault))));
        }
    }
    text
}

/// Masks what a room quotes of the answers.
pub fn mask(room: &mut Room, secrets: &Secrets) {
    for mistake in room.steps.iter_mut().flat_map(|step| &mut step.mistakes) {
        for text in mistake.faults.iter_mut().chain(&mut mistake.sample) {
            *text = secrets.mask(text).into_owned();
        }
    }
}
