//! How a room did: learner by step, with the commonest wrong answers.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{AnswerSheet, Course, SheetAnswer, Step, Verdict};
use crate::export::csv_field;
use crate::{Scenario, html};

/// How many kinds of wrong answer are shown for a step.
const SHOWN_MISTAKES: usize = 3;
/// How many lines of a wrong answer are quoted.
const QUOTED_LINES: usize = 6;

/// The judged answers to one course.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Room {
    /// The course's id.
    pub course: String,
    /// The course's title.
    pub title: String,
    /// The columns.
    pub steps: Vec<RoomStep>,
    /// The rows, by name.
    pub learners: Vec<Learner>,
}

/// One column.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RoomStep {
    /// The step's id.
    pub id: String,
    /// The step's title.
    pub title: String,
    /// How many learners pass it.
    pub passed: usize,
    /// Its wrong answers, the commonest first.
    pub mistakes: Vec<Mistake>,
}

/// Answers that fail in the same way, however they are written.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mistake {
    /// How many learners gave one.
    pub count: usize,
    /// What is wrong, as clauses with code between backticks.
    pub faults: Vec<String>,
    /// The lines that the first of them has and the start lacks.
    pub sample: Vec<String>,
}

/// One row.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Learner {
    /// The name that they gave, else their file's. Where two give the same, both.
    pub name: String,
    /// One for each step.
    pub marks: Vec<Mark>,
}

/// How one learner did in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Mark {
    /// The answer passes.
    Passed,
    /// It passes, and the solution was shown first.
    SawSolution,
    /// It does not pass.
    Wrong,
    /// There is none.
    NotStarted,
}

impl Mark {
    /// Every mark.
    pub const ALL: [Self; 4] = [Self::Passed, Self::SawSolution, Self::Wrong, Self::NotStarted];

    /// Its name in a table.
    pub fn words(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::SawSolution => "passed after the solution",
            Self::Wrong => "wrong",
            Self::NotStarted => "not started",
        }
    }

    /// One character for a narrow column.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Passed => "✓",
            Self::SawSolution => "S",
            Self::Wrong => "✗",
            Self::NotStarted => "·",
        }
    }
}

impl Learner {
    /// How many steps they pass.
    pub fn passed(&self) -> usize {
        self.marks.iter().filter(|mark| matches!(mark, Mark::Passed | Mark::SawSolution)).count()
    }
}

impl RoomStep {
    /// The mistakes that are worth showing.
    pub fn commonest_mistakes(&self) -> &[Mistake] {
        &self.mistakes[..self.mistakes.len().min(SHOWN_MISTAKES)]
    }

    fn note_mistake(&mut self, step: &Step, answer: &Scenario, verdict: &Verdict) {
        let faults: Vec<String> = verdict.faults().collect();
        match self.mistakes.iter().position(|known| known.faults == faults) {
            Some(mut at) => {
                self.mistakes[at].count += 1;
                while at > 0 && self.mistakes[at - 1].count < self.mistakes[at].count {
                    self.mistakes.swap(at - 1, at);
                    at -= 1;
                }
            }
            None => self.mistakes.push(Mistake { count: 1, faults, sample: new_lines(step, answer) }),
        }
    }
}

fn new_lines(step: &Step, answer: &Scenario) -> Vec<String> {
    let mut lines = Vec::new();
    for input in &step.editable {
        let given: BTreeSet<&str> = step.start.text(*input).lines().map(str::trim).collect();
        let own = answer.text(*input).lines().map(str::trim).filter(|line| !line.is_empty() && !given.contains(line));
        lines.extend(own.map(str::to_owned));
    }
    if lines.len() > QUOTED_LINES {
        lines.truncate(QUOTED_LINES);
        lines.push("…".into());
    }
    lines
}

impl AnswerSheet {
    /// The answer to a step.
    pub fn answer(&self, step: &Step) -> Option<&SheetAnswer> {
        self.answers.iter().find(|answer| answer.step == step.id)
    }
}

impl Room {
    /// A room with nobody in it.
    pub fn new(course: &Course) -> Self {
        let column =
            |step: &Step| RoomStep { id: step.id.clone(), title: step.title.clone(), passed: 0, mistakes: Vec::new() };
        let steps = course.steps.iter().map(column).collect();
        Self { course: course.id.clone(), title: course.title.clone(), steps, learners: Vec::new() }
    }

    /// Whether its columns are this course's steps. A course can change while its answers come in.
    pub fn is_of(&self, course: &Course) -> bool {
        self.course == course.id && self.steps.iter().map(|it| &it.id).eq(course.steps.iter().map(|it| &it.id))
    }

