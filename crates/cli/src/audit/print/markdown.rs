//! For a comment on a pull request, and for a job's summary.
//!
//! Names, paths and rules stand in code spans, where GitHub makes no link, mention or markup of them.

use driftlens_model::audit::{AuditReport, Level, NewlyHidden, Skipped};

use super::problem::{self, Problem, first_few, level_word, place_name, rule_text, scope};
use super::summary;
use crate::output::layout::one_line;

/// GitHub takes 65,536 characters in a comment.
pub const COMMENT_BYTES: usize = 60_000;
/// And one MiB in a job's summary.
pub const JOB_SUMMARY_BYTES: usize = 1_000_000;

const MOST_IN_A_CELL: usize = 3;
/// A longer text is cut, so that it does not take the room of every other row.
const MOST_CHARACTERS: usize = 600;

/// The report in little more than `room` bytes. What does not fit is counted, and the worst fits first.
pub fn report(report: &AuditReport, room: usize) -> String {
    let problems = problem::all(report);
    let (open, fine) = problems.split_at(problems.partition_point(|problem| problem.level != Level::Allow));
    let mut page = Page { text: format!("## Driftlens\n\n**{}**\n\n", summary::outcome(report, &problems)), room };
    for line in summary::counts(report) {
        page.text += &format!("- {line}\n");
    }
    if !open.is_empty() {
        page.text += "\n### Problems\n";
        page.table(&["Level", "Code", "What", "Where", "Apps"], open.iter().map(problem_row));
    }
    match report.newly_hidden.as_deref() {
        None => {}
        Some([]) => page.text += "\nNo ignore rule hides anything new.\n",
        Some(hidden) => {
            page.text += "\n### Newly hidden\n";
            page.table(&["Verdict", "Rule", "Apps"], hidden.iter().map(|hidden| hidden_row(report, hidden)));
        }
    }
    let rules = fine.iter().filter(|problem| problem.rule.is_some()).map(passing_row);
    page.folded("Rules that pass", &["Verdict", "Rule", "Where", "Apps"], rules.collect());
    let skipped = report.skipped.iter().filter(|file| file.level == Level::Allow).map(skipped_row);
    page.folded("Skipped files", &["File", "Why"], skipped.collect());
    page.text
}

struct Page {
    text: String,
    room: usize,
}

impl Page {
    fn table(&mut self, titles: &[&str], mut rows: impl ExactSizeIterator<Item = Vec<String>>) {
        self.text += &format!("\n| {} |\n|{}\n", titles.join(" | "), "---|".repeat(titles.len()));
        while let Some(cells) = rows.next() {
            let row = format!("| {} |\n", cells.join(" | "));
            if self.text.len() + row.len() > self.room {
                self.text += &format!("\nAnd {} more, which `driftlens audit --all` lists.\n", rows.len() + 1);
                return;
            }
            self.text += &row;
        }
    }

    fn folded(&mut self, title: &str, titles: &[&str], rows: Vec<Vec<String>>) {
        if !rows.is_empty() {
            self.text += &format!("\n<details><summary>{title} ({})</summary>\n", rows.len());
            self.table(titles, rows.into_iter());
            self.text += "\n</details>\n";
        }
    }
}

fn problem_row(problem: &Problem<'_>) -> Vec<String> {
    let what = match problem.rule {
        Some(_) => format!("{}<br>{}", rule(problem), prose(problem.message)),
        None => prose(problem.message),
    };
    let places = first_few(problem.open_places(), MOST_IN_A_CELL, |place| code(&place_name(place)));
    vec![level_word(problem.level).into(), code(problem.code), what, places, apps(problem.open_apps())]
}

fn hidden_row(report: &AuditReport, hidden: &NewlyHidden) -> Vec<String> {
    let problem = Problem::of_rule(&report.rules[hidden.rule]);
    vec![problem.code.into(), rule(&problem), apps(&hidden.apps)]
}

fn passing_row(problem: &Problem<'_>) -> Vec<String> {
    let verdict = if problem.is_accepted() { format!("{} (accepted)", problem.code) } else { problem.code.into() };
    let places = first_few(&problem.places, 1, |place| code(&place_name(place)));
    vec![verdict, rule(problem), places, problem.apps.len().to_string()]
}

fn skipped_row(skipped: &Skipped) -> Vec<String> {
    vec![code(&skipped.file), prose(&skipped.reason)]
}

fn rule(problem: &Problem<'_>) -> String {
    problem.rule.map(|row| format!("{} on {}", code(&rule_text(row)), code(&scope(row)))).unwrap_or_default()
}

fn apps(names: &[String]) -> String {
    first_few(names, MOST_IN_A_CELL, |name| code(name))
}

fn shortened(text: &str) -> String {
    let line = one_line(text);
    match line.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// A code span for a table's cell. Its fence is longer than any run of backticks inside.
fn code(text: &str) -> String {
    let text = shortened(text);
    if text.contains("\\|") {
        // Renderers disagree on a backslash before a cell's `\|`, and all read an entity.
        return format!("<code>{}</code>", escaped(&text));
    }
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 || text.is_empty() { " " } else { "" };
    format!("{fence}{padding}{}{padding}{fence}", text.replace('|', "\\|"))
}

/// A message has code between backticks. One in the repository's text swaps the parts, and each is safe as either.
fn prose(message: &str) -> String {
    let mut text = String::new();
    for (index, part) in shortened(message).split('`').enumerate() {
        if index % 2 == 0 {
            text += &escaped(part);
        } else if !part.is_empty() {
            // Two spans that touch would be read as one with a longer fence.
            text += if text.ends_with('`') { " " } else { "" };
            text += &code(part);
        }
    }
    text
}

/// GitHub finds mentions and addresses after it has read the entities, so an invisible character breaks those.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.replace("://", ":\u{200b}//").replace("www.", "www\u{200b}.").chars() {
        match character {
            '@' | '#' => escaped += &format!("{character}\u{200b}"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '$' => {
                escaped += &format!("&#{};", u32::from(character));
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_ends_neither_its_span_nor_its_cell() {
        assert_eq!(code(".a | b\n| c"), "`.a \\| b \\| c`");
        assert_eq!(code("`` <b>"), "``` `` <b> ```");
        assert_eq!(code("a\\|b"), "<code>a&#92;&#124;b</code>");
    }

    #[test]
    fn prose_makes_no_markup_link_or_mention() {
        assert_eq!(prose("<b>*a* `<b>` @team"), "&#60;b&#62;&#42;a&#42; `<b>` @\u{200b}team");
        assert_eq!(prose("`a``<b>` [c](http://d)"), "`a` `<b>` &#91;c&#93;(http:\u{200b}//d)");
    }
}
