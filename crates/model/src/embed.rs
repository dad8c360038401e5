//! The playground inside another page: the iframe's URL, its messages, and the snippets that authors paste.
//!
//! ```text
//! index.html?embed&panels=rules,table&readonly&theme=dark#v=1&scenario=…
//! ```
//!
//! The query holds the [`Options`], and the fragment a [`Link`]. With no link, the embed waits for a
//! [`Message::Scenario`]. An embed never reads or writes storage. `web/embed` is the other side of this file.

use serde::{Deserialize, Serialize};

use crate::export::fenced;
use crate::link::{Link, LinkError, bare_address};

/// The embed script's file, beside the site's `index.html`.
pub const SCRIPT: &str = "embed.js";

/// The language of the fenced code blocks that the script upgrades.
pub const FENCE_LANGUAGE: &str = "driftlens";

/// The height of an iframe that no script sizes, in CSS pixels. An embed whose panels are not chosen fits in it.
const FIXED_HEIGHT: u32 = 600;

/// A part of the page that an embed can show or leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Panel {
    /// The rules' editor.
    Rules,
    /// The manifests' editors.
    Manifest,
    /// The editor of desired alone.
    Desired,
    /// The editor of live alone.
    Live,
    /// The truth table. Where no other result is chosen, all results of whichever view is open.
    Table,
    /// Synced or OutOfSync.
    Verdict,
    /// The differences behind that.
    Diff,
    /// What a sync would do.
    Plan,
    /// What an ApplicationSet makes.
    Applications,
    /// The findings.
    Findings,
}

impl Panel {
    /// Every panel, in the order of the page.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Its name in a URL.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The embed's colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Theme {
    /// As the reader's system has it.
    #[default]
    Auto,
    /// Dark on light.
    Light,
    /// Light on dark.
    Dark,
}

impl Theme {
    /// Every theme.
    pub const ALL: [Self; 3] = [Self::Auto, Self::Light, Self::Dark];

    /// Its name in a URL and in a message.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }
}

/// How an embed looks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The panels to show, in the order of the page. With none, the embed shows all and keeps to a small height.
    pub panels: Vec<Panel>,
    /// Whether the reader is kept from editing.
    pub read_only: bool,
    /// The colours to start with.
    pub theme: Theme,
}

impl Options {
    /// Reads a URL's query, with or without its `?`. Nothing, unless it has `embed`.
    ///
    /// Names that this release does not know are skipped, so that a page written for a newer one still shows.
    pub fn parse(query: &str) -> Option<Self> {
        let fields = query.trim_start_matches('?').split('&').map(|field| field.split_once('=').unwrap_or((field, "")));
        let field = |name: &str| fields.clone().find(|(key, _)| *key == name).map(|(_, value)| value);
        field("embed")?;
        let wanted = percent_encoding::percent_decode_str(field("panels").unwrap_or_default()).decode_utf8_lossy();
        let is_wanted = |panel: &Panel| wanted.split([',', ' ', '+']).any(|name| name == panel.name());
        Some(Self {
            panels: Panel::ALL.iter().copied().filter(is_wanted).collect(),
            read_only: field("readonly").is_some_and(|value| value != "false"),
            theme: Theme::ALL.into_iter().find(|theme| field("theme") == Some(theme.name())).unwrap_or_default(),
        })
    }

    /// Whether a panel is shown.
    pub fn shows(&self, panel: Panel) -> bool {
        let is_chosen = |panel| self.panels.contains(&panel);
        match panel {
            _ if self.panels.is_empty() || is_chosen(panel) => true,
            Panel::Manifest => is_chosen(Panel::Desired) || is_chosen(Panel::Live),
            Panel::Desired | Panel::Live => is_chosen(Panel::Manifest),
            _ => false,
        }
    }

    /// The iframe's URL. `page` is the playground's address.
    pub fn url(&self, page: &str, link: &Link) -> Result<String, LinkError> {
        let fields = self.fields().into_iter().map(|(name, value)| match value {
            Some(value) => format!("&{name}={value}"),
            None => format!("&{name}"),
        });
        Ok(format!("{}?embed{}#{}", bare_address(page), fields.collect::<String>(), link.fragment()?))
    }

    /// What differs from the default.
    fn fields(&self) -> Vec<(&'static str, Option<String>)> {
        let mut fields = Vec::new();
        if !self.panels.is_empty() {
            let names: Vec<_> = self.panels.iter().map(|panel| panel.name()).collect();
            fields.push(("panels", Some(names.join(","))));
        }
        if self.read_only {
            fields.push(("readonly", None));
        }
        if self.theme != Theme::Auto {
            fields.push(("theme", Some(self.theme.name().to_owned())));
        }
        fields
    }
}

