//! The forms in which a secret value turns up elsewhere, and which of them are worth looking for.

use std::rc::Rc;

use driftlens_model::secrets::WithheldAs;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::{
    encoding::{decode_text, encode, is_stand_in},
    locate::{is_named_secret, url_password},
    outline::Outline,
    piece::{Content, Piece},
    search::{Form, SHORTEST_FORM},
    text::written_lines,
};

const COMMON_VALUES: &str = include_str!("../data/common-values.txt");

/// What a URL escapes.
const URL_ESCAPES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// How often a value is taken apart: base64 holds JSON, which holds base64, which holds `user:password`.
const MAX_LAYERS: usize = 5;

/// A longer word is nobody's key or name.
const LONGEST_WORD: usize = 24;

/// Gathers forms.
pub(crate) struct Forms {
    forms: Vec<Form>,
    common: Vec<&'static str>,
}

impl Forms {
    pub(crate) fn new() -> Self {
        let lines = COMMON_VALUES.lines().filter(|line| !line.starts_with('#'));
        Self { forms: Vec::new(), common: lines.flat_map(str::split_whitespace).collect() }
    }

    pub(crate) fn into_vec(self) -> Vec<Form> {
        self.forms
    }

    /// Adds the forms of a piece that is `written` so.
    pub(crate) fn add(&mut self, piece: &Piece, written: &str) {
        let name = &piece.name;
        match &piece.content {
            Content::Line(comment) if piece.reason == WithheldAs::Comment => self.comment(comment, name),
            Content::Line(line) => self.line(line, name, 0),
            Content::Base64(encoded) => {
                self.encoded(encoded, name);
                if written.contains('\n') {
                    written_lines(written, 0).for_each(|row| self.spellings(row.content(), name));
                }
                self.file(&decode_text(encoded).unwrap_or_default(), name, 0);
            }
        }
        if let Some(value) = &piece.starts_value {
            self.encoded(&encode(&**value), name);
        }
    }

    /// Prose is not looked for. What reads like a value, or like an entry that is commented out, is.
    fn comment(&mut self, comment: &str, name: &Rc<str>) {
        let is_entry = setting(comment).is_some() && !comment.starts_with(char::is_uppercase);
        let value = setting(comment).unwrap_or(comment);
        if !value.contains(' ') && (is_entry || !is_word(value)) {
            self.line(comment, name, 0);
        }
    }

    fn file(&mut self, text: &str, name: &Rc<str>, layer: usize) {
        for line in written_lines(text, 0) {
            self.line(line.content(), name, layer);
        }
    }

    /// A line, and the values in it.
    fn line(&mut self, line: &str, name: &Rc<str>, layer: usize) {
        if layer > MAX_LAYERS || line.len() < SHORTEST_FORM || is_stand_in(line) {
            return;
        }
        // A kubeconfig has lines such as `apiVersion: v1`, which every manifest has too.
        let is_yaml = line.ends_with(':') || line.contains(": ") || line.starts_with("- ");
        if !is_yaml || line.starts_with('{') {
            self.spellings(line, name);
        }
        let inner = inner_values(line);
        if is_yaml && inner.is_empty() && !line.ends_with(':') {
            self.spellings(line, name);
        }
        for value in inner.iter().filter(|value| value.len() < line.len()) {
            self.file(value, name, layer + 1);
        }
        // The rows of a PEM key decode to binary, and so do ordinary words.
        if let Some(decoded) = decode_text(&line.replace(' ', "")) {
            self.file(&decoded, name, layer + 1);
            if let Some((_, password)) = decoded.split_once(':') {
                self.spellings(password.trim(), name);
            }
        }
    }

    /// The value as it is, and as JSON, YAML, a URL and base64 write it.
    fn spellings(&mut self, value: &str, name: &Rc<str>) {
        let is_armour = value.starts_with("-----") && value.ends_with("-----");
        let is_common = self.common.iter().any(|common| common.eq_ignore_ascii_case(value));
        if value.len() < SHORTEST_FORM || is_armour || is_common || !value.contains(char::is_alphanumeric) {
            return;
        }
        let json = json_escaped(value);
        let from_go = json.replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026");
        let mut spellings = vec![
            value.to_owned(),
            value.replace('\'', "''"),
            utf8_percent_encode(value, URL_ESCAPES).to_string(),
            json.replace('\'', "''"),
            json_escaped(&json),
            json_escaped(&from_go),
            ascii_escaped(&json),
            from_go,
            json,
        ];
        spellings.sort_unstable();
        spellings.dedup();
        let content = Content::Line(value.into());
        let is_word = is_word(value);
        let form = |text: String| Form { text: text.into(), content: content.clone(), name: name.clone(), is_word };
        self.forms.extend(spellings.into_iter().map(form));
        self.encoded(&encode(value), name);
    }

