//! The Markdown of lessons: paragraphs, headings, flat lists, fenced code, code spans, `*` and `**`, and links.
//!
//! It is a subset so that the browser need not download a full CommonMark parser. HTML, images and links to anything
//! but HTTP are refused. Whatever else it does not know stays text.

use driftlens_model::course::{Block, Inline};

/// Bounds the searches for closing marks, each of which reads to the end of its paragraph.
const MAX_BYTES: usize = 16 * 1024;

/// How deep marks may lie within marks. Deeper ones stay text.
const MAX_DEPTH: usize = 4;

/// Why a text is refused, and at which byte.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Fault {
    pub(super) at: usize,
    pub(super) message: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Blank,
    Fence,
    Heading,
    Bullet,
    Number,
    Text,
}

/// What a line starts, and the length of its marker.
fn classify(line: &str) -> (Line, usize) {
    let text = line.trim_start();
    let (marker, _) = text.split_once(' ').unwrap_or_default();
    let is_number = |digits: &str| (1..=2).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
    let kind = match marker {
        _ if text.is_empty() => return (Line::Blank, 0),
        _ if text.starts_with("```") => return (Line::Fence, 0),
        "-" | "*" | "+" => Line::Bullet,
        _ if !marker.is_empty() && marker.bytes().all(|byte| byte == b'#') => Line::Heading,
        _ if marker.strip_suffix('.').is_some_and(is_number) => Line::Number,
        _ => return (Line::Text, 0),
    };
    (kind, line.len() - text.len() + marker.len())
}

pub(super) fn parse(text: &str) -> Result<Vec<Block>, Fault> {
    if text.len() > MAX_BYTES {
        return Err(Fault { at: 0, message: "one text of a lesson can have 16 KiB" });
    }
    let starts =
        text.split_inclusive('\n').scan(0, |end, line| Some((std::mem::replace(end, *end + line.len()), line)));
    let (mut lines, mut blocks) = (starts.peekable(), Vec::new());
    while let Some((start, line)) = lines.next() {
        let (kind, marker) = classify(line);
        if kind == Line::Fence {
            let fence = &line.trim_start()[..run_length(line.trim_start(), '`')];
            let indentation = &line[..line.len() - line.trim_start().len()];
            let inside = lines.by_ref().map(|(_, line)| line).take_while(|line| !line.trim_start().starts_with(fence));
            let code: String = inside.map(|line| line.strip_prefix(indentation).unwrap_or(line)).collect();
            blocks.push(Block::Code(code.trim_end().into()));
        } else if kind != Line::Blank {
            let mut end = start + line.len();
            while let Some((_, more)) =
                lines.next_if(|(_, next)| kind != Line::Heading && classify(next).0 == Line::Text)
            {
                end += more.len();
            }
            let content = text[start + marker..end].trim_start();
            let content = inlines(content.trim_end(), end - content.len(), 0)?;
            match (kind, blocks.last_mut()) {
                (Line::Bullet, Some(Block::Bullets(items))) | (Line::Number, Some(Block::Numbers(items))) => {
                    items.push(content);
                }
                (Line::Bullet, _) => blocks.push(Block::Bullets(vec![content])),
                (Line::Number, _) => blocks.push(Block::Numbers(vec![content])),
                (Line::Heading, _) => blocks.push(Block::Heading(content)),
                _ => blocks.push(Block::Paragraph(content)),
            }
        }
    }
    Ok(blocks)
}

fn run_length(text: &str, mark: char) -> usize {
    text.len() - text.trim_start_matches(mark).len()
}

/// Running text that starts at the byte `offset` of the whole.
fn inlines(text: &str, offset: usize, depth: usize) -> Result<Vec<Inline>, Fault> {
    let (mut parts, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        if let Some((inline, length)) = marked(rest, offset + at, depth)? {
            parts.push(inline);
            at += length;
            continue;
        }
        let (shown, length) = match first {
            '\\' if rest[1..].starts_with(|next: char| next.is_ascii_punctuation()) => (&rest[1..2], 2),
            '`' | '*' => (&rest[..run_length(rest, first)], run_length(rest, first)),
            _ if first.is_ascii_whitespace() => (" ", rest.len() - rest.trim_ascii_start().len()),
            _ => (&rest[..first.len_utf8()], first.len_utf8()),
        };
        match parts.last_mut() {
            Some(Inline::Text(text)) => text.push_str(shown),
            _ => parts.push(Inline::Text(shown.into())),
        }
        at += length;
    }
    Ok(parts)
}

