//! What the address asks the page to show.

use driftlens_model::link::{Link, LinkError};

use super::view_name::ViewName;

/// The fragment of the list of courses.
pub const LESSONS: &str = "lessons";

/// The fragment of the audit of a folder.
pub const AUDIT: &str = "audit";

const VIEW_FIELD: &str = "view=";

/// Where a fragment leads.
#[derive(Debug, PartialEq)]
pub enum Route {
    /// To a view of the user's own work.
    Own(ViewName),
    /// To the list of courses.
    Lessons,
    /// To the audit of a folder.
    Audit,
    /// To what a link holds.
    Link(Link),
}

impl Route {
    /// Reads a fragment without its `#`.
    pub fn parse(fragment: &str) -> Result<Self, LinkError> {
        if fragment == LESSONS {
            return Ok(Self::Lessons);
        }
        if fragment == AUDIT {
            return Ok(Self::Audit);
        }
        if fields_besides_view(fragment).is_empty() {
            return Ok(Self::Own(ViewName::parse(fragment.trim_start_matches(VIEW_FIELD))));
        }
        // The page has no anchors, so anything else is a link or what is left of one.
        Link::parse(&format!("#{fragment}"))?.map(Self::Link).ok_or(LinkError::Damaged)
    }
}

/// An entry of the browser's history.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Address {
    /// What follows the `#`.
    pub fragment: String,
    /// The id of the scenario that was edited here. It stays out of the URL, since it means nothing to anyone else.
    pub scenario_id: Option<String>,
}

impl Address {
    /// A view of the user's own scenario with this id.
    pub fn own(scenario_id: String, view: ViewName) -> Self {
        Self { fragment: String::new(), scenario_id: Some(scenario_id) }.with_view(view)
    }

    /// What a fragment names, as it was sent.
    pub fn of_fragment(fragment: String) -> Self {
        Self { fragment, scenario_id: None }
    }

    /// Another view of the same scenario.
    pub fn with_view(self, view: ViewName) -> Self {
        let mut fields = fields_besides_view(&self.fragment);
        let field = format!("{VIEW_FIELD}{}", view.as_str());
        if fields.first().is_some_and(|first| first.starts_with("v=")) {
            // The payload stays last, so that any cut falls into what can be verified.
            fields.insert(1, &field);
        } else if !fields.is_empty() || view != ViewName::default() {
            fields.push(&field);
        }
        Self { fragment: fields.join("&"), scenario_id: self.scenario_id }
    }
}

fn fields_besides_view(fragment: &str) -> Vec<&str> {
    fragment.split('&').filter(|field| !field.is_empty() && !field.starts_with(VIEW_FIELD)).collect()
}

/// The fragment of a URL, without its `#`.
pub fn fragment_of(url: &str) -> &str {
    url.split_once('#').map_or("", |(_, fragment)| fragment)
}

/// A URL's query, without its `?`.
pub fn query_of(url: &str) -> &str {
    url.split('#').next().and_then(|start| start.split_once('?')).map_or("", |(_, query)| query)
}

/// Why a pasted text cannot be opened.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PastedLinkError {
    /// It is a link that cannot be read.
    #[error(transparent)]
    Unreadable(#[from] LinkError),
    /// It is some other text.
    #[error("This is not a code or a link from Driftlens.")]
    NoLink,
}

/// The fragment in a pasted code or link.
pub fn pasted_fragment(text: &str) -> Result<String, PastedLinkError> {
    if Link::parse(text)?.is_none() {
        return Err(PastedLinkError::NoLink);
    }
    let fragment = text.split_once('#').map_or(text, |(_, fragment)| fragment);
    Ok(fragment.split_whitespace().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_view_alone_leads_to_the_users_own_work() {
        assert_eq!(Route::parse(""), Ok(Route::Own(ViewName::Erased)));
        assert_eq!(Route::parse("view=sync"), Ok(Route::Own(ViewName::Sync)));
        assert_eq!(Route::parse(LESSONS), Ok(Route::Lessons));
        assert_eq!(Route::parse("exam"), Err(LinkError::Damaged));
        assert_eq!(Route::parse("v=1&view=sync"), Err(LinkError::Damaged));
    }

    #[test]
    fn another_view_keeps_the_rest_of_the_fragment() {
        let on = |fragment: &str, view| Address::of_fragment(fragment.into()).with_view(view).fragment;
        assert_eq!(on("view=sync", ViewName::Erased), "");
        assert_eq!(on("", ViewName::Verdict), "view=verdict");
        assert_eq!(on("example=retries", ViewName::Erased), "example=retries&view=erased");
        assert_eq!(on("v=1&view=sync&scenario=eNq", ViewName::Verdict), "v=1&view=verdict&scenario=eNq");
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
        assert_eq!(pasted_fragment("hello"), Err(PastedLinkError::NoLink));
    }
}