    fn encoded(&mut self, encoded: &str, name: &Rc<str>) {
        if encoded.len() >= SHORTEST_FORM && !self.common.contains(&encoded) {
            let text = Rc::<str>::from(encoded);
            self.forms.push(Form { content: Content::Base64(text.clone()), text, name: name.clone(), is_word: false });
        }
    }
}

/// The values in a line of YAML, JSON or an env file, and the password of a URL.
fn inner_values(line: &str) -> Vec<String> {
    let mut values = Vec::new();
    if line.contains(": ") || line.contains("\":") || line.starts_with("- ") || line.starts_with(['"', '\'']) {
        let outline = Outline::new(line);
        let scalars = (0..outline.entries.len()).map(|id| outline.scalar(id).text().to_owned());
        values.extend(scalars.filter(|value| !value.is_empty() && value != line));
    }
    values.extend(setting(line).map(str::to_owned));
    values.extend(named_secrets(line).into_iter().map(str::to_owned));
    if let Some(password) = url_password(line) {
        values.push(percent_decode_str(password).decode_utf8_lossy().into_owned());
    }
    values.dedup();
    values
}

/// The values with a secret's name in a connection string, a query or XML: `user=a;password=X`, `<token>X</token>`.
fn named_secrets(line: &str) -> Vec<&str> {
    let mut values = Vec::new();
    let mut rest = line;
    while let Some((before, after)) = rest.split_once(['=', '>']) {
        let name = before.trim_end().rsplit([' ', ';', '&', '?', ',', '<']).next().unwrap_or_default();
        rest = after.trim_start();
        if is_named_secret(name, rest) {
            let (value, after) = match rest.strip_prefix(['"', '\'']) {
                Some(quoted) => quoted.split_once(&rest[..1]).unwrap_or((quoted, "")),
                None => rest.split_once([' ', ';', '&', '<']).unwrap_or((rest, "")),
            };
            values.push(value);
            rest = after;
        }
    }
    values
}

/// The value of `key=value` or `key: value`, without its quotes.
fn setting(line: &str) -> Option<&str> {
    let (key, value) = line.split_once(['=', ':'])?;
    let key = key.trim_end().trim_start_matches("export ");
    let is_key =
        !key.is_empty() && key.chars().all(|character| character.is_alphanumeric() || "_-.".contains(character));
    let value = value.trim().trim_end_matches([';', ',']).trim_matches(['"', '\'']);
    (is_key && !value.starts_with("//") && !value.starts_with('=') && !value.is_empty()).then_some(value)
}

/// The text as it stands between the quotes of a JSON string.
pub(crate) fn json_escaped(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}

fn ascii_escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => escaped.push(byte.into()),
            _ => escaped.push_str(&format!("\\u{unit:04x}")),
        }
    }
    escaped
}

/// Whether a value could as well be an ordinary word, a name or a number.
pub(crate) fn is_word(value: &str) -> bool {
    let is_name = value.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
    let is_shouted = value.bytes().filter(u8::is_ascii_uppercase).count() > 3;
    value.len() <= LONGEST_WORD && ((is_name && !is_shouted) || value.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Whether the text between `before` and `after` gives a manifest its structure: it is a key, a kind, the name of
/// something or a number. To replace it there would change what the manifest is.
pub(crate) fn is_structural(before: &str, found: &str, after: &str) -> bool {
    let key = before.trim_end_matches([' ', '"', '\'']).strip_suffix(':').map(|key| key.trim_end_matches('"'));
    let is_under = |keys: &[&str]| {
        let last_word = key.and_then(|key| key.rsplit([' ', '\n', '\r', '{', ',', '"']).next());
        last_word.is_some_and(|word| keys.contains(&word))
    };
    if found.bytes().all(|byte| byte.is_ascii_digit()) {
        return before.ends_with(": ")
            && after.chars().next().is_none_or(|next| matches!(next, '\n' | '\r' | ',' | '}'));
    }
    let starts_entry = before.trim_end_matches([' ', '-', '"']).ends_with(['\n', '\r', '{', ',']) || before.is_empty();
    let is_key = starts_entry && ["\":", ": ", ":\n", ":\r"].iter().any(|colon| after.starts_with(colon));
    let is_api_version = found.contains("/v") && is_under(&["apiVersion"]);
    is_api_version || (is_word(found) && (is_key || is_under(&["kind", "name", "namespace"])))
}
