//! Command lines in what was copied from a terminal.

use super::{
    line::{Block, Line},
    messages,
};
use crate::layout::{Context, Layout};

/// Words that mark a command line, whatever prompt stands before them.
const TOOLS: [&str; 5] = ["kubectl", "oc", "helm", "kustomize", "argocd"];

/// Words that mark a command line when they start it.
const COMMANDS: [&str; 5] = ["kubectl ", "k ", "cat ", "tee ", "sudo "];

/// Prompts that are only a sign.
const SIGNS: [&str; 5] = ["$ ", "% ", "> ", "❯", "➜"];

/// What ends a prompt that starts with `user@host` or `PS`.
const SIGNS_AFTER_USER: [&str; 4] = ["$", "# ", "% ", ">"];

/// What each command printed, if there are commands.
pub(super) fn outputs<'a>(lines: &[Line<'a>]) -> Option<Vec<Block<'a>>> {
    if !lines.iter().any(|line| is_prompt(line.text)) {
        return None;
    }
    let mut outputs = Vec::new();
    let mut output = Vec::new();
    let mut layout = Layout::default();
    let mut command_goes_on = false;
    for line in lines {
        let is_in_string = matches!(layout.context_of(line.text), Context::Quoted(_));
        if command_goes_on || (!is_in_string && is_prompt(line.text)) {
            command_goes_on = line.text.ends_with('\\');
            layout = Layout::default();
            outputs.push(std::mem::take(&mut output));
        } else {
            layout.advance(line.text);
            output.push(line.clone());
        }
    }
    if outputs.is_empty() {
        return None;
    }
    outputs.push(output);
    // A command with no output is left as it is, so that it is reported and not read as nothing.
    if outputs.iter().flatten().all(Line::is_blank) { None } else { Some(outputs) }
}

pub(super) fn starts_with_tool(command: &str) -> bool {
    command.split_once(' ').is_some_and(|(program, _)| TOOLS.contains(&program))
}

/// Whether a line is a prompt, a command, or both.
pub(super) fn is_prompt(line: &str) -> bool {
    let is_key = line.split(' ').next().is_some_and(|word| word.ends_with(':'));
    if is_key || line.starts_with([' ', '\t', '{', '-', '"', '#']) || messages::recognise(line).is_some() {
        return false;
    }
    has_prompt_sign(line) || is_command(line)
}

fn has_prompt_sign(line: &str) -> bool {
    let follows_user =
        |sign: &&str| line.split_once(sign).is_some_and(|(user, _)| user.contains('@') || user.starts_with("PS "));
    let is_idle = line.trim_end().ends_with('$') && !line.trim_end().contains(' ');
    is_idle || SIGNS.iter().any(|sign| line.starts_with(sign)) || SIGNS_AFTER_USER.iter().any(follows_user)
}

fn is_command(line: &str) -> bool {
    let starts_it = |command: &&str| line.strip_prefix(command).is_some_and(|rest| !rest.starts_with([':', '=']));
    let names_tool = !line.contains(": ") && line.split([' ', '>']).any(|word| TOOLS.contains(&word));
    names_tool || COMMANDS.iter().any(starts_it)
}
