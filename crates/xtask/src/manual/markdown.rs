//! One Markdown file as HTML, with GitHub's anchors, so that a link works in the repository and on the site alike.

use std::mem;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

/// A page of the manual. Paths are from the project's root, with slashes.
#[derive(Default)]
pub struct Page {
    /// Its Markdown file.
    pub source: String,
    /// Its file in the manual's folder.
    pub address: String,
    pub body: String,
    pub headings: Vec<Heading>,
    /// Its links and images, but for those to other sites.
    pub links: Vec<Link>,
    pub images: Vec<String>,
}

pub struct Heading {
    pub level: HeadingLevel,
    pub id: String,
    pub text: String,
}

pub struct Link {
    pub file: String,
    pub anchor: Option<String>,
}

impl Page {
    /// Its first heading.
    pub fn title(&self) -> &str {
        self.headings.first().map_or(&self.source, |heading| &heading.text)
    }
}

/// Text as it stands in HTML, or in an attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    // Writing to a string cannot fail.
    let _ = pulldown_cmark_escape::escape_html(&mut escaped, text);
    escaped
}

/// The page that the text of the file `source` gives.
pub fn render(source: &str, text: &str) -> Page {
    let events: Vec<_> = Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).collect();
    let page = Page { source: source.to_owned(), address: address_of(source).unwrap_or_default(), ..Page::default() };
    let mut renderer = Renderer { page, ..Renderer::default() };
    let mut body = String::new();
    html::push_html(&mut body, (0..events.len()).map(|index| renderer.rewrite(&events[index..])));
    Page { body, ..renderer.page }
}

/// Where a file of the project is in the manual, if it is a page of it.
fn address_of(file: &str) -> Option<String> {
    if file == "README.md" {
        return Some("index.html".into());
    }
    let name = file.strip_prefix("docs/")?.strip_suffix(".md")?;
    Some(format!("{name}.html"))
}

#[derive(Default)]
struct Renderer {
    page: Page,
    /// Whether the open link leads to a file that only the repository has. The site then shows just its text.
    in_repository_link: bool,
    table: Table,
}

/// The open table. pulldown-cmark aligns cells with inline styles, which the site's policy forbids.
#[derive(Default)]
struct Table {
    alignments: Vec<Alignment>,
    in_head: bool,
    column: usize,
}

