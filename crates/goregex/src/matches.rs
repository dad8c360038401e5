//! What a search found.

use std::{ops::Range, rc::Rc};

/// The matches of one pattern in one text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matches {
    /// The name of each group that has one, from group 1 on.
    pub group_names: Rc<[Option<String>]>,
    /// The matches, in the order of the text.
    pub found: Vec<Match>,
}

/// One match, as ranges of bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// All of it.
    pub whole: Range<usize>,
    /// Each group that took part, from group 1 on.
    pub groups: Vec<Option<Range<usize>>>,
}

impl Matches {
    /// The pieces that `replacement` comes to for one match in `text`: `$1`, `$name` and `${name}` stand for groups.
    pub fn expand<'a>(&self, found: &Match, text: &'a str, replacement: &'a str) -> Vec<&'a str> {
        let mut pieces = Vec::new();
        let mut rest = replacement;
        while let Some((before, after)) = rest.split_once('$') {
            pieces.push(before);
            if let Some((name, after)) = reference(after) {
                pieces.push(self.group(found, name).map_or("", |range| &text[range]));
                rest = after;
            } else {
                pieces.push("$");
                rest = after.strip_prefix('$').unwrap_or(after);
            }
        }
        pieces.push(rest);
        pieces
    }

    fn group(&self, found: &Match, name: &str) -> Option<Range<usize>> {
        match name.parse::<usize>() {
            Ok(0) if name == "0" => Some(found.whole.clone()),
            Ok(number) if !name.starts_with('0') => found.groups.get(number - 1)?.clone(),
            _ => {
                let groups = self.group_names.iter().zip(&found.groups);
                groups.filter(|(own, _)| own.as_deref() == Some(name)).find_map(|(_, group)| group.clone())
            }
        }
    }
}

/// The name that follows a `$`, and what follows the name. It is as long as it can be, so `$1x` is not `${1}x`.
fn reference(text: &str) -> Option<(&str, &str)> {
    let braced = text.strip_prefix('{');
    let text = braced.unwrap_or(text);
    let after = text.trim_start_matches(|character: char| character.is_alphanumeric() || character == '_');
    let name = &text[..text.len() - after.len()];
    let after = if braced.is_some() { after.strip_prefix('}')? } else { after };
    if name.is_empty() { None } else { Some((name, after)) }
}
