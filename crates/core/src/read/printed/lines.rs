//! The lines of any pasted text, in blocks: what a fence holds, or what one command printed.

use driftlens_model::{Input, Place};

/// Programs whose name makes a line a command, also with no prompt before it.
const PROGRAMS: [&str; 8] = ["argocd", "kubectl", "oc", "helm", "kustomize", "curl", "cat", "driftlens"];

/// A line without its line break, its colours and the margin that it shares with its neighbours.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) number: u32,
    pub(crate) text: String,
    /// Its length as it was pasted, in UTF-16.
    pub(crate) width: u32,
}

impl Line {
    pub(crate) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub(crate) fn indentation(&self) -> usize {
        self.text.len() - self.text.trim_start_matches(' ').len()
    }

    /// The whole line, in a scenario's output.
    pub(crate) fn place(&self) -> Place {
        Place { end_column: self.width + 1, ..Place::point(Input::Output, self.number, 1) }
    }
}

/// The lines as one text, each with a line break.
pub(crate) fn joined(lines: &[Line]) -> String {
    lines.iter().flat_map(|line| [line.text.as_str(), "\n"]).collect()
}

/// Lines that belong together.
#[derive(Default)]
pub(crate) struct Block {
    /// The command that printed them, or nothing.
    pub(crate) command: String,
    pub(crate) lines: Vec<Line>,
}

/// The blocks of a text. Only fences, commands and the ends of heredocs are in none.
pub(crate) fn blocks(text: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    for mut lines in between_fences(split(text)) {
        dedent(&mut lines);
        blocks.extend(after_commands(lines));
    }
    blocks
}

fn split(text: &str) -> Vec<Line> {
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let line = |(text, number): (&str, u32)| Line {
        number,
        text: plain(text.trim_start_matches('\u{feff}')),
        width: text.encode_utf16().count() as u32,
    };
    let mut lines = Vec::from_iter(text.lines().zip(1..).map(line));
    dedent(&mut lines);
    if lines.iter().all(|line| line.is_blank() || line.text.starts_with('>')) {
        for line in lines.iter_mut().filter(|line| !line.is_blank()) {
            line.text.remove(0);
        }
        dedent(&mut lines);
    }
    lines
}

/// Without a terminal's escape sequences, and with plain spaces where a web page indents with others.
fn plain(line: &str) -> String {
    let mut pieces = line.split("\u{1b}[");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let mut rest = piece.trim_start_matches(|sign: char| sign.is_ascii_digit() || ";?".contains(sign)).chars();
        rest.next();
        text += rest.as_str();
    }
    if text.contains('\u{a0}') {
        let margin = text.len() - text.trim_start_matches([' ', '\u{a0}', '<', '>', '+', '-']).len();
        let spaces = text[..margin].replace('\u{a0}', " ");
        text.replace_range(..margin, &spaces);
    }
    text
}

/// Takes off the indentation that all lines share, and says whether there was any.
pub(crate) fn dedent(lines: &mut [Line]) -> bool {
    let shared = lines.iter().filter(|line| !line.is_blank()).map(Line::indentation).min().unwrap_or(0);
    if shared > 0 {
        for line in lines {
            line.text.drain(..shared.min(line.indentation()));
        }
    }
    shared > 0
}

/// The strings of YAML are indented by an even number of spaces, and the fences of a numbered list by three.
fn between_fences(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let mut parts = Vec::new();
    let mut part = Vec::new();
    for line in lines {
        let content = line.text.trim();
        let after_marks = content.trim_start_matches(['`', '~']);
        let is_fence = content.starts_with("```") || content.starts_with("~~~");
        if is_fence && matches!(line.indentation(), 0 | 3) && !after_marks.contains('`') {
            parts.push(std::mem::take(&mut part));
        } else {
            part.push(line);
        }
    }
    parts.push(part);
    parts
}

fn after_commands(lines: Vec<Line>) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut block = Block::default();
    let mut heredoc_end: Option<String> = None;
    for mut line in lines {
        if block.command.ends_with('\\') {
            block.command += line.text.trim_end();
            continue;
        }
        if let Some(end) = &heredoc_end {
            // A shell puts `>` before each line of a heredoc.
            if line.text.starts_with("> ") {
                line.text.drain(..2);
            }
            if line.text.trim_end() == end {
                heredoc_end = None;
                blocks.push(std::mem::take(&mut block));
                continue;
            }
        } else if let Some(command) = command(&line.text) {
            heredoc_end = heredoc_word(command).map(str::to_owned);
            blocks.push(std::mem::replace(&mut block, Block { command: command.into(), lines: Vec::new() }));
            continue;
        }
        block.lines.push(line);
    }
    blocks.push(block);
    blocks
}

/// The command on a line, without its prompt. The comments that `collect_command` prints count as one.
fn command(line: &str) -> Option<&str> {
    let line = line.trim_end();
    if line.starts_with("# --source ") {
        return Some(line);
    }
    if let Some(command) = ["$", "%", "❯", "➜"].iter().find_map(|sign| line.strip_prefix(sign)) {
        return (command.is_empty() || command.starts_with(' ')).then_some(command.trim_start());
    }
    let first_word = line.split(' ').next().unwrap_or_default();
    let has_user =
        first_word.contains('@') && first_word.starts_with(|first: char| first.is_alphabetic() || first == '[');
    if (has_user && !first_word.ends_with(':')) || first_word == "PS" {
        let sign = line
            .match_indices(['$', '#', '%', '>'])
            .find(|(at, _)| matches!(line.as_bytes().get(at + 1), None | Some(b' ')));
        return sign.map(|(at, _)| line[at + 1..].trim_start());
    }
    let sets_variable = first_word.starts_with("KUBECTL_EXTERNAL_DIFF=") || first_word.starts_with("app=");
    let is_program =
        PROGRAMS.contains(&first_word) && !line.contains(": ") && !line.contains("  ") && line != first_word;
    (sets_variable || is_program).then_some(line)
}

fn heredoc_word(command: &str) -> Option<&str> {
    let (_, rest) = command.split_once("<<")?;
    let rest = rest.trim_start_matches(['-', ' ', '\'', '"']);
    rest.split(|character: char| !character.is_alphanumeric() && character != '_')
        .next()
        .filter(|word| !word.is_empty())
}
