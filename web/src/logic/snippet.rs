//! The snippets that put a scenario into another page.

use driftlens_model::embed::{self, Options};
use driftlens_model::link::LinkError;

use super::embed_view;
use super::outgoing::{self, Outgoing};
use super::view_name::ViewName;

/// What kind of page a snippet is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// Any page.
    Iframe,
    /// One that may run a script.
    Element,
    /// A documentation site that loads the script.
    Markdown,
}

impl Format {
    /// Every format, the one that asks least of the page first.
    pub const ALL: [Self; 3] = [Self::Iframe, Self::Element, Self::Markdown];

    /// Its button's label.
    pub fn label(self) -> &'static str {
        match self {
            Self::Iframe => "Iframe",
            Self::Element => "HTML element",
            Self::Markdown => "Markdown",
        }
    }

    /// When to choose it. `page` is the playground's address.
    pub fn about(self, page: &str) -> String {
        match self {
            Self::Iframe => "Works in any page or wiki, with no script. Its height is fixed.".to_owned(),
            Self::Element => "Sizes itself and follows the page’s theme. It needs one small script.".to_owned(),
            Self::Markdown => format!(
                "A code block for MkDocs, Docusaurus or Hugo, which `driftlens check` can verify. \
                 The site loads `{}` once.",
                embed::script_tag(page).trim_end()
            ),
        }
    }

    /// The snippet.
    pub fn write(
        self,
        page: &str,
        outgoing: &Outgoing,
        view: ViewName,
        options: &Options,
    ) -> Result<String, LinkError> {
        let Outgoing { scenario, file, .. } = outgoing;
        match self {
            Self::Iframe => embed::iframe_snippet(page, &outgoing::link(scenario, view), options, &scenario.title),
            Self::Element => {
                Ok(embed::element_snippet(page, file, view.in_link(embed_view::of_block(scenario)), options))
            }
            Self::Markdown => Ok(embed::markdown_snippet(file)),
        }
    }
}
