//! Values to and from JSON text that needs no places. serde_json does the work, and spells as Go's `encoding/json` does.

use std::{fmt, io};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor},
};
use serde_json::ser::Formatter;

use crate::value::{MAX_DEPTH, Map, Text, Value, intern};

/// The one value that a text holds, if it is JSON that is nested no deeper than [`MAX_DEPTH`].
pub fn parse_json(text: &str) -> Option<Value> {
    try_parse_json(text).ok()
}

/// [`parse_json`], with the reason where it gives nothing.
pub fn try_parse_json(text: &str) -> Result<Value, serde_json::Error> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    // serde_json would stop at 128 levels. `ValueSeed` keeps the limit instead.
    deserializer.disable_recursion_limit();
    let value = Value::deserialize(&mut deserializer)?;
    deserializer.end()?;
    Ok(value)
}

/// The value as Go marshals it, byte for byte: compact, keys sorted, and `<`, `>` and `&` escaped.
pub fn to_json(value: &Value) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = write_json(&mut text, value, GoFormatter { escapes_html: true });
    text
}

/// Compact JSON, with no more escapes than JSON needs.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_json(f, self, GoFormatter { escapes_html: false })
    }
}

fn write_json(out: &mut dyn fmt::Write, value: &Value, formatter: GoFormatter) -> fmt::Result {
    value.serialize(&mut serde_json::Serializer::with_formatter(TextWriter(out), formatter)).map_err(|_| fmt::Error)
}

/// Hands serde_json's output on as text. It writes whole characters only.
struct TextWriter<'a>(&'a mut dyn fmt::Write);

impl io::Write for TextWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        self.0.write_str(text).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Where Go's spelling differs from serde_json's.
struct GoFormatter {
    escapes_html: bool,
}

impl Formatter for GoFormatter {
    fn write_f64<W: io::Write + ?Sized>(&mut self, out: &mut W, number: f64) -> io::Result<()> {
        if number.abs() >= 1e21 {
            out.write_all(format!("{number:e}").replace('e', "e+").as_bytes())
        } else if number != 0.0 && number.abs() < 1e-6 {
            write!(out, "{number:e}")
        } else {
            write!(out, "{number}")
        }
    }

    fn write_string_fragment<W: io::Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        let mut done = 0;
        if self.escapes_html {
            for (at, character) in fragment.char_indices() {
                if matches!(character, '<' | '>' | '&' | '\u{2028}' | '\u{2029}') {
                    write!(out, "{}\\u{:04x}", &fragment[done..at], u32::from(character))?;
                    done = at + character.len_utf8();
                }
            }
        }
        out.write_all(&fragment.as_bytes()[done..])
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Int(number) => serializer.serialize_i64(*number),
            // Only jq makes an infinite number, and it writes the largest one instead.
            Self::Float(number) => serializer.serialize_f64(number.clamp(f64::MIN, f64::MAX)),
            Self::String(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items.iter()),
            Self::Map(_) => serializer.collect_map(self.entries().iter().map(|(key, value)| (&**key, value))),
        }
    }
}

/// Refuses nesting deeper than [`MAX_DEPTH`].
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ValueSeed { depth: 0 }.deserialize(deserializer)
    }
}

/// Reads a value that stands inside so many collections.
#[derive(Clone, Copy)]
struct ValueSeed {
    depth: usize,
}

impl ValueSeed {
    fn for_members<E: de::Error>(self) -> Result<Self, E> {
        if self.depth >= MAX_DEPTH {
            return Err(E::custom(format_args!("it is nested deeper than the limit of {MAX_DEPTH} levels")));
        }
        Ok(Self { depth: self.depth + 1 })
    }
}

impl<'de> DeserializeSeed<'de> for ValueSeed {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ValueSeed {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Int(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(i64::try_from(number).map_or(Value::Float(number as f64), Value::Int))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::String(intern(text)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let seed = self.for_members()?;
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(seed)? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let seed = self.for_members()?;
        let mut entries: Vec<(Text, Value)> = Vec::new();
        while let Some((key, value)) = access.next_entry_seed(seed, seed)? {
            let Value::String(key) = key else { return Err(de::Error::custom("a key must be a string")) };
            entries.push((key, value));
        }
        Ok(Map::sorted(entries).into())
    }
}
