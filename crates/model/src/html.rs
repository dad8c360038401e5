//! Puts any text into HTML or SVG so that it shows as itself.

use std::fmt::Write;

/// Text for an element or a quoted attribute. It is ASCII on one line, so it needs no declared encoding, and Markdown
/// and template languages around it find nothing to act on.
pub fn text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            ' '..='~' if !matches!(character, '{' | '}' | '`') => escaped.push(character),
            // XML has no way to write these.
            '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}' => escaped += "&#65533;",
            _ => _ = write!(escaped, "&#{};", u32::from(character)),
        }
    }
    escaped
}

/// One of the engine's sentences, which have code between backticks.
pub fn prose(sentence: &str) -> String {
    let parts = sentence.split('`').enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { element("code", part) } else { text(part) }).collect()
}

/// An element that holds only this text.
pub fn element(tag: &str, content: &str) -> String {
    format!("<{tag}>{}</{tag}>", text(content))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_markup_but_a_sentences_code() {
        assert_eq!(
            text("<a b=\"&\">{{é}}\n\0"),
            "&lt;a b=&quot;&amp;&quot;&gt;&#123;&#123;&#233;&#125;&#125;&#10;&#65533;"
        );
        assert_eq!(prose("`<b>` is <i>"), "<code>&lt;b&gt;</code> is &lt;i&gt;");
    }
}
