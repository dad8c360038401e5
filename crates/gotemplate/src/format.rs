//! Values as Go's `fmt` prints them.

use driftlens_manifest::Value;

/// The value as Go prints it with `%v`.
pub fn display(value: &Value) -> String {
    let joined = |parts: Vec<String>| parts.join(" ");
    match value {
        Value::Null => "<nil>".into(),
        Value::String(text) => text.to_string(),
        // This is how a million in the parameters becomes `1e+06`.
        Value::Float(number) if *number != 0.0 && !(1e-4..1e6).contains(&number.abs()) => {
            let plain = format!("{number:e}");
            let (digits, exponent) = plain.split_once('e').unwrap_or((&plain, "0"));
            format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
        }
        Value::List(items) => format!("[{}]", joined(items.iter().map(display).collect())),
        Value::Map(_) => format!(
            "map[{}]",
            joined(value.entries().iter().map(|(key, member)| format!("{key}:{}", display(member))).collect())
        ),
        other => other.to_string(),
    }
}

/// An integer as Go source writes it: with a sign, underscores, and a prefix for its base, which `0` alone is too.
pub(super) fn integer(text: &str) -> Option<i64> {
    let plain = text.replace('_', "").to_ascii_lowercase();
    let (sign, digits) = plain.split_at(usize::from(plain.starts_with(['-', '+'])));
    let based = |(prefix, base)| Some((digits.strip_prefix(prefix).filter(|rest: &&str| !rest.is_empty())?, base));
    let (digits, base) =
        [("0x", 16), ("0o", 8), ("0b", 2), ("0", 8)].into_iter().find_map(based).unwrap_or((digits, 10));
    i64::from_str_radix(&format!("{sign}{digits}"), base).ok()
}

/// `%q`, unless the text has a control character that Go and JSON escape differently.
pub(super) fn quoted(text: &str) -> Option<String> {
    (!text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\r' | '\t')))
        .then(|| Value::from(text).to_string())
}

/// `fmt.Sprint`, which puts a space between two values of which neither is a string.
pub(super) fn print(values: &[Value]) -> String {
    let is_spaced = |at: usize| at > 0 && values[at - 1].as_str().is_none() && values[at].as_str().is_none();
    values
        .iter()
        .enumerate()
        .map(|(at, value)| format!("{}{}", if is_spaced(at) { " " } else { "" }, display(value)))
        .collect()
}

/// `fmt.Sprintf` for `%s`, `%v`, `%d`, `%q`, `%t` and `%f`. Gives nothing for the rest, or where a value does not fit.
pub(super) fn printf(pattern: &str, values: &[Value]) -> Option<String> {
    let (mut values, mut output, mut rest) = (values.iter(), String::new(), pattern);
    while let Some((before, after)) = rest.split_once('%') {
        let (flags, after) = after.split_at(after.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        let (width, precision) = match flags.split_once('.') {
            Some((width, precision)) => (width, Some(precision.parse::<u8>().ok()?)),
            None => (flags, None),
        };
        let verb = after.chars().next()?;
        let piece = match (verb, if verb == '%' { &Value::Null } else { values.next()? }, precision) {
            ('%', ..) => "%".into(),
            ('v', value, None)
            | ('s', value @ Value::String(_), None)
            | ('d', value @ Value::Int(0..), None)
            | ('t', value @ Value::Bool(_), None) => display(value),
            ('q', value @ Value::String(_), None) => quoted(value.text())?,
            ('f', Value::Float(number), _) if *number >= 0.0 || !width.starts_with('0') => {
                format!("{number:.*}", precision.map_or(6, usize::from))
            }
            ('d', value @ Value::Float(_), None) | ('s', value @ Value::Float(_), None) => {
                format!("%!{verb}(float64={})", display(value))
            }
            ('s' | 'd', Value::Null, None) => format!("%!{verb}(<nil>)"),
            _ => return None,
        };
        let padding = usize::from(if width.is_empty() { 0 } else { width.parse::<u8>().ok()? })
            .saturating_sub(piece.chars().count());
        output.extend([before, &if width.starts_with('0') { "0" } else { " " }.repeat(padding), &piece]);
        rest = &after[1..];
    }
    values.next().is_none().then(|| output + rest)
}
