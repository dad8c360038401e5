//! A course as one HTML page to print, with a step on each sheet.

use driftlens_model::{
    Parts, Scenario,
    course::{Block, Course, Inline, SampleAnswer, Step},
    html::{element, prose, text},
    secrets::Redaction,
};
use driftlens_secrets::Secrets;

use super::{figure::Figure, html};
use crate::{course_file::judge, engine::Engine, support::words::count};

const STYLES: &str = include_str!("handout.css");

/// What a handout shows.
#[derive(Clone, Copy, Debug, Default)]
pub struct HandoutOptions {
    /// Each step's solution, its takeaway and its wrong answers, in place of room for the learner's own.
    pub solutions: bool,
    /// The values of Secrets, which are masked otherwise.
    pub secret_values: bool,
}

/// The whole page. It refers to nothing outside it and runs no script.
pub fn handout(course: &Course, options: HandoutOptions) -> String {
    let mut facts = count(course.steps.len(), "step");
    if let Some(minutes) = course.minutes {
        facts += &format!(", about {minutes} minutes");
    }
    if options.solutions {
        facts += ", with solutions";
    }
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n{}\n<style>{STYLES}{}</style>\n",
        element("title", &course.title),
        html::styles()
    );
    page +=
        &format!("{}<p>{facts}.</p>{}\n", element("h1", &course.title), blocks(&course.summary, &Secrets::default()));
    let mut engine = Engine::with_secret_values();
    for (index, step) in course.steps.iter().enumerate() {
        let secrets =
            if options.secret_values { Secrets::default() } else { Secrets::of(&step.start, Redaction::Secrets) };
        let mut sheet = Sheet { step, options, secrets, engine: &mut engine };
        let title = element("h2", &format!("{}. {}", index + 1, sheet.secrets.mask(&step.title)));
        page += &format!("<section class=\"step\">{title}{}{}</section>\n", sheet.task(), sheet.answer());
    }
    page + "</html>\n"
}

struct Sheet<'a> {
    step: &'a Step,
    options: HandoutOptions,
    secrets: Secrets,
    engine: &'a mut Engine,
}

impl Sheet<'_> {
    /// The start has no results, since working them out is the task.
    fn task(&mut self) -> String {
        let step = self.step;
        let mut html = blocks(&step.task, &self.secrets);
        let mut start = self.figure(&step.start);
        start.table.clear();
        start.remarks.clear();
        for line in start.listings.iter_mut().flat_map(|listing| &mut listing.lines) {
            line.note.clear();
            line.pieces.iter_mut().for_each(|piece| piece.is_struck = false);
        }
        html += &format!("<div class=\"driftlens-figure\">{}</div><h3>Goal</h3><ul class=\"goal\">", start.body());
        for check in judge(step, &step.solution, self.engine).checks {
            html += &format!("<li>{}</li>", prose(&self.secrets.mask(&check.description)));
        }
        html + "</ul>"
    }

    /// Hints come with the solutions, since the last one often is the solution.
    fn answer(&mut self) -> String {
        let step = self.step;
        if !self.options.solutions {
            return "<h3>Your answer</h3><div class=\"lines\"></div>".into();
        }
        let hints = step.hints.iter().map(|hint| blocks(hint, &self.secrets));
        let mut html = headed_list("Hints", hints);
        let mut solution = self.figure(&step.solution);
        solution.listings.retain(|listing| {
            let is_changed = step.start.text(listing.input) != step.solution.text(listing.input);
            is_changed || listing.lines.iter().flat_map(|line| &line.pieces).any(|piece| piece.is_struck)
        });
        html += &format!("<h3>Solution</h3><div class=\"driftlens-figure\">{}</div>", solution.body());
        html += &blocks(&step.takeaway, &self.secrets);
        html += &self.samples("Also right", &step.right_answers);
        html + &self.samples("Wrong answers", &step.wrong_answers)
    }

    fn samples(&self, heading: &str, answers: &[SampleAnswer]) -> String {
        let described = answers.iter().filter(|answer| !answer.what.is_empty());
        headed_list(heading, described.map(|answer| prose(&self.secrets.mask(&answer.what))))
    }

    fn figure(&mut self, scenario: &Scenario) -> Figure {
        let secrets =
            if self.options.secret_values { Secrets::default() } else { Secrets::of(scenario, Redaction::Secrets) };
        let mut report = self.engine.evaluate(scenario, Parts::default());
        secrets.mask_report(&mut report);
        Figure::new(scenario, &report, &secrets)
    }
}

fn headed_list(heading: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("<li>{item}</li>")).collect();
    if items.is_empty() { items } else { format!("<h3>{heading}</h3><ul>{items}</ul>") }
}

fn blocks(blocks: &[Block], secrets: &Secrets) -> String {
    let items =
        |items: &[Vec<Inline>]| items.iter().map(|it| format!("<li>{}</li>", inlines(it, secrets))).collect::<String>();
    let block = |block: &Block| match block {
        Block::Paragraph(content) => format!("<p>{}</p>", inlines(content, secrets)),
        Block::Heading(content) => format!("<h3>{}</h3>", inlines(content, secrets)),
        Block::Bullets(list) => format!("<ul>{}</ul>", items(list)),
        Block::Numbers(list) => format!("<ol>{}</ol>", items(list)),
        Block::Code(code) => element("pre", &secrets.mask(code)),
    };
    blocks.iter().map(block).collect()
}

fn inlines(content: &[Inline], secrets: &Secrets) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Text(plain) => text(&secrets.mask(plain)),
        Inline::Code(code) => element("code", &secrets.mask(code)),
        Inline::Strong(content) => format!("<b>{}</b>", inlines(content, secrets)),
        Inline::Emphasis(content) => format!("<i>{}</i>", inlines(content, secrets)),
        Inline::Link { label, url } => {
            format!("<a href=\"{}\" rel=\"noreferrer\">{}</a>", text(&secrets.mask(url)), inlines(label, secrets))
        }
    };
    content.iter().map(inline).collect()
}
