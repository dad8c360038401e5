//! The snippets that put a scenario into another page.

use driftlens_model::embed::{self, Options, Panel};
use driftlens_model::link::LinkError;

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
            Self::Element => Ok(embed::element_snippet(page, file, view.in_link(ViewName::default()), options)),
            Self::Markdown => Ok(embed::markdown_snippet(file)),
        }
    }
}

/// Shows or hides a panel. The last one stays.
pub fn toggle(options: &mut Options, panel: Panel) {
    let is_to_show = |other: &Panel| if *other == panel { !options.shows(panel) } else { options.shows(*other) };
    let panels: Vec<_> = Panel::ALL.into_iter().filter(is_to_show).collect();
    if !panels.is_empty() {
        options.panels = panels;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn panels_keep_their_order_and_the_last_one_stays() {
        let mut options = Options { panels: vec![Panel::Table], ..Options::default() };
        toggle(&mut options, Panel::Table);
        toggle(&mut options, Panel::Rules);
        assert_eq!(options.panels, [Panel::Rules, Panel::Table]);
    }
}