impl Renderer {
    /// What to write for the first of these events.
    fn rewrite<'a>(&mut self, events: &[Event<'a>]) -> Event<'a> {
        let markup = |text: &str| Event::InlineHtml(text.to_owned().into());
        match events[0].clone() {
            Event::Start(Tag::Heading { level, .. }) => markup(&self.heading(level, &events[1..])),
            Event::Start(Tag::CodeBlock(kind)) => markup(&code_block(&kind)),
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.contains(':') => markup(&self.link(&dest_url)),
            Event::End(TagEnd::Link) if mem::take(&mut self.in_repository_link) => markup(""),
            Event::Start(Tag::Image { link_type, dest_url, title, id }) if !dest_url.contains(':') => {
                Event::Start(Tag::Image { link_type, dest_url: self.image(&dest_url).into(), title, id })
            }
            Event::Html(text) | Event::InlineHtml(text) if text.starts_with("<!--") => markup(""),
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            event => self.table.markup(&event).map_or(event, markup),
        }
    }

    fn heading(&mut self, level: HeadingLevel, rest: &[Event]) -> String {
        let mut text = String::new();
        for event in rest.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_)))) {
            if let Event::Text(part) | Event::Code(part) = event {
                text.push_str(part);
            }
        }
        let mut slug = text.to_lowercase().replace(' ', "-");
        slug.retain(|letter| letter.is_alphanumeric() || letter == '-' || letter == '_');
        let mut id = slug.clone();
        let mut repeats = 0;
        while self.page.headings.iter().any(|heading| heading.id == id) {
            repeats += 1;
            id = format!("{slug}-{repeats}");
        }
        let opening = format!(r#"<{level} id="{id}">"#);
        self.page.headings.push(Heading { level, id, text });
        opening
    }

    fn link(&mut self, destination: &str) -> String {
        let link = self.resolve(destination);
        let address = address_of(&link.file);
        let fragment = link.anchor.as_ref().map(|anchor| format!("#{anchor}")).unwrap_or_default();
        self.page.links.push(link);
        self.in_repository_link = address.is_none();
        address.map(|address| format!(r#"<a href="{}">"#, escape(&(address + &fragment)))).unwrap_or_default()
    }

    /// The name of the image's copy, which lies beside the pages.
    fn image(&mut self, destination: &str) -> String {
        let link = self.resolve(destination);
        let name = link.file.rsplit('/').next().unwrap_or_default().to_owned();
        self.page.images.push(link.file.clone());
        self.page.links.push(link);
        name
    }

    fn resolve(&self, destination: &str) -> Link {
        let (relative, anchor) = match destination.split_once('#') {
            Some((relative, anchor)) => (relative, Some(anchor.to_owned())),
            None => (destination, None),
        };
        let mut segments: Vec<_> = self.page.source.split('/').collect();
        if !relative.is_empty() {
            segments.pop();
        }
        for segment in relative.split('/') {
            match segment {
                "" | "." => {}
                ".." if !segments.is_empty() => segments.truncate(segments.len() - 1),
                _ => segments.push(segment),
            }
        }
        Link { file: segments.join("/"), anchor }
    }
}

/// The words after the language, such as `view=sync`, become the options of a live example.
fn code_block(kind: &CodeBlockKind) -> String {
    let info = match kind {
        CodeBlockKind::Fenced(info) => info.as_ref(),
        CodeBlockKind::Indented => "",
    };
    let mut words = info.split_whitespace();
    let language = escape(words.next().unwrap_or("text"));
    let mut options = String::new();
    for word in words {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        options += &format!(r#" data-{}="{}""#, escape(name), escape(value));
    }
    // A block that scrolls must be within the keyboard's reach.
    format!(r#"<pre tabindex="0"{options}><code class="language-{language}">"#)
}

impl Table {
    fn markup(&mut self, event: &Event) -> Option<&'static str> {
        match event {
            Event::Start(Tag::Table(alignments)) => {
                self.alignments.clone_from(alignments);
                Some(r#"<div class="table" tabindex="0"><table>"#)
            }
            Event::End(TagEnd::Table) => Some("</tbody></table></div>"),
            Event::Start(tag @ (Tag::TableHead | Tag::TableRow)) => {
                self.in_head = *tag == Tag::TableHead;
                self.column = 0;
                None
            }
            Event::Start(Tag::TableCell) => {
                let is_right = self.alignments.get(self.column) == Some(&Alignment::Right);
                self.column += 1;
                Some(match (self.in_head, is_right) {
                    (true, true) => r#"<th class="right">"#,
                    (true, false) => "<th>",
                    (false, true) => r#"<td class="right">"#,
                    (false, false) => "<td>",
                })
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn body(text: &str) -> String {
        render("docs/a.md", text).body.replace('\n', "")
    }

    #[test]
    fn headings_get_githubs_anchors() {
        let page = render("docs/a.md", "# Is it in sync?\n## Argo CD's `erase`\n## Order\n## Order");
        let ids: Vec<_> = page.headings.iter().map(|heading| &heading.id).collect();
        assert_eq!(ids, ["is-it-in-sync", "argo-cds-erase", "order", "order-1"]);
    }

    #[test]
    fn links_lead_to_pages_and_a_file_of_the_repository_is_only_named() {
        let expected =
            r#"<p><a href="b.html#c">1</a> <a href="index.html">2</a> 3 <a href="https://x.example">4</a></p>"#;
        assert_eq!(body("[1](b.md#c) [2](../README.md) [3](../LICENSE) [4](https://x.example)"), expected);
    }

    #[test]
    fn nothing_needs_an_inline_style_or_script() {
        let html = body("| a | b |\n|---|--:|\n| 1 | <script>2</script> |");
        assert!(html.contains(r#"<td>1</td><td class="right">&lt;script&gt;2&lt;/script&gt;</td>"#), "{html}");
        assert!(!html.contains("style"));
    }

    #[test]
    fn a_live_example_carries_its_options() {
        let expected = r#"<pre tabindex="0" data-view="sync"><code class="language-driftlens">a &lt; b</code></pre>"#;
        assert_eq!(body("```driftlens view=sync\na < b\n```"), expected);
    }
}
