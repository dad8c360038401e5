//! The errors of syncs and comparisons that can be explained. The table is `data/errors.yaml`.

use std::sync::LazyLock;

use driftlens_manifest::parse_value;
use driftlens_model::{Cause, CureKind};
use serde::Deserialize;

/// What any error is likely to start with, in lower case.
const STARTS: [&str; 9] = [
    "error",
    "failed",
    "fata",
    "rpc error",
    "unable to",
    "one or more",
    "sync operation to",
    "time=",
    "{\"level\":\"fatal",
];

/// What any error is likely to hold, in lower case.
const SIGNS: [&str; 9] = [
    "error:",
    "error when",
    "failed:",
    "failed to",
    " is invalid",
    "forbidden",
    "comparisonerror",
    "syncerror",
    "invalidspecerror",
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct KnownError {
    pub(crate) code: String,
    /// Any of these, in lower case. A `*` is any text.
    signs: Vec<String>,
    /// A message that it is for.
    #[cfg_attr(not(test), allow(dead_code, reason = "only the table's test reads it"))]
    example: String,
    /// Whether it only says that something else went wrong.
    #[serde(default)]
    pub(crate) is_summary: bool,
    pub(crate) cause: Option<Cause>,
    pub(crate) explanation: String,
    pub(crate) cures: Vec<KnownCure>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KnownCure {
    pub(crate) kind: CureKind,
    pub(crate) title: String,
    pub(crate) summary: String,
    #[serde(default)]
    pub(crate) snippet: String,
    pub(crate) warning: Option<String>,
}

static TABLE: LazyLock<Vec<KnownError>> = LazyLock::new(|| {
    let table = parse_value(include_str!("../../../data/errors.yaml")).unwrap_or_default();
    serde_json::from_value((&table).into()).unwrap_or_default()
});

/// The first entry of the table that a message on one line has a sign of.
pub(crate) fn find(message: &str) -> Option<&'static KnownError> {
    let message = message.to_lowercase();
    let has =
        |sign: &String| sign.split('*').try_fold(&*message, |rest, piece| Some(rest.split_once(piece)?.1)).is_some();
    TABLE.iter().find(|known| known.signs.iter().any(has))
}

/// Whether a text starts as errors do.
pub(crate) fn starts_like_error(text: &str) -> bool {
    STARTS.iter().any(|start| text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start)))
}

pub(crate) fn looks_like_error(text: &str) -> bool {
    let lower = text.to_lowercase();
    starts_like_error(text.trim_start()) || SIGNS.iter().any(|sign| lower.contains(sign)) || find(text).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_entry_is_found_by_its_example_and_has_a_cure() {
        let table = parse_value(include_str!("../../../data/errors.yaml")).unwrap();
        let table: Vec<KnownError> = serde_json::from_value((&table).into()).unwrap();
        for known in table {
            assert_eq!(find(&known.example).map(|found| &found.code), Some(&known.code), "{}", known.example);
            assert!(
                !known.cures.is_empty() && known.signs.iter().all(|sign| *sign == sign.to_lowercase()),
                "{}",
                known.code
            );
        }
    }
}
