//! What the address asks the page to show.

use driftlens_model::link::{Link, LinkError};

/// The fragment of the list of courses.
pub const LESSONS: &str = "lessons";

/// Where a fragment leads.
#[derive(Debug, PartialEq)]
pub enum Route {
    /// To the user's own work.
    Own,
    /// To the list of courses.
    Lessons,
    /// To what a link holds.
    Link(Link),
}

impl Route {
    /// Reads a fragment without its `#`.
    pub fn parse(fragment: &str) -> Result<Self, LinkError> {
        Ok(match Link::parse(&format!("#{fragment}"))? {
            Some(link) => Self::Link(link),
            None if fragment == LESSONS => Self::Lessons,
            None if fragment.is_empty() => Self::Own,
            // The page has no anchors, so this is what is left of a link.
            None => return Err(LinkError::Damaged),
        })
    }
}

/// The fragment of a URL, without its `#`.
pub fn fragment_of(url: &str) -> &str {
    url.split_once('#').map_or("", |(_, fragment)| fragment)
}

/// A URL's query, without its `?`.
pub fn query_of(url: &str) -> &str {
    url.split('#').next().and_then(|start| start.split_once('?')).map_or("", |(_, query)| query)
}

/// The fragment in a pasted code or link, or why there is none.
pub fn pasted_fragment(text: &str) -> Result<String, String> {
    match Link::parse(text).map_err(|error| error.to_string())? {
        Some(_) => Ok(text.split_once('#').map_or(text, |(_, fragment)| fragment).split_whitespace().collect()),
        None => Err("This is not a code or a link from Driftlens.".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_empty_fragment_leads_to_the_users_own_work() {
        assert_eq!(Route::parse(""), Ok(Route::Own));
        assert_eq!(Route::parse(LESSONS), Ok(Route::Lessons));
        assert_eq!(Route::parse("exam"), Err(LinkError::Damaged));
    }

    #[test]
    fn a_course_may_have_a_whole_url() {
        assert!(matches!(Route::parse("course=https://a/lab.yaml"), Ok(Route::Link(_))));
    }

    #[test]
    fn a_question_mark_in_the_fragment_starts_no_query() {
        assert_eq!(query_of("https://a/#course=b?embed"), "");
        assert_eq!(query_of("https://a/?embed#c"), "embed");
    }

    #[test]
    fn a_code_and_a_link_to_another_copy_give_the_same_fragment() {
        assert_eq!(pasted_fragment(" example=\nwhole-spec"), Ok("example=whole-spec".into()));
        assert_eq!(pasted_fragment("https://a/#example=whole-spec"), Ok("example=whole-spec".into()));
        assert!(pasted_fragment("hello").is_err());
    }
}
