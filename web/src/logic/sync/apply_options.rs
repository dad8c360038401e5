//! The six ways to write a resource, and the sync options that choose them.

use driftlens_model::{Action, ApplyMethod, SyncOption, SyncResult, Write};

use crate::logic::wording;

/// How a resource is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ApplyOptions {
    /// The method.
    pub method: ApplyMethod,
    /// Whether `RespectIgnoreDifferences=true` is set.
    pub respects_ignore_differences: bool,
}

/// A sync option that the Application is to gain or lose.
#[derive(Clone, Debug, PartialEq)]
pub struct OptionChange {
    /// As it is written, such as `Replace=true`.
    pub option: String,
    /// Whether the Application is to have it.
    pub on: bool,
}

impl ApplyOptions {
    /// Those of a write.
    pub fn of(write: &Write) -> Self {
        Self { method: write.method, respects_ignore_differences: write.respects_ignore_differences }
    }

    /// What a sync would do with these options, if the report says.
    pub fn variant(self, sync: &SyncResult) -> Option<&Write> {
        sync.variants.iter().find(|write| Self::of(write) == self)
    }

    /// "server-side apply with RespectIgnoreDifferences".
    pub fn name(self) -> String {
        let with = if self.respects_ignore_differences { "with" } else { "without" };
        format!("{} {with} RespectIgnoreDifferences", self.method.name())
    }

    /// The options that the Application must gain or lose to write in this way.
    pub fn changes_to(self, options: &[SyncOption]) -> Vec<OptionChange> {
        let mut changes = Vec::new();
        for option in options {
            let on = match option.text.as_str() {
                "RespectIgnoreDifferences=true" => self.respects_ignore_differences,
                "Replace=true" => self.method == ApplyMethod::Replace,
                // Replace beats it, so it can stay, and with it the diff strategy.
                "ServerSideApply=true" if self.method != ApplyMethod::Replace => self.method == ApplyMethod::ServerSide,
                _ => option.is_set,
            };
            if on != option.is_set {
                changes.push(OptionChange { option: option.text.clone(), on });
            }
        }
        changes
    }
}

/// What a write does, in a few words.
pub fn effect(write: &Write) -> String {
    match write.action {
        Action::Update => format!("{} changed", wording::count(write.changes.len(), "field")),
        action => action.word().into(),
    }
}

/// Says what was changed.
pub fn describe(changes: &[OptionChange]) -> String {
    let sentence =
        |change: &OptionChange| format!("{} `{}`.", if change.on { "Added" } else { "Removed" }, change.option);
    changes.iter().map(sentence).collect::<Vec<_>>().join(" ")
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
        let said = |method, respects_ignore_differences| {
            describe(&ApplyOptions { method, respects_ignore_differences }.changes_to(&options))
        };
        assert_eq!(said(ApplyMethod::ServerSide, false), "");
        assert_eq!(said(ApplyMethod::Replace, false), "Added `Replace=true`.");
        assert_eq!(
            said(ApplyMethod::ClientSide, true),
            "Added `RespectIgnoreDifferences=true`. Removed `ServerSideApply=true`."
        );
    }
}
