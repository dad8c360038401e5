//! Values as Go's `fmt` prints them, and integers as Go reads them.

use driftlens_manifest::Value;

/// The prefixes of integers that are not decimal.
const BASES: [(&str, u32); 4] = [("0x", 16), ("0o", 8), ("0b", 2), ("0", 8)];

/// The value as Go prints it with `%v`.
pub fn display(value: &Value) -> String {
    let mut text = String::new();
    write(value, &mut text);
    text
}

fn write(value: &Value, text: &mut String) {
    match value {
        Value::Null => text.push_str("<nil>"),
        Value::String(own) => text.push_str(own),
        // This is how a million becomes `1e+06`.
        Value::Float(number) if *number != 0.0 && !(1e-4..1e6).contains(&number.abs()) => {
            text.push_str(&scientific(*number))
        }
        Value::List(_) | Value::Map(_) => write_collection(value, text),
        other => text.push_str(&other.to_string()),
    }
}

/// `[a b]`, or `map[a:1 b:2]`.
fn write_collection(collection: &Value, text: &mut String) {
    text.push_str(if collection.as_map().is_some() { "map[" } else { "[" });
    for (position, (step, member)) in collection.members().enumerate() {
        if position > 0 {
            text.push(' ');
        }
        if let Some(key) = step.key() {
            text.extend([key, ":"]);
        }
        write(member, text);
    }
    text.push(']');
}

/// The exponent has a sign, and at least two digits.
fn scientific(number: f64) -> String {
    let plain = format!("{number:e}");
    let (digits, exponent) = plain.split_once('e').unwrap_or((&plain, "0"));
    format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
}

/// An integer as Go source writes it: with a sign, underscores, and a prefix for its base.
pub(crate) fn integer(text: &str) -> Option<i64> {
    let plain = text.replace('_', "").to_ascii_lowercase();
    let (sign, unsigned) = plain.split_at(usize::from(plain.starts_with(['-', '+'])));
    for (prefix, base) in BASES {
        if let Some(digits) = unsigned.strip_prefix(prefix)
            && !digits.is_empty()
        {
            return i64::from_str_radix(&format!("{sign}{digits}"), base).ok();
        }
    }
    plain.parse().ok()
}

/// `%q`, unless the text has a control character that Go and JSON escape differently.
pub(crate) fn quoted(text: &str) -> Option<String> {
    if text.contains(|character: char| character.is_control() && !matches!(character, '\n' | '\r' | '\t')) {
        return None;
    }
    Some(Value::from(text).to_string())
}

/// `fmt.Sprint`, which puts a space between two values of which neither is a string.
pub(crate) fn print(values: &[Value]) -> String {
    let mut text = String::new();
    for (at, value) in values.iter().enumerate() {
        if at > 0 && values[at - 1].as_str().is_none() && value.as_str().is_none() {
            text.push(' ');
        }
        write(value, &mut text);
    }
    text
}

/// `fmt.Sprintf` for `%s`, `%v`, `%d`, `%q`, `%t` and `%f`. Gives nothing for the rest, or where a value does not fit.
pub(crate) fn printf(pattern: &str, values: &[Value]) -> Option<String> {
    let mut values = values.iter();
    let mut output = String::new();
    let mut rest = pattern;
    while let Some((before, after)) = rest.split_once('%') {
        let (directive, after) = Directive::parse(after)?;
        output += before;
        if directive.verb == '%' {
            output.push('%');
        } else {
            output += &directive.padded(&directive.apply(values.next()?)?);
        }
        rest = after;
    }
    values.next().is_none().then(|| output + rest)
}

/// What follows a `%`, as in `%08.2f`.
struct Directive {
    pads_with_zeros: bool,
    width: u8,
    precision: Option<u8>,
    verb: char,
}

impl Directive {
    /// The directive at the start of a text, and what follows it.
    fn parse(text: &str) -> Option<(Self, &str)> {
        let (numbers, rest) =
            text.split_at(text.find(|character: char| !character.is_ascii_digit() && character != '.')?);
        let (width, precision) = match numbers.split_once('.') {
            Some((width, precision)) => (width, Some(precision.parse().ok()?)),
            None => (numbers, None),
        };
        let verb = rest.chars().next()?;
        let pads_with_zeros = width.starts_with('0');
        let width = if width.is_empty() { 0 } else { width.parse().ok()? };
        Some((Self { pads_with_zeros, width, precision, verb }, &rest[verb.len_utf8()..]))
    }

    fn apply(&self, value: &Value) -> Option<String> {
        let verb = self.verb;
        match (verb, value) {
            // Zeros would go after the sign.
            (_, Value::Int(..0)) if self.pads_with_zeros => None,
            (_, Value::Float(number)) if self.pads_with_zeros && *number < 0.0 => None,
            ('f', Value::Float(number)) => Some(format!("{number:.*}", self.precision.map_or(6, usize::from))),
            _ if self.precision.is_some() => None,
            // Go would pad each member, and the value within its complaint.
            (_, Value::List(_) | Value::Map(_)) | ('d' | 's', Value::Float(_) | Value::Null) if self.width > 0 => None,
            ('v', _) | ('s', Value::String(_)) | ('d', Value::Int(_)) | ('t', Value::Bool(_)) => Some(display(value)),
            ('q', Value::String(text)) => quoted(text),
            ('d' | 's', Value::Float(_)) => Some(format!("%!{verb}(float64={})", display(value))),
            ('d' | 's', Value::Null) => Some(format!("%!{verb}(<nil>)")),
            _ => None,
        }
    }

    fn padded(&self, text: &str) -> String {
        let padding = if self.pads_with_zeros { "0" } else { " " };
        padding.repeat(usize::from(self.width).saturating_sub(text.chars().count())) + text
    }
}