/// The code, emphasis or link that `text` starts with, and its length.
fn marked(text: &str, at: usize, depth: usize) -> Result<Option<(Inline, usize)>, Fault> {
    let refuse = |message| Err(Fault { at, message });
    let is_http = |url: &str| url.starts_with("https://") || url.starts_with("http://");
    Ok(match text.as_bytes() {
        [b'`', ..] => code_span(text).map(|(code, length)| (Inline::Code(code), length)),
        [b'!', b'[', ..] if link(&text[1..]).is_some() => return refuse("a lesson cannot have images"),
        [b'<', next, ..] if next.is_ascii_alphabetic() || b"/!?".contains(next) => match text[1..].split_once('>') {
            Some((url, _)) if is_http(url) && !url.contains(char::is_whitespace) => {
                Some((Inline::Link { label: vec![Inline::Text(url.into())], url: url.into() }, url.len() + 2))
            }
            _ => return refuse("a lesson cannot have HTML; to show angle brackets, put them between backticks"),
        },
        _ if depth == MAX_DEPTH => None,
        [b'[', ..] => match link(text) {
            Some((label, url)) if is_http(url) => {
                let inline = Inline::Link { label: inlines(label, at + 1, MAX_DEPTH)?, url: url.into() };
                Some((inline, label.len() + url.len() + "[]()".len()))
            }
            Some(_) => return refuse("a lesson's link must start with `https://` or `http://`"),
            None => None,
        },
        [b'*', ..] => {
            let stars = run_length(text, '*');
            let Some(inside) = emphasised(&text[stars..], stars).filter(|_| stars <= 2) else { return Ok(None) };
            let content = inlines(inside, at + stars, depth + 1)?;
            Some((
                if stars == 2 { Inline::Strong(content) } else { Inline::Emphasis(content) },
                inside.len() + 2 * stars,
            ))
        }
        _ => None,
    })
}

fn code_span(text: &str) -> Option<(String, usize)> {
    let (ticks, mut at) = (run_length(text, '`'), 0);
    let mut run = ticks;
    loop {
        at += run + text[at + run..].find('`')?;
        run = run_length(&text[at..], '`');
        if run == ticks {
            return Some((text[ticks..at].lines().map(str::trim).collect::<Vec<_>>().join(" "), at + ticks));
        }
    }
}

/// The label and the URL of `[label](url)`.
fn link(text: &str) -> Option<(&str, &str)> {
    let (label, rest) = text.strip_prefix('[')?.split_once(']')?;
    let (url, _) = rest.strip_prefix('(')?.split_once(')')?;
    (!url.contains(char::is_whitespace)).then_some((label, url))
}

/// What stands before the next run of so many stars that follows a word and is not in code.
fn emphasised(text: &str, stars: usize) -> Option<&str> {
    let mut at = 0;
    while !text.starts_with(char::is_whitespace) {
        at += text[at..].find(['*', '`'])?;
        let run = run_length(&text[at..], '*');
        if run == stars && !text[..at].ends_with(|last: char| last.is_whitespace() || last == '\\') {
            return Some(&text[..at]);
        }
        let code = || code_span(&text[at..]).map_or(run_length(&text[at..], '`'), |(_, length)| length);
        at += if run > 0 { run } else { code() };
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn text(text: &str) -> Inline {
        Inline::Text(text.into())
    }

    #[test]
    fn reads_every_kind_of_block() {
        let blocks = parse("## Why\nOne\n  line.\n\n- a\n  b\n\n- c\n1. d\n```yaml\n- <e>\n\n  f\n```\ng").unwrap();
        let expected = [
            Block::Heading(vec![text("Why")]),
            Block::Paragraph(vec![text("One line.")]),
            Block::Bullets(vec![vec![text("a b")], vec![text("c")]]),
            Block::Numbers(vec![vec![text("d")]]),
            Block::Code("- <e>\n\n  f".into()),
            Block::Paragraph(vec![text("g")]),
        ];
        assert_eq!(blocks, expected);
    }

    #[test]
    fn reads_every_kind_of_mark() {
        let expected = [
            Inline::Strong(vec![text("a "), Inline::Code("**".into())]),
            Inline::Emphasis(vec![text("b")]),
            Inline::Link { label: vec![Inline::Code("c".into())], url: "https://example.com".into() },
            Inline::Code("`<d>".into()),
        ];
        let parts = ["**a `**`**", "*b*", "[`c`](https://example.com)", "`` `<d> ``"];
        assert_eq!(parts.map(|part| inlines(part, 0, 0).unwrap().remove(0)), expected);
    }

    #[test]
    fn a_mark_that_is_not_closed_stays_text() {
        let written = "2 * 3 < 7, a[0], `open, apps_Deployment and **this";
        assert_eq!(inlines(written, 0, 0).unwrap(), [text(written)]);
    }

    #[test]
    fn refuses_html_images_and_other_schemes_where_they_stand() {
        let fault = |written| parse(written).map_err(|fault| (fault.at, fault.message)).unwrap_err();
        assert!(matches!(fault("a\n\n- **b <img src=x>**"), (9, message) if message.contains("HTML")));
        assert!(fault("![a](https://example.com/a.png)").1.contains("images"));
        assert!(fault("[a](javascript:b)").1.contains("https://"));
        assert!(fault("[a](//example.com)").1.contains("https://"));
    }

    proptest! {
        #[test]
        fn a_fault_lies_inside_the_text(written in "([-*`#<>!\\[\\]()\\\\ \n\r\u{a0}é1.a]|http://){0,40}") {
            prop_assert!(parse(&written).err().is_none_or(|fault| written.is_char_boundary(fault.at)));
        }
    }
}
