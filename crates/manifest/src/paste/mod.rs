//! Finds the YAML in what people paste: inside fences and heredocs, after prompts, in diffs, indented.
//!
//! [`clean`] only ever drops or replaces characters around the YAML, and the result maps back to the paste. A clean
//! file comes back as it is, at the cost of one pass over its lines.

mod wrappers;

use std::rc::Rc;

use driftlens_model::{MAX_INPUT_BYTES, Place};

use crate::{
    Source, Span,
    source::{Embedding, Excerpt},
};

/// What surrounded the YAML.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrapper {
    /// A `>` before every line.
    Quotation,
    /// Three backticks or tildes.
    Fence,
    /// `<<EOF`.
    Heredoc,
    /// A shell prompt, or what kubectl prints before its output.
    Prompt,
    /// The `+` and `-` of a diff.
    Diff,
}

impl Wrapper {
    /// A phrase that follows what the text was taken for.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Quotation => "in a quotation",
            Self::Fence => "in a Markdown fence",
            Self::Heredoc => "in a heredoc",
            Self::Prompt => "from a terminal",
            Self::Diff => "from the new side of a diff",
        }
    }
}

/// A change that made a paste readable, and that Argo CD would not make.
///
/// What Kubernetes' own reader accepts is no repair: CRLF, a byte order mark before a document, indentation that
/// all lines share, a `...` that ends a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    /// No-break and other special spaces became plain ones.
    Spaces,
    /// A `...` that stands for lines left out was dropped.
    Ellipsis,
    /// What surrounded the YAML was taken off: a [`Wrapper`], a `...` above or below it, the indentation of a `---`,
    /// or a byte order mark inside a document.
    Unwrapped,
    /// Warnings, log lines or progress messages of helm, kubectl or kustomize were skipped.
    ToolOutput,
    /// A line says that one of those tools failed. It was skipped, but what is left may be incomplete.
    ToolError,
}

/// What a [`Repair`] says about the text as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RepairKind {
    /// Argo CD would refuse the text, or read something else from it.
    NotAsWritten,
    /// The manifests are whole. Only a tool's messages were caught along with them.
    Chatter,
    /// The tool that printed the text failed, so no answer can rest on it.
    ToolFailed,
}

impl Repair {
    /// What it says about the text as it stands.
    pub fn kind(self) -> RepairKind {
        match self {
            Self::Spaces | Self::Ellipsis | Self::Unwrapped => RepairKind::NotAsWritten,
            Self::ToolOutput => RepairKind::Chatter,
            Self::ToolError => RepairKind::ToolFailed,
        }
    }
}

/// The YAML of a paste.
#[derive(Debug)]
pub struct Cleaned {
    /// The text to read.
    pub source: Rc<Source>,
    /// What surrounded it.
    pub wrappers: Vec<Wrapper>,
    /// Each kind of repair, with the first place that needed it.
    pub repairs: Vec<(Repair, Place)>,
}

/// A line of the paste, or what is left of it.
#[derive(Clone)]
struct Line<'a> {
    start: usize,
    /// Without the line break.
    text: &'a str,
    /// The line break's place.
    ending: Span,
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        self.text.chars().all(is_space)
    }

    fn indentation(&self) -> usize {
        self.text.chars().take_while(|character| is_space(*character) && *character != '\t').count()
    }

    fn skip(&mut self, characters: usize) {
        let length = self.text.char_indices().nth(characters).map_or(self.text.len(), |(at, _)| at);
        (self.start, self.text) = (self.start + length, &self.text[length..]);
    }

    fn span(&self) -> Span {
        self.start..self.start + self.text.len()
    }
}

/// Lines that belong together, such as those of one fence.
type Block<'a> = Vec<Line<'a>>;

/// Whether a character looks like a space, or like nothing, and is not one to YAML.
pub fn is_special_space(character: char) -> bool {
    matches!(character, '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{205f}' | '\u{3000}')
}

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t') || is_special_space(character)
}

/// Whether a line ends in the `|` or `>` that starts a block scalar.
pub(crate) fn opens_block_scalar(line: &str) -> bool {
    let line = line.split_once(" #").map_or(line, |(before, _)| before).trim_end();
    let header = line.trim_end_matches(|c: char| c.is_ascii_digit() || matches!(c, '+' | '-'));
    header.strip_suffix(['|', '>']).is_some_and(|before| before.ends_with(is_space) && before.contains([':', '-']))
}

/// Finds the YAML in a paste.
pub fn clean(pasted: &Rc<Source>) -> Cleaned {
    let text = pasted.text();
    let mut cleaned = Cleaned { source: pasted.clone(), wrappers: Vec::new(), repairs: Vec::new() };
    if text.len() > MAX_INPUT_BYTES {
        return cleaned;
    }
    if is_bare(text) {
        return cleaned;
    }
    let all = lines(text);
    let untouched = (all.len(), all.iter().map(|line| line.text.len()).sum::<usize>());
    let mut blocks = wrappers::unwrap(all, &mut cleaned.wrappers);
    let mut repair = |repair, span: Option<Span>| {
        if let Some(span) = span.filter(|_| cleaned.repairs.iter().all(|(made, _)| *made != repair)) {
            cleaned.repairs.push((repair, pasted.place(span)));
        }
    };

    for block in &mut blocks {
        repair(Repair::Spaces, structure(block).find_map(|(_, line)| special_space(line)));
        repair(Repair::Ellipsis, drop_ellipses(block));
    }
    let left = (blocks.iter().map(Vec::len).sum(), blocks.iter().flatten().map(|line| line.text.len()).sum());
    if left != untouched || text.contains('\u{feff}') || !cleaned.repairs.is_empty() {
        let plain_spaces = cleaned.repairs.iter().any(|(repair, _)| *repair == Repair::Spaces);
        cleaned.source = assemble(pasted, &blocks, plain_spaces);
    }
    cleaned
}

