//! Rewrites a lesson's text, line for line, so that CommonMark finds no nesting in it and hides none of it.

/// An open block of fenced code.
struct Fence<'a> {
    indentation: &'a str,
    backticks: &'a str,
}

pub(super) fn flatten(text: &str) -> String {
    let mut flat = String::new();
    let mut open: Option<Fence<'_>> = None;
    for line in text.lines() {
        let content = line.trim_start();
        match &open {
            Some(fence) if content.starts_with(fence.backticks) => {
                flat += fence.backticks;
                open = None;
            }
            Some(fence) => flat += line.strip_prefix(fence.indentation).unwrap_or(line),
            None if content.starts_with("```") => {
                let backticks = &content[..content.len() - content.trim_start_matches('`').len()];
                open = Some(Fence { indentation: &line[..line.len() - content.len()], backticks });
                flat += backticks;
            }
            None => flat += &prose_line(content),
        }
        flat.push('\n');
    }
    flat
}

fn prose_line(line: &str) -> String {
    let Some((marker, content)) = line.trim_end().split_once(' ') else { return as_text(line) };
    let is_number = |digits: &str| matches!(digits.len(), 1 | 2) && digits.bytes().all(|byte| byte.is_ascii_digit());
    if matches!(marker, "-" | "*" | "+") {
        format!("- {}", as_text(content.trim_start()))
    } else if marker.strip_suffix('.').is_some_and(is_number) {
        // Only a list that starts at 1 can follow a paragraph directly.
        format!("1. {}", as_text(content.trim_start()))
    } else if marker.bytes().all(|byte| byte == b'#') {
        format!("# {content}")
    } else {
        as_text(line)
    }
}

/// Escapes what would start a block: a list, a heading or its underline, a quotation, code, a rule, or a link's definition.
fn as_text(text: &str) -> String {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let marker = rest.split([' ', '\t']).next().unwrap_or_default();
    let starts_block = if digits.is_empty() {
        let is_all_marks = !marker.is_empty() && marker.chars().all(|character| "-=_*+#".contains(character));
        let defines_link =
            rest.starts_with('[') && rest.split_once(']').is_some_and(|(_, after)| after.starts_with(':'));
        let opens_fence = rest.starts_with("~~~") || rest.strip_prefix("```").is_some_and(|info| !info.contains('`'));
        is_all_marks || opens_fence || defines_link || rest.starts_with('>')
    } else {
        matches!(marker, "." | ")")
    };
    if starts_block { format!("{digits}\\{rest}") } else { text.into() }
}
