//! Values to YAML, laid out as kubectl prints them: keys sorted, lists level with their key.

use crate::{
    scalar,
    value::{Path, Step, Text, Value},
};

/// The value as a YAML document that ends in a line break.
pub fn to_yaml(value: &Value) -> String {
    let mut text = String::new();
    yaml_lines(value, &mut |_, line| {
        text.push_str(line);
        text.push('\n');
    });
    text
}

/// Calls `emit` with each line of [`to_yaml`], and the path of the innermost node that starts or goes on there.
pub fn yaml_lines(value: &Value, emit: &mut dyn FnMut(&Path, &str)) {
    Writer { line: String::new(), path: Path::default(), emit }.value(value, 0);
}

/// A scalar or an empty collection on one line, in quotes only where it needs them.
pub fn scalar_to_yaml(value: &Value) -> String {
    match value.as_str() {
        Some(text) if is_plain(text) => text.into(),
        Some(text) if text.contains(is_unprintable) => {
            let escape = |c: char| if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
            value.to_string().chars().map(escape).collect()
        }
        Some(text) if text.contains(['"', '\\']) => format!("'{}'", text.replace('\'', "''")),
        _ => value.to_string(),
    }
}

fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn is_plain(text: &str) -> bool {
    const INDICATORS: &str = "?:,[]{}#&*!|>'\"%@`";
    let looks_like_time = text.starts_with(|c: char| c.is_ascii_digit())
        && text.contains([':', '-'])
        && text.chars().all(|c| c.is_ascii_digit() || "-:.+TZ ".contains(c));
    scalar::resolve(text).is_none()
        && text.trim() == text
        && !looks_like_time
        && !text.starts_with(|first| INDICATORS.contains(first))
        && !["- ", "---", "..."].iter().any(|start| text.starts_with(start))
        && !matches!(text, "-" | "<<")
        && !text.ends_with(':')
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.contains(is_unprintable)
}

/// The header for a string that reads best as a literal block.
fn literal_header(text: &str) -> Option<&'static str> {
    let fits = text.contains('\n')
        && !text.starts_with(char::is_whitespace)
        && !text.contains(|c| is_unprintable(c) && c != '\n' && c != '\t')
        && !text.ends_with("\n\n")
        && !text.split('\n').any(|line| line.ends_with([' ', '\t']));
    fits.then_some(if text.ends_with('\n') { "|" } else { "|-" })
}

struct Writer<'a> {
    line: String,
    path: Path,
    emit: &'a mut dyn FnMut(&Path, &str),
}

impl Writer<'_> {
    fn end_line(&mut self) {
        (self.emit)(&self.path, &self.line);
        self.line.clear();
    }

    fn indent(&mut self, indentation: usize) {
        self.line.extend(std::iter::repeat_n(' ', indentation.saturating_sub(self.line.len())));
    }

    fn value(&mut self, value: &Value, indentation: usize) {
        if !value.has_members() {
            return self.leaf(value, indentation.max(2));
        }
        for (step, member) in value.members() {
            self.indent(indentation);
            self.path.0.push(step.clone());
            match step {
                Step::Index(_) => self.item(member, indentation),
                Step::Key(key) => self.entry(key, member, indentation),
            }
            self.path.0.pop();
        }
    }

    fn item(&mut self, item: &Value, indentation: usize) {
        self.line.push_str("- ");
        self.value(item, indentation + 2);
    }

    fn entry(&mut self, key: Text, value: &Value, indentation: usize) {
        self.line.push_str(&scalar_to_yaml(&Value::String(key)));
        self.line.push(':');
        if value.has_members() {
            self.end_line();
        } else {
            self.line.push(' ');
        }
        let is_list = !value.items().is_empty();
        self.value(value, if is_list { indentation } else { indentation + 2 });
    }

    fn leaf(&mut self, value: &Value, indentation: usize) {
        let Some(header) = literal_header(value.text()) else {
            self.line.push_str(&scalar_to_yaml(value));
            return self.end_line();
        };
        self.line.push_str(header);
        self.end_line();
        for line in value.text().lines() {
            self.indent(if line.is_empty() { 0 } else { indentation });
            self.line.push_str(line);
            self.end_line();
        }
    }
}
