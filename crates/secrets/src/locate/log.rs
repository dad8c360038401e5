//! A Secret in a log, where a time, a job's name or a number stands before each line.

use std::borrow::Cow;

use memchr::memmem;

use crate::text::{Line, lines_from};

const WIDEST_MARGIN: usize = 200;
const OTHER_KEYS: [&str; 5] = ["apiVersion:", "data:", "metadata:", "stringData:", "type:"];

/// The text with each such margin turned into a blank line of the same length, so that offsets stay.
pub(super) fn without_margin(text: &str) -> Cow<'_, str> {
    let Some(margin) = memmem::find_iter(text.as_bytes(), "kind: Secret").find_map(|at| margin_before(text, at)) else {
        return text.into();
    };
    let mut view = String::with_capacity(text.len());
    for line in lines_from(text, 0) {
        let mut start = line.start;
        if line.text.get(..margin.len()).is_some_and(|own| is_alike(own, margin)) {
            view.extend(std::iter::repeat_n(' ', margin.len() - 1));
            view.push('\n');
            start += margin.len();
        }
        view.push_str(&text[start..line.next]);
    }
    view.into()
}

/// What stands before a Secret's `kind`, if the next line has the same before another of its keys.
fn margin_before(text: &str, kind: usize) -> Option<&str> {
    let nearby = &text[text.floor_char_boundary(kind.saturating_sub(WIDEST_MARGIN))..kind];
    let before = nearby.rsplit(['\n', '\r']).next()?;
    if before.chars().all(|character| " \t#-+<>".contains(character)) || !before.ends_with([' ', '\t']) {
        return None;
    }
    let next = Line::at(text, Line::at(text, kind).next).text;
    let (own, content) = next.split_at_checked(before.len())?;
    let is_log = is_alike(own, before) && OTHER_KEYS.iter().any(|key| content.starts_with(key));
    // The Secret itself may be indented.
    before.get(..before.trim_end().len() + 1).filter(|_| is_log)
}

/// Whether two margins differ only in their numbers, which may be padded with spaces.
fn is_alike(own: &str, margin: &str) -> bool {
    let is_of_number = |byte: u8| byte.is_ascii_digit() || byte == b' ';
    let is_same = |(left, right)| left == right || (is_of_number(left) && is_of_number(right));
    !own.trim().is_empty() && own.bytes().zip(margin.bytes()).all(is_same)
}
