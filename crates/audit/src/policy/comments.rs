//! Comments of the form `# driftlens: allow CODE: REASON`.

use std::collections::BTreeMap;

use super::is_code;

const MARK: &str = "driftlens:";
const FORM: &str = "Write `# driftlens: allow CODE: REASON`.";

/// What one comment says.
pub(super) struct Allowance<'a> {
    /// That of the comment itself.
    pub(super) line: u32,
    pub(super) code: &'a str,
    reason: &'a str,
}

#[derive(Default)]
pub(super) struct Comments<'a> {
    /// By the line that each is for: its own, or the next that is no comment.
    pub(super) allowed: BTreeMap<u32, Vec<Allowance<'a>>>,
    /// Those that cannot be read, each with its line and why.
    pub(super) faults: Vec<(u32, String)>,
}

impl<'a> Comments<'a> {
    pub(super) fn read(text: &'a str) -> Self {
        let mut comments = Self::default();
        if !text.contains(MARK) {
            return comments;
        }
        let mut waiting = Vec::new();
        // The empty line at the end is for a comment that nothing follows.
        for (content, line) in text.lines().chain([""]).zip(1..) {
            let request = content.split_once(MARK).filter(|(before, _)| before.trim_end().ends_with('#'));
            match request.map(|(_, request)| parse(request)) {
                Some(Ok((code, reason))) => waiting.push(Allowance { line, code, reason }),
                Some(Err(fault)) => {
                    comments.faults.push((line, format!("This comment allows nothing: {fault}. {FORM}")))
                }
                None => {}
            }
            if !waiting.is_empty() && !content.trim_start().starts_with('#') {
                comments.allowed.insert(line, std::mem::take(&mut waiting));
            }
        }
        comments
    }

    pub(super) fn reason(&self, line: u32, codes: &[&str]) -> Option<&'a str> {
        self.allowed.get(&line)?.iter().find(|own| codes.contains(&own.code)).map(|own| own.reason)
    }
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("it does not start with `allow`")]
    NoAllow,
    #[error("it names no verdict and no finding's code")]
    UnknownCode,
    #[error("it gives no reason")]
    NoReason,
}

fn parse(request: &str) -> Result<(&str, &str), Fault> {
    let rest = request.trim().strip_prefix("allow").ok_or(Fault::NoAllow)?.trim_start_matches([' ', '(']);
    let (code, reason) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '-').unwrap_or(rest.len()));
    if !is_code(code) {
        return Err(Fault::UnknownCode);
    }
    let reason = reason.trim_start_matches([')', ':', ',', '-', ' ']);
    if reason.is_empty() { Err(Fault::NoReason) } else { Ok((code, reason)) }
}
