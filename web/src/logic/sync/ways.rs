//! The six ways to write a resource, and the sync options that choose them.

use driftlens_model::{Action, ApplyMethod, SyncOption, SyncResult, Write};

use crate::logic::wording;

/// A method, and whether `RespectIgnoreDifferences=true` is set.
pub type Way = (ApplyMethod, bool);

/// The way that a write takes.
pub fn of(write: &Write) -> Way {
    (write.method, write.respects_ignore_differences)
}

/// The write of the way that is previewed, or else Argo CD's own.
pub fn shown(sync: &SyncResult, preview: Option<Way>) -> &Write {
    sync.variants.iter().find(|write| Some(of(write)) == preview).unwrap_or(&sync.write)
}

/// "server-side apply with RespectIgnoreDifferences".
pub fn name((method, respects): Way) -> String {
    format!("{} {} RespectIgnoreDifferences", method.name(), if respects { "with" } else { "without" })
}

/// What a write does, in a few words.
pub fn effect(write: &Write) -> String {
    match write.action {
        Action::Update => format!("{} changed", wording::count(write.changes.len(), "field")),
        action => action.word().into(),
    }
}

/// The options that the Application must gain or lose to take a way.
pub fn flips((method, respects): Way, options: &[SyncOption]) -> Vec<(String, bool)> {
    let wanted = |option: &SyncOption| match option.text.as_str() {
        "RespectIgnoreDifferences=true" => respects,
        "Replace=true" => method == ApplyMethod::Replace,
        // Replace beats it, so it can stay, and with it the diff strategy.
        "ServerSideApply=true" if method != ApplyMethod::Replace => method == ApplyMethod::ServerSide,
        _ => option.is_set,
    };
    let to_flip = options.iter().filter(|option| wanted(option) != option.is_set);
    to_flip.map(|option| (option.text.clone(), !option.is_set)).collect()
}

/// Says what was flipped.
pub fn flipped(flips: &[(String, bool)]) -> String {
    let sentence = |(option, on): &(String, bool)| format!("{} `{option}`.", if *on { "Added" } else { "Removed" });
    flips.iter().map(sentence).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_stands_in_the_way_is_flipped() {
        let set = [("RespectIgnoreDifferences=true", false), ("ServerSideApply=true", true), ("Replace=true", false)];
        let options = set.map(|(text, is_set)| SyncOption {
            text: text.into(),
            explanation: String::new(),
            for_application: true,
            for_resource: true,
            is_set,
            resources: vec![],
        });
        let said = |way| flipped(&flips(way, &options));
        assert_eq!(said((ApplyMethod::ServerSide, false)), "");
        assert_eq!(said((ApplyMethod::Replace, false)), "Added `Replace=true`.");
        assert_eq!(
            said((ApplyMethod::ClientSide, true)),
            "Added `RespectIgnoreDifferences=true`. Removed `ServerSideApply=true`."
        );
    }
}
