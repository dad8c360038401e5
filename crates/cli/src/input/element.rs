//! The `<drift-lens>` elements of a Markdown file. One counts where its tag starts a line, outside a code block.

use std::ops::Range;

use super::example::{Embed, Example};

const OPENING_TAG: &str = "<drift-lens";
const CLOSING_TAG: &str = "</drift-lens>";

/// The elements in a stretch of the page that has no code block. The stretch starts on `first_line`.
pub fn find(page: &str, prose: Range<usize>, first_line: u32) -> Vec<Embed> {
    let mut elements = Vec::new();
    let mut line_start = prose.start;
    let mut read_up_to = prose.start;
    for (line, number) in page[prose.clone()].split_inclusive('\n').zip(first_line..) {
        if line_start >= read_up_to && starts_element(line) {
            let rest = &page[line_start..prose.end];
            let element = rest.find(CLOSING_TAG).map_or(rest, |end| &rest[..end]);
            let tag_length = element.find('>').map_or(element.len(), |end| end + 1);
            let (tag, content) = element.split_at(tag_length);
            read_up_to = line_start + if tag.ends_with("/>") { tag.len() } else { element.len() };
            if let Some(src) = src_attribute(tag) {
                elements.push(Embed::Linked { line: number, src });
            } else if rest.len() > element.len() {
                elements.push(Embed::Inline(own_text(content, line_start + tag_length, number)));
            }
        }
        line_start += line.len();
    }
    elements
}

fn starts_element(line: &str) -> bool {
    let after_name = line.trim_start().strip_prefix(OPENING_TAG);
    after_name.is_some_and(|rest| rest.starts_with(|next: char| next == '>' || next.is_whitespace()))
}

fn src_attribute(tag: &str) -> Option<String> {
    let (_, value) = tag.split_once("src=").filter(|(before, _)| before.ends_with(char::is_whitespace))?;
    let value = match value.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split(['"', '\'']).next()?,
        None => value.split([' ', '\t', '\r', '\n', '>']).next()?,
    };
    Some(html_escape::decode_html_entities(value).into_owned())
}

/// As the embed script takes it: the text of `<code>`, or else of `<pre>`, or else all, without its shared indentation.
fn own_text(content: &str, content_start: usize, line: u32) -> Example {
    let bytes = inside(content, "code").or_else(|| inside(content, "pre")).unwrap_or(0..content.len());
    let text = &content[bytes.clone()];
    let written_lines = text.lines().filter(|line| !line.trim().is_empty());
    let indentation =
        written_lines.map(|line| line.len() - line.trim_start_matches([' ', '\t']).len()).min().unwrap_or(0);

    let mut example = Example::new(line);
    let mut line_start = content_start + bytes.start;
    for line in text.trim_end().split_inclusive('\n') {
        let margin = if line.trim().is_empty() { 0 } else { indentation };
        example.push_line(&html_escape::decode_html_entities(&line[margin..]), line_start + margin);
        line_start += line.len();
    }
    example
}

/// The bytes between the tags of the first element with this name.
fn inside(html: &str, name: &str) -> Option<Range<usize>> {
    let tag = html.find(&format!("<{name}"))?;
    let start = tag + html[tag..].find('>')? + 1;
    let end = start + html[start..].find(&format!("</{name}>"))?;
    Some(start..end)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(page: &str) -> Vec<String> {
        let describe = |element| match element {
            Embed::Linked { line, src } => format!("{line}: src {src}"),
            Embed::Inline(example) => format!("{}: {}", example.line, example.text),
        };
        find(page, 0..page.len(), 1).into_iter().map(describe).collect()
    }

    #[test]
    fn finds_a_file_or_the_elements_own_text() {
        let page = "<drift-lens readonly\n  src=\"a b.yaml\"></drift-lens>\n<drift-lens src=c.yaml />\n\
            <drift-lens>\n  <pre>\n    a: b &gt; c\n\n      d\n  </pre>\n</drift-lens>\n";
        assert_eq!(found(page), ["1: src a b.yaml", "3: src c.yaml", "4: \na: b > c\n\n  d"]);
    }

    #[test]
    fn an_element_that_is_only_mentioned_is_none() {
        assert_eq!(found("Write `<drift-lens src=\"a\">`.\n<drift-lenses src=\"b\">\n"), [""; 0]);
    }
}
