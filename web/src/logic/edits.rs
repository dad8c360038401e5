//! Finds what an edit has put into the text.

use driftlens_model::{Edit, Input, Place, REASON_PROMPT, apply_edits};

/// Where the comment that asks for a reason stands once `edits` are made to `rules`. Earlier ones are passed over.
pub fn reason_prompt(rules: &str, edits: &[Edit]) -> Option<Place> {
    let from = edits.iter().map(|edit| edit.place.byte_range(rules).start).min()?;
    let edited = apply_edits(rules, Input::Rules, edits);
    let before = edited.get(..from + edited.get(from..)?.find(REASON_PROMPT)?)?.replace("\r\n", "\n");
    let line = before.matches(['\n', '\r']).count() as u32 + 1;
    let column = before.rsplit(['\n', '\r']).next()?.encode_utf16().count() as u32 + 1;
    let end_column = column + REASON_PROMPT.encode_utf16().count() as u32;
    Some(Place { input: Input::Rules, file: None, line, column, end_line: line, end_column })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::fixtures::place;

    #[test]
    fn the_new_prompt_is_found_below_an_old_one() {
        let rules = format!("# {REASON_PROMPT}\r\n- /a\r\n");
        let edit = Edit { place: place(Input::Rules, 2, 5, 5), text: format!("\r\n😀 # {REASON_PROMPT}\r\n- /b") };
        let found = reason_prompt(&rules, &[edit]).unwrap();
        assert_eq!((found.start(), found.end_column - found.column), ((3, 6), REASON_PROMPT.len() as u32));
    }

    #[test]
    fn json_gets_no_comment_to_select() {
        assert_eq!(reason_prompt("[]", &[Edit { place: place(Input::Rules, 1, 2, 2), text: "1".into() }]), None);
    }
}
