//! The frame around a page of the manual: `web/manual/page.html`, with its navigation filled in.

use pulldown_cmark::HeadingLevel;

use super::markdown::{Page, escape};

const TEMPLATE: &str = include_str!("../../../../web/manual/page.html");

/// The whole HTML of a page, which is one of `pages`. The first of those is the front page.
pub fn document(page: &Page, pages: &[Page]) -> String {
    // The body goes in last, since a page on templates has braces of its own.
    TEMPLATE
        .replace("{title}", &escape(label(page)))
        .replace("{contents}", &contents(page, pages))
        .replace("{neighbours}", &neighbours(page, pages))
        .replace("{body}", &page.body)
}

fn label(page: &Page) -> &str {
    if page.address == "index.html" { "Overview" } else { page.title() }
}

/// All pages, with the sections of the current one.
fn contents(current: &Page, pages: &[Page]) -> String {
    let mut items = String::new();
    for page in pages {
        let address = escape(&page.address);
        let label = escape(label(page));
        if page.source == current.source {
            items += &format!(r#"<li><a href="{address}" aria-current="page">{label}</a>{}</li>"#, sections(page));
        } else {
            items += &format!(r#"<li><a href="{address}">{label}</a></li>"#);
        }
    }
    format!("<ul>{items}</ul>")
}

fn sections(page: &Page) -> String {
    let mut items = String::new();
    for heading in page.headings.iter().filter(|heading| heading.level == HeadingLevel::H2) {
        items += &format!(r##"<li><a href="#{}">{}</a></li>"##, heading.id, escape(&heading.text));
    }
    if items.is_empty() { items } else { format!("<ul>{items}</ul>") }
}

/// Links to the page before and the page after.
fn neighbours(current: &Page, pages: &[Page]) -> String {
    let link = |page: &Page, relation: &str, caption: &str| {
        let address = escape(&page.address);
        format!(r#"<a rel="{relation}" href="{address}"><small>{caption}</small> {}</a>"#, escape(label(page)))
    };
    let mut links = String::new();
    for [earlier, later] in pages.array_windows() {
        if later.source == current.source {
            links += &link(earlier, "prev", "Previous");
        }
        if earlier.source == current.source {
            links += &link(later, "next", "Next");
        }
    }
    links
}