/// Whether there is surely nothing to do: the left margin has only keys, dashes, braces and comments, starting on the first
/// line, and no line ends in dots or has a special space.
fn is_bare(text: &str) -> bool {
    let is_key = |line: &[u8]| {
        let name = line.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        name > 0
            && matches!(line[name..], [b':'] | [b':', b' ', ..])
            && !line.contains(&b'<')
            && !line.starts_with(b"Warning")
    };
    let (bytes, mut start) = (text.as_bytes(), 0);
    while start < bytes.len() {
        let end = memchr::memchr(b'\n', &bytes[start..]).map_or(bytes.len(), |length| start + length);
        let line = bytes[start..end].trim_ascii_end();
        let fits_margin = match line {
            [] | [b' ', ..] | [b'-', b' ', ..] => start > 0,
            [b'#' | b'{', ..] | b"---" | b"}" => true,
            _ => is_key(line),
        };
        if !fits_margin || matches!(line, [.., b'.', b'.', b'.' | b']' | b')'] | [.., 0..b' ']) {
            return false;
        }
        start = end + 1;
    }
    text.is_ascii() || !text.contains(|character| is_special_space(character) || matches!(character, '…' | '\u{feff}'))
}

fn lines(text: &str) -> Block<'_> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for whole in text.split_inclusive('\n') {
        let content = whole.trim_end_matches(['\n', '\r']);
        // Files that were joined can have a byte order mark each.
        let unmarked = content.trim_start_matches('\u{feff}');
        let ending = start + content.len()..start + whole.len();
        lines.push(Line { start: ending.start - unmarked.len(), text: unmarked, ending });
        start += whole.len();
    }
    lines
}

/// The lines that are not the content of a block scalar, with their positions.
fn structure<'b, 'a>(block: &'b Block<'a>) -> impl Iterator<Item = (usize, &'b Line<'a>)> {
    let mut scalar_below = None;
    block.iter().enumerate().filter(move |(_, line)| {
        let is_content = scalar_below.is_some_and(|outer| line.is_blank() || line.indentation() > outer);
        if !is_content {
            scalar_below = opens_block_scalar(line.text).then(|| line.indentation());
        }
        !is_content
    })
}

/// A special space where YAML needs a plain one: in the indentation, after a dash or after a key.
fn special_space(line: &Line<'_>) -> Option<Span> {
    if line.text.is_ascii() {
        return None;
    }
    let (at, character) = line.text.char_indices().find(|(_, character)| is_special_space(*character))?;
    let before = line.text[..at].trim_start_matches([' ', '-']);
    let is_after_key = before.strip_suffix(':').is_some_and(|key| !key.contains([' ', '#']));
    (before.is_empty() || is_after_key).then(|| line.start + at..line.start + at + character.len_utf8())
}

/// Drops the `...` that authors write for lines left out. Gives the first that stood among the YAML, not around it.
fn drop_ellipses(block: &mut Block<'_>) -> Option<Span> {
    let is_ellipsis = |line: &Line<'_>| matches!(line.text.trim(), "..." | "…" | "[...]" | "(...)");
    if !block.iter().any(is_ellipsis) {
        return None;
    }
    let ellipses: Vec<_> = structure(block).filter(|(_, line)| is_ellipsis(line)).map(|(at, _)| at).collect();
    let is_edge = |line: Option<&Line<'_>>| line.is_none_or(|line| line.text.starts_with("---"));
    let is_inside = |at: &&usize| {
        !is_edge(block[..**at].iter().rfind(|line| !line.is_blank()))
            && !is_edge(block[**at + 1..].iter().find(|line| !line.is_blank()))
    };
    let first = ellipses.iter().find(is_inside).map(|at| block[*at].span());
    let mut position = 0..;
    block.retain(|_| position.next().is_some_and(|at| ellipses.binary_search(&at).is_err()));
    wrappers::dedent(block);
    first
}

fn assemble(pasted: &Rc<Source>, blocks: &[Block<'_>], plain_spaces: bool) -> Rc<Source> {
    let mut excerpt = Excerpt::default();
    for (position, block) in blocks.iter().filter(|block| !block.is_empty()).enumerate() {
        if position > 0 {
            excerpt.push("\n---\n", block[0].start..block[0].start);
        }
        for line in block {
            let mut at = line.start;
            for piece in line.text.split_inclusive(|character| plain_spaces && is_special_space(character)) {
                let plain = if plain_spaces { piece.trim_end_matches(is_special_space) } else { piece };
                excerpt.push(plain, at..at + plain.len());
                if plain.len() < piece.len() && !piece.ends_with('\u{200b}') {
                    excerpt.push(" ", at + plain.len()..at + piece.len());
                }
                at += piece.len();
            }
            excerpt.push(if line.ending.is_empty() { "" } else { "\n" }, line.ending.clone());
        }
    }
    let last = blocks.iter().flatten().rfind(|line| !line.is_blank());
    let prefix = last.map_or("", |line| &pasted.text()[pasted.line_at(line.start).start..line.start]);
    excerpt.within(pasted, Embedding::Lines(prefix.replace('\u{feff}', "")))
}
