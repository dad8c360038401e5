//! Drops the messages of helm, kubectl and kustomize that were caught along with their manifests.
//!
//! A message starts at the left margin and outside quotes, so no line of a string is ever taken for one. A line such as
//! `Warning: …` or `error: …` could be a key, and stays one unless its text and its place speak against that.

use super::{
    Repair,
    line::{self, Block, Line},
    messages::{self, Message},
    release,
    repairs::Repairs,
};
use crate::{
    layout::{self, Context, Layout},
    read::parse_value,
};

/// What a line is, before its neighbours are looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Yaml,
    /// A message, or one of its further lines.
    Message(Repair),
    /// Both a message and a key with a scalar, by its form.
    Ambiguous(Repair),
}

/// Where there is nothing but harmless messages, they stay, so that the text is reported and not read as nothing.
pub(super) fn drop_messages(blocks: &mut [Block<'_>], repairs: &mut Repairs) {
    for block in blocks.iter_mut() {
        release::drop_summaries(block, repairs);
    }
    let roles: Vec<_> = blocks.iter().map(roles).collect();
    let is_reported = |(line, role): (&Line<'_>, &Role)| match role {
        Role::Message(repair) => *repair == Repair::ToolError,
        _ => !line.is_blank(),
    };
    if !blocks.iter().flatten().zip(roles.iter().flatten()).any(is_reported) {
        return;
    }
    for (block, roles) in blocks.iter_mut().zip(roles) {
        let mut dropped = Vec::new();
        for (at, role) in roles.into_iter().enumerate() {
            if let Role::Message(repair) = role {
                repairs.add(repair, block[at].span());
                dropped.push(at);
            }
        }
        if !dropped.is_empty() {
            line::remove(block, &dropped);
            line::dedent(block);
        }
    }
}

/// Each line's role. None is left ambiguous.
fn roles(block: &Block<'_>) -> Vec<Role> {
    let mut roles = roles_by_form(block);
    let mut start = 0;
    for document in block.split(Line::is_separator) {
        let end = start + document.len();
        settle_ambiguous(document, &mut roles[start..end]);
        start = end + 1;
    }
    roles
}

fn roles_by_form(block: &Block<'_>) -> Vec<Role> {
    let mut roles = Vec::with_capacity(block.len());
    let mut layout = Layout::default();
    while let Some(line) = block.get(roles.len()) {
        let role = messages::recognise(line.text).map_or(Role::Yaml, |message| role_of(line.text, message, layout));
        roles.push(role);
        match role {
            Role::Message(_) => {
                let further = further_lines(line, &block[roles.len()..]);
                roles.extend(std::iter::repeat_n(role, further));
            }
            Role::Ambiguous(_) | Role::Yaml => {
                layout.advance(line.text);
            }
        }
    }
    roles
}

/// The role of a line that has the form of a message, below lines that leave this layout.
fn role_of(line: &str, message: Message, layout: Layout) -> Role {
    let context = layout.context_of(line);
    if matches!(context, Context::Quoted(_)) {
        return Role::Yaml;
    }
    if !message.looks_like_key {
        return Role::Message(message.repair);
    }
    let value = value_of(line);
    let is_surely_key = context == Context::Flow || value.is_empty() || value.starts_with(['#', '&', '*', '!']);
    if is_surely_key || opens_value(line) {
        Role::Yaml
    } else if messages::is_known_warning(value) || parse_value(line).is_err() {
        Role::Message(message.repair)
    } else {
        Role::Ambiguous(message.repair)
    }
}

fn value_of(line: &str) -> &str {
    line.split_once(": ").map_or("", |(_, value)| value.trim())
}

/// Whether a line starts a block scalar, or leaves a quote or a bracket open.
fn opens_value(line: &str) -> bool {
    let mut layout = Layout::default();
    layout.advance(line);
    !matches!(layout.context_of(""), Context::Structure | Context::Plain)
}

/// How many of the lines below a message belong to it.
fn further_lines(message: &Line<'_>, below: &[Line<'_>]) -> usize {
    // helm quotes the value that it ignores in brackets, with its line breaks.
    let quotes_value = messages::starts_with_go_file(message.text) && message.text.contains(" table");
    if quotes_value && message.text.contains(" (") && !message.text.ends_with(')') {
        let is_next_output = |line: &Line<'_>| line.is_separator() || messages::recognise(line.text).is_some();
        let mut candidates = below.iter().take_while(|line| !is_next_output(line));
        if let Some(last) = candidates.position(|line| line.text.ends_with(')')) {
            return last + 1;
        }
    }
    // klog and helm put further lines after a tab, and klog closes a long value with ` >`.
    below.iter().take_while(|line| line.text.starts_with('\t') || line.text.starts_with(" >")).count()
}

/// Decides for each ambiguous line of one document whether it is a message.
fn settle_ambiguous(document: &[Line<'_>], roles: &mut [Role]) {
    let manifest: Vec<_> =
        (0..document.len()).filter(|at| roles[*at] == Role::Yaml && document[*at].has_content()).collect();
    for (at, line) in document.iter().enumerate() {
        let Role::Ambiguous(repair) = roles[at] else { continue };
        let lines_above = manifest.partition_point(|other| *other < at);
        let neighbours =
            Neighbours { is_first: lines_above == 0, next: manifest.get(lines_above).map(|next| document[*next].text) };
        roles[at] = if is_message(line.text, neighbours) { Role::Message(repair) } else { Role::Yaml };
    }
}

/// The lines of the manifest around an ambiguous one.
struct Neighbours<'a> {
    is_first: bool,
    next: Option<&'a str>,
}

fn is_message(line: &str, Neighbours { is_first, next }: Neighbours<'_>) -> bool {
    let value = value_of(line);
    let value = value.split_once(" #").map_or(value, |(code, _)| code.trim_end());
    let is_sentence = value.contains(' ') && !value.starts_with(['"', '\'', '[', '{']);
    let reads_like_message = is_sentence || messages::is_pull_report(line);
    let Some(next) = next else {
        // kubectl sorts a key `warning` last, and prints its own `warning:` first.
        return is_first || (reads_like_message && !line.starts_with("warning"));
    };
    if next.starts_with(['{', '[', '-']) {
        // A map cannot go on like that.
        return true;
    }
    if next.starts_with(' ') {
        // Below a key with a scalar, only more of that scalar can be indented.
        return layout::starts_member(next) || next.trim_start().starts_with('{');
    }
    // Between two keys it is a key, unless the output of another command starts below it.
    reads_like_message && (is_first || next.starts_with("apiVersion:"))
}
