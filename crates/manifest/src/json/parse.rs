//! Strict JSON, read straight into shared values. serde_json's reader would add 20 KB to the download.

use crate::{MAX_DEPTH, Map, Text, Value, text::shared};

/// Why a text gives no value. Only the first is a fault of its grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Syntax,
    TooDeep,
}

/// The one value that a text holds, if it is JSON.
pub fn parse_json(text: &str) -> Option<Value> {
    let mut parser = Parser { text, at: 0, is_lossy: false };
    parser.value(0).ok().filter(|_| parser.peek().is_none() && !parser.is_lossy)
}

/// Whether a text is JSON values, one after the other, up to its end or to the limit on depth.
pub(crate) fn is_json_stream(text: &str) -> bool {
    let mut parser = Parser { text, at: 0, is_lossy: false };
    while parser.peek().is_some() {
        if let Err(fault) = parser.value(0) {
            return fault == Fault::TooDeep;
        }
    }
    true
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    /// Whether it has met a number that no double holds, or half of a surrogate pair.
    is_lossy: bool,
}

impl Parser<'_> {
    fn rest(&self) -> &[u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// The next byte after any white space.
    fn peek(&mut self) -> Option<u8> {
        while let [b' ' | b'\t' | b'\n' | b'\r', ..] = self.rest() {
            self.at += 1;
        }
        self.rest().first().copied()
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_there = self.rest().starts_with(token.as_bytes());
        self.at += if is_there { token.len() } else { 0 };
        is_there
    }

    fn punctuation(&mut self, wanted: u8) -> bool {
        let is_there = self.peek() == Some(wanted);
        self.at += usize::from(is_there);
        is_there
    }

    fn value(&mut self, depth: usize) -> Result<Value, Fault> {
        match self.peek() {
            Some(b'[' | b'{') if depth >= MAX_DEPTH => Err(Fault::TooDeep),
            Some(bracket @ (b'[' | b'{')) => self.collection(bracket == b'{', depth + 1),
            Some(b'"') => self.string().map(Value::String),
            _ if self.eat("null") => Ok(Value::Null),
            _ if self.eat("true") => Ok(true.into()),
            _ if self.eat("false") => Ok(false.into()),
            _ => self.number(),
        }
    }

    fn collection(&mut self, is_map: bool, depth: usize) -> Result<Value, Fault> {
        let (mut entries, mut items, end) = (Vec::new(), Vec::new(), if is_map { b'}' } else { b']' });
        self.at += 1;
        while !self.punctuation(end) {
            if entries.len() + items.len() > 0 && !self.punctuation(b',') {
                return Err(Fault::Syntax);
            }
            if is_map {
                let key = self.string()?;
                self.punctuation(b':').then_some(()).ok_or(Fault::Syntax)?;
                entries.push((key, self.value(depth)?));
            } else {
                items.push(self.value(depth)?);
            }
        }
        Ok(if is_map { Map::sorted(entries).into() } else { items.into() })
    }

    fn digits(&mut self) -> Result<(), Fault> {
        let count = self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
        self.at += count;
        (count > 0).then_some(()).ok_or(Fault::Syntax)
    }

    fn number(&mut self) -> Result<Value, Fault> {
        let start = self.at;
        self.eat("-");
        if !self.eat("0") {
            self.digits()?;
        }
        if self.eat(".") {
            self.digits()?;
        }
        if self.eat("e") || self.eat("E") {
            let _ = self.eat("+") || self.eat("-");
            self.digits()?;
        }
        let written = &self.text[start..self.at];
        let double = || written.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::number);
        let number = written.parse().ok().map(Value::Int).or_else(double);
        self.is_lossy |= number.is_none();
        Ok(number.unwrap_or_default())
    }

    fn string(&mut self) -> Result<Text, Fault> {
        self.punctuation(b'"').then_some(()).ok_or(Fault::Syntax)?;
        let (bytes, mut unescaped) = (self.text.as_bytes(), String::new());
        loop {
            let start = self.at;
            while self.at < bytes.len() && !matches!(bytes[self.at], b'"' | b'\\' | 0..b' ') {
                self.at += 1;
            }
            let (plain, stop) = (&self.text[start..self.at], bytes.get(self.at));
            self.at += 1;
            match stop {
                Some(b'"') if unescaped.is_empty() => return Ok(shared(plain)),
                Some(b'"') => return Ok(shared(&(unescaped + plain))),
                Some(b'\\') => unescaped += plain,
                _ => return Err(Fault::Syntax),
            }
            unescaped.push(self.escape()?);
        }
    }

    fn escape(&mut self) -> Result<char, Fault> {
        let letter = *self.rest().first().ok_or(Fault::Syntax)?;
        self.at += 1;
        if let Some(at) = b"\"\\/bfnrt".iter().position(|known| *known == letter) {
            return Ok(b"\"\\/\x08\x0c\n\r\t"[at].into());
        }
        let first = if letter == b'u' { self.code_unit()? } else { return Err(Fault::Syntax) };
        let second = if (0xd800..0xdc00).contains(&first) && self.eat("\\u") { self.code_unit()? } else { 0 };
        let letter = char::decode_utf16([first, second]).next().and_then(Result::ok);
        self.is_lossy |= letter.is_none();
        Ok(letter.unwrap_or_default())
    }

    fn code_unit(&mut self) -> Result<u16, Fault> {
        let digits = self.text.get(self.at..self.at + 4).filter(|digits| !digits.starts_with('+'));
        self.at += 4;
        digits.and_then(|digits| u16::from_str_radix(digits, 16).ok()).ok_or(Fault::Syntax)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    const PIECES: [&str; 34] = [
        "[",
        "]",
        "{",
        "}",
        ",",
        ":",
        "\"",
        "\"a\":",
        "\"b\"",
        " ",
        "\n",
        "0",
        "1",
        "-",
        ".",
        "e",
        "+",
        "5e-324",
        "1e999",
        "9223372036854775808",
        "0.1",
        "null",
        "true",
        "fals",
        "\\",
        "\\n",
        "\\/",
        "\\x",
        "\\u00e9",
        "\\ud83d",
        "\\ude00",
        "\\u+123",
        "é",
        "[]",
    ];

    #[test]
    fn a_huge_number_does_not_make_flow_yaml_json() {
        assert!(is_json_stream(r#"{"sha": 12e4567}"#) && !is_json_stream(r#"{"sha": 12e4567ab}"#));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_reads_what_serde_json_reads(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..5), around in 0..4usize) {
            let text = ["_", "[_]", "\"_\"", "{\"a\":_}"][around].replace('_', &pieces.concat());
            let expected = serde_json::from_str::<serde_json::Value>(&text).ok().map(|value| Value::from(&value));
            prop_assert_eq!(parse_json(&text), expected, "{}", text);
        }
    }

    #[test]
    fn endless_nesting_ends() {
        assert_eq!(parse_json(&"[".repeat(100_000)), None);
    }
}
