//! The bytes that pass between the page and its worker. Nothing is stored in this form, and both ends are of one build.
//!
//! Reading a field cannot fail: past a fault it gives zeros, and the message is refused at its end. That spares the
//! code to give up at each field, which makes serde's JSON reader twenty times as large, and Borsh's four times.

use std::collections::BTreeMap;

pub(crate) use driftlens_derive::Wire;
use serde_json::Value;

/// What can be part of a message.
pub trait Wire {
    /// Adds its bytes.
    fn put(&self, out: &mut Vec<u8>);
    /// Takes its bytes.
    fn take(reader: &mut Reader<'_>) -> Self;
}

/// A message as bytes.
pub fn write(message: &impl Wire) -> Vec<u8> {
    let mut out = Vec::new();
    message.put(&mut out);
    out
}

/// The message that these bytes start with.
pub fn read<T: Wire>(bytes: &[u8]) -> Option<T> {
    let mut reader = Reader { rest: bytes, is_sound: true };
    Some(T::take(&mut reader)).filter(|_| reader.is_sound)
}

/// What is left of a message.
pub struct Reader<'a> {
    rest: &'a [u8],
    is_sound: bool,
}

impl Reader<'_> {
    /// A number below `end`. A list's length is below the count of bytes left, so no fault can make a long one.
    fn below(&mut self, end: u64) -> u64 {
        let number = u64::take(self);
        if number >= end {
            (self.rest, self.is_sound) = (&[], false);
            return 0;
        }
        number
    }

    pub(crate) fn tag(&mut self, variants: u8) -> u8 {
        self.below(variants.into()) as u8
    }

    fn length(&mut self) -> usize {
        self.below(self.rest.len() as u64) as usize
    }
}

/// Seven bits to a byte, the lowest first.
impl Wire for u64 {
    fn put(&self, out: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            out.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        out.push(rest as u8);
    }

    fn take(reader: &mut Reader<'_>) -> Self {
        let (mut number, mut shift) = (0, 0);
        while let [byte, rest @ ..] = reader.rest {
            (number, shift, reader.rest) = (number | Self::from(byte & 0x7f).wrapping_shl(shift), shift + 7, rest);
            if *byte < 0x80 {
                return number;
            }
        }
        reader.is_sound = false;
        0
    }
}

macro_rules! as_u64 {
    ($($type:ty: $put:expr, $take:expr;)*) => {$(
        impl Wire for $type {
            fn put(&self, out: &mut Vec<u8>) {
                u64::put(&$put(*self), out);
            }

            fn take(reader: &mut Reader<'_>) -> Self {
                $take(u64::take(reader))
            }
        }
    )*};
}

as_u64! {
    bool: u64::from, |number| number != 0;
    u32: u64::from, |number| number as u32;
    usize: |number| number as u64, |number| number as usize;
    i64: i64::cast_unsigned, u64::cast_signed;
    f64: f64::to_bits, f64::from_bits;
}

impl Wire for String {
    fn put(&self, out: &mut Vec<u8>) {
        self.len().put(out);
        out.extend_from_slice(self.as_bytes());
    }

    fn take(reader: &mut Reader<'_>) -> Self {
        let length = reader.length();
        let text = reader.rest.split_off(..length).and_then(|bytes| str::from_utf8(bytes).ok());
        reader.is_sound &= text.is_some();
        text.unwrap_or_default().to_owned()
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.len().put(out);
        for item in self {
            item.put(out);
        }
    }

    fn take(reader: &mut Reader<'_>) -> Self {
        let mut items = Self::new();
        for _ in 0..reader.length() {
            items.push(T::take(reader));
        }
        items
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(self.is_some().into());
        if let Some(value) = self {
            value.put(out);
        }
    }

    fn take(reader: &mut Reader<'_>) -> Self {
        bool::take(reader).then(|| T::take(reader))
    }
}

impl<T: Wire> Wire for Box<T> {
    fn put(&self, out: &mut Vec<u8>) {
        T::put(self, out);
    }

    fn take(reader: &mut Reader<'_>) -> Self {
        Self::new(T::take(reader))
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }

    fn take(reader: &mut Reader<'_>) -> Self {
        (A::take(reader), B::take(reader))
    }
}

macro_rules! maps {
    ($($type:ty),*) => {$(
        impl Wire for $type {
            fn put(&self, out: &mut Vec<u8>) {
                self.len().put(out);
                for (key, value) in self {
                    key.put(out);
                    value.put(out);
                }
            }

            fn take(reader: &mut Reader<'_>) -> Self {
                let mut entries = Self::new();
                for _ in 0..reader.length() {
                    entries.insert(Wire::take(reader), Wire::take(reader));
                }
                entries
            }
        }
    )*};
}

maps!(BTreeMap<String, Value>, serde_json::Map<String, Value>);

impl Wire for Value {
    fn put(&self, out: &mut Vec<u8>) {
        fn tagged(out: &mut Vec<u8>, tag: u8, value: &impl Wire) {
            out.push(tag);
            value.put(out);
        }
        match self {
            Self::Null => out.push(0),
            Self::Bool(flag) => tagged(out, 1, flag),
            Self::Number(number) if let Some(natural) = number.as_u64() => tagged(out, 2, &natural),
            Self::Number(number) if let Some(negative) = number.as_i64() => tagged(out, 3, &negative),
            Self::Number(number) => tagged(out, 4, &number.as_f64().unwrap_or_default()),
            Self::String(text) => tagged(out, 5, text),
            Self::Array(items) => tagged(out, 6, items),
            Self::Object(entries) => tagged(out, 7, entries),
        }
    }

    fn take(reader: &mut Reader<'_>) -> Self {
        match reader.tag(8) {
            0 => Self::Null,
            1 => bool::take(reader).into(),
            2 => u64::take(reader).into(),
            3 => i64::take(reader).into(),
            4 => f64::take(reader).into(),
            5 => Self::String(Wire::take(reader)),
            6 => Self::Array(Wire::take(reader)),
            _ => Self::Object(Wire::take(reader)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;
    use crate::worker::Query;

    fn scenario() -> Scenario {
        let json = r#"{"version": 1, "live": "😀", "strings": [{"text": "a", "expect": "kept", "note": null}],
            "syncWaves": {}, "later": [true, -1, 18446744073709551615, 0.1, 1.0, {"b": [[]]}]}"#;
        serde_json::from_str(json).unwrap()
    }

    #[test]
    fn structs_enums_and_free_form_json_arrive_as_they_were() {
        let message =
            (scenario(), vec![Query::TryFix, Query::Cures { resource: 300, difference: 0 }, Query::WriteRepository]);
        assert_eq!(read(&write(&message)), Some(message));
    }

    #[test]
    fn a_message_that_is_cut_short_or_of_no_known_kind_is_not_read() {
        let bytes = write(&scenario());
        assert!((0..bytes.len()).all(|length| read::<Scenario>(&bytes[..length]).is_none()));
        assert_eq!(read::<Query>(&[99]), None);
    }
}