    /// Adds a learner, with the verdict on each step that their sheet answers.
    pub fn add(&mut self, course: &Course, file: &str, sheet: &AnswerSheet, verdicts: &[Option<Verdict>]) {
        let mut marks = Vec::new();
        for ((step, column), verdict) in course.steps.iter().zip(&mut self.steps).zip(verdicts) {
            marks.push(match sheet.answer(step).zip(verdict.as_ref()) {
                None => Mark::NotStarted,
                Some((answer, verdict)) if verdict.passed => {
                    column.passed += 1;
                    if answer.saw_solution { Mark::SawSolution } else { Mark::Passed }
                }
                Some((answer, verdict)) => {
                    column.note_mistake(step, &answer.scenario, verdict);
                    Mark::Wrong
                }
            });
        }
        let name = if sheet.learner.is_empty() {
            file.to_owned()
        } else if self.learners.iter().any(|other| other.name == sheet.learner) {
            format!("{} ({file})", sheet.learner)
        } else {
            sheet.learner.clone()
        };
        let at = self.learners.partition_point(|other| other.name <= name);
        self.learners.insert(at, Learner { name, marks });
    }

    /// The table as RFC 4180 CSV in which no field is a spreadsheet formula.
    pub fn to_csv(&self) -> String {
        let row = |first: &str, cells: Vec<String>, last: &str| {
            format!("{},{},{last}\r\n", csv_field(first), cells.join(","))
        };
        let mut csv = row("Learner", self.steps.iter().map(|step| csv_field(&step.title)).collect(), "Passed");
        for learner in &self.learners {
            let marks = learner.marks.iter().map(|mark| mark.words().to_owned()).collect();
            csv += &row(&learner.name, marks, &learner.passed().to_string());
        }
        let commonest = |step: &RoomStep| match step.mistakes.first() {
            Some(mistake) => csv_field(&format!("{} of them: {}", mistake.count, mistake.faults.join("; "))),
            None => String::new(),
        };
        csv += &row("Passed", self.steps.iter().map(|step| step.passed.to_string()).collect(), "");
        csv + &row("Commonest wrong answer", self.steps.iter().map(commonest).collect(), "")
    }

    /// The table and the wrong answers as HTML, for the page's style sheet.
    pub fn to_html(&self) -> String {
        let mut out =
            String::from("<div class=\"room-table\" role=\"group\" aria-label=\"Learners by step\" tabindex=\"0\">");
        out += "<table><thead><tr><th>Learner</th>";
        for (index, step) in self.steps.iter().enumerate() {
            out += &format!("<th title=\"{}\">{}</th>", html::text(&step.title), index + 1);
        }
        out += "<th>Passed</th></tr></thead><tbody>";
        for learner in &self.learners {
            out += &format!("<tr><th scope=\"row\">{}</th>", html::text(&learner.name));
            out.extend(learner.marks.iter().map(|mark| format!("<td>{}</td>", mark_html(*mark))));
            out += &format!("<td>{}</td></tr>", learner.passed());
        }
        out += "</tbody><tfoot><tr><th scope=\"row\">Passed</th>";
        out.extend(self.steps.iter().map(|step| format!("<td>{}</td>", step.passed)));
        out += "<td></td></tr></tfoot></table></div><p class=\"room-legend\" aria-hidden=\"true\">";
        out.extend(Mark::ALL.map(|mark| format!("<span>{} {}</span>", mark_html(mark), mark.words())));
        out + "</p>" + &self.mistakes_html()
    }

    fn mistakes_html(&self) -> String {
        let mut out = String::new();
        for (index, step) in self.steps.iter().enumerate().filter(|(_, step)| !step.mistakes.is_empty()) {
            out += &format!("<h5>{}. {}</h5><ul>", index + 1, html::text(&step.title));
            for mistake in step.commonest_mistakes() {
                out += &format!("<li><span class=\"pill\">{} ×</span><div>", mistake.count);
                if !mistake.sample.is_empty() {
                    out += &html::element("pre", &mistake.sample.join("\n"));
                }
                out.extend(mistake.faults.iter().map(|fault| format!("<p>{}</p>", html::prose(fault))));
                out += "</div></li>";
            }
            out += "</ul>";
        }
        if out.is_empty() {
            out
        } else {
            format!("<div class=\"mistakes\"><h4>Commonest wrong answers</h4>{out}</div>")
        }
    }
}

fn mark_html(mark: Mark) -> String {
    let words = mark.words();
    format!("<span class=\"mark\" role=\"img\" aria-label=\"{words}\" title=\"{words}\">{}</span>", mark.sign())
}
