//! The secret parts of a URL. Its host and its path stay, since a rule or a difference may be about those.

use driftlens_manifest::Span;
use driftlens_model::secrets::WithheldAs;

use super::{
    signs::{has_secret_mark, is_named_secret, is_secret_name},
    whole_value,
};
use crate::{outline::Scalar, piece::Piece, text::shifted};

/// Parameters that hold a credential, besides those with a secret's name.
const SECRET_PARAMETERS: [&str; 7] = ["auth", "code", "key", "pass", "pwd", "sig", "signature"];

/// The passwords and secret parameters of a value that is a URL. Nothing, if the value must be withheld as a whole.
pub(super) fn credentials(name: &str, scalar: &Scalar<'_>) -> Option<Vec<Piece>> {
    let text = scalar.text();
    let (before_url, _) = text.split_once("://")?;
    let flag = before_url.split_once('=').map_or("", |(flag, _)| flag);
    if text.contains(char::is_whitespace) || is_named_secret(name, text) || is_secret_name(flag) {
        return None;
    }
    let spans: Vec<Span> = passwords(text).chain(secret_parameters(text)).filter(|span| !span.is_empty()).collect();
    let mut rest = text.as_bytes().to_vec();
    for span in &spans {
        rest[span.clone()].fill(b' ');
    }
    if spans.is_empty() || has_secret_mark(&String::from_utf8_lossy(&rest)) {
        return None;
    }
    let mut pieces = Vec::new();
    for span in spans {
        let found = whole_value(name, &text[span.clone()], WithheldAs::SecretLooking);
        let lift = |piece: Piece| Piece { span: scalar.span_of(shifted(piece.span, span.start)), ..piece };
        pieces.extend(found.into_iter().map(lift));
    }
    Some(pieces)
}

/// The password of each `scheme://user:password@host`.
fn passwords(text: &str) -> impl Iterator<Item = Span> {
    text.match_indices("://").filter_map(|(at, separator)| {
        let start = at + separator.len();
        let (user_info, _) = text[start..].split('/').next()?.rsplit_once('@')?;
        Some(start + user_info.find(':')? + 1..start + user_info.len())
    })
}

/// The value of each parameter such as `?token=…` or `;password=…`.
fn secret_parameters(text: &str) -> impl Iterator<Item = Span> {
    const SEPARATORS: [char; 3] = ['?', '&', ';'];
    text.match_indices(SEPARATORS).filter_map(|(at, _)| {
        let parameter = text[at + 1..].split(SEPARATORS).next()?;
        let (name, value) = parameter.split_once('=')?;
        let is_secret = is_secret_name(name) || SECRET_PARAMETERS.iter().any(|known| name.eq_ignore_ascii_case(known));
        let end = at + 1 + parameter.len();
        is_secret.then_some(end - value.len()..end)
    })
}