/// What passes between the app and its host. `web/glue/lending.ts` has one more message.
///
/// Each travels as one JSON string, such as
/// `{"driftlens":"height","value":420}`.
///
/// The embed takes messages only from `window.parent`, and the host only from its iframe's window. Both skip whatever
/// they cannot read. The embed posts to any origin, since it tells nothing but its height.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "driftlens", content = "value", rename_all = "camelCase")]
pub enum Message {
    /// To the embed: a code block's text to show. It is also what Reset returns to.
    Scenario(String),
    /// To the embed: the host's colours have changed.
    Theme(Theme),
    /// To the host: the content's height in CSS pixels, which must not depend on the iframe's own. It is posted as
    /// soon as the embed listens, also with nothing to show, and after each change.
    Height(u32),
}

/// HTML for any page: an iframe of a fixed height, with no script.
pub fn iframe_snippet(page: &str, link: &Link, options: &Options, title: &str) -> Result<String, LinkError> {
    let title = html(if title.is_empty() { "Driftlens example" } else { title });
    Ok(format!(
        "<iframe src=\"{}\" title=\"{title}\" loading=\"lazy\" allow=\"clipboard-write\" \
         style=\"width: 100%; height: {FIXED_HEIGHT}px; border: 0\"></iframe>\n",
        html(&options.url(page, link)?)
    ))
}

/// HTML for a page that may run a script: an element that sizes itself and follows the page's theme.
///
/// `scenario_file` is the answer to [`Query::WriteScenario`](crate::worker::Query::WriteScenario).
pub fn element_snippet(page: &str, scenario_file: &str, view: &str, options: &Options) -> String {
    let view = (!view.is_empty()).then(|| ("view", Some(view.to_owned())));
    let attributes = options.fields().into_iter().chain(view).map(|(name, value)| match value {
        Some(value) => format!(" {name}=\"{}\"", html(&value)),
        None => format!(" {name}"),
    });
    // In Markdown an empty line would end the HTML.
    let text = html(scenario_file).replace("\n\n", "\n&#10;");
    format!("{}<drift-lens{}>\n<pre>{text}</pre>\n</drift-lens>\n", script_tag(page), attributes.collect::<String>())
}

/// Markdown for a site that loads the script: a fenced code block, which `driftlens check` can verify.
pub fn markdown_snippet(scenario_file: &str) -> String {
    fenced(FENCE_LANGUAGE, scenario_file)
}

/// The HTML that loads the embed script from the playground at `page`.
pub fn script_tag(page: &str) -> String {
    let address = bare_address(page);
    let folder = address.rfind('/').map_or("", |slash| &address[..=slash]);
    format!("<script src=\"{}{SCRIPT}\" defer></script>\n", html(folder))
}

fn html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::Target;

    const PAGE: &str = "https://example.com/lens/index.html?old#old";

    fn options() -> Options {
        Options { panels: vec![Panel::Rules, Panel::Table], read_only: true, theme: Theme::Dark }
    }

    #[test]
    fn options_survive_a_url() {
        let url = options().url(PAGE, &Link::to(Target::Example("a".into()))).unwrap();
        assert_eq!(url, "https://example.com/lens/index.html?embed&panels=rules,table&readonly&theme=dark#example=a");
        assert_eq!(Options::parse("?embed=&panels=table%2C+rules&readonly=&theme=dark"), Some(options()));
    }

    #[test]
    fn a_page_is_an_embed_only_when_it_is_told_so() {
        assert_eq!(Options::parse("?theme=dark&embedded"), None);
        assert_eq!(Options::parse("embed&panels=newer&theme=sepia&readonly=false"), Some(Options::default()));
    }

    #[test]
    fn the_manifest_panel_stands_for_both_sides() {
        let shows = |query: &str| {
            let options = Options::parse(query).unwrap();
            [Panel::Manifest, Panel::Desired, Panel::Live].map(|panel| options.shows(panel))
        };
        assert_eq!(shows("embed&panels=manifest"), [true, true, true]);
        assert_eq!(shows("embed&panels=live"), [true, false, true]);
        assert_eq!(shows("embed&panels=verdict"), [false, false, false]);
    }

    #[test]
    fn messages_keep_their_form() {
        let json = |message| serde_json::to_string(&message).unwrap();
        assert_eq!(json(Message::Height(420)), r#"{"driftlens":"height","value":420}"#);
        assert_eq!(json(Message::Theme(Theme::Dark)), r#"{"driftlens":"theme","value":"dark"}"#);
        assert_eq!(json(Message::Scenario("a".into())), r#"{"driftlens":"scenario","value":"a"}"#);
    }

    #[test]
    fn the_users_text_stays_text_in_every_snippet() {
        let link = Link::to(Target::Example("a".into()));
        assert!(iframe_snippet(PAGE, &link, &options(), "\"><b>").unwrap().contains("title=\"&quot;&gt;&lt;b&gt;\""));
        assert_eq!(
            element_snippet(PAGE, "a: </pre>\n\nb\n", "", &options()),
            "<script src=\"https://example.com/lens/embed.js\" defer></script>\n\
             <drift-lens panels=\"rules,table\" readonly theme=\"dark\">\n\
             <pre>a: &lt;/pre&gt;\n&#10;b\n</pre>\n</drift-lens>\n"
        );
        assert_eq!(markdown_snippet("a: |\n  ```\n"), "````driftlens\na: |\n  ```\n````\n");
    }
}
