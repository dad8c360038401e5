//! An object that cannot be merged or decoded, in the words that Argo CD shows for it.

use driftlens_kube::{
    FieldError, Problem,
    schema::Kind,
    server::{as_go_error, as_typed_error},
};
use driftlens_manifest::Value;

use crate::{
    support::identity::Identity,
    unknown::{DIFF_FAILED, Malformed, UnknownReason, dry_run_condition},
};

/// An error, with the object that it is in.
pub(crate) struct Misfit<'a> {
    pub(crate) error: FieldError,
    pub(crate) object: &'a Value,
    pub(crate) kind: &'a Kind,
}

impl Misfit<'_> {
    fn typed(&self) -> Option<String> {
        as_typed_error(&self.error, self.object, &self.kind.root)
    }

    fn in_go(&self) -> Option<String> {
        as_go_error(&self.error, self.object, &self.kind.root)
    }

    /// Such as `apps/v1, Kind=Deployment`.
    fn group_version_kind(&self) -> String {
        let api_version = self.object["apiVersion"].text();
        let slash = if api_version.contains('/') { "" } else { "/" };
        format!("{slash}{api_version}, Kind={}", self.object["kind"].text())
    }

    pub(super) fn fails_comparison(self, quote: Option<String>) -> UnknownReason {
        let quote = quote.map(|quote| format!("{DIFF_FAILED}: {quote}"));
        UnknownReason::ComparisonFails(Malformed { error: self.error, quote }.into())
    }

    /// The misspelling is Argo CD's own.
    pub(super) fn in_three_way_diff(self) -> UnknownReason {
        let patch = if matches!(self.error.problem, Problem::RepeatedKeyApart(_)) { "strategic" } else { "thre way" };
        let quote = self.in_go().map(|words| format!("failed to construct {patch} merge patch: {words}"));
        self.fails_comparison(quote)
    }

    /// `side` is `live` or `config`.
    pub(super) fn in_structured_diff(self, side: &str) -> UnknownReason {
        let doing = format!("error calculating structured merge diff: error building typed value from {side} resource");
        let quote = self.typed().map(|words| format!("{doing}: {words}"));
        self.fails_comparison(quote)
    }

    pub(super) fn after_dry_run(self, resource: &Identity) -> UnknownReason {
        let doing = format!(
            "error calculating server side diff: serverSideDiff error: error removing non config mutations for resource {}/{}: error converting predicted live state from unstructured to {}",
            resource.kind,
            resource.name,
            self.group_version_kind()
        );
        let quote = self.typed().map(|words| format!("{doing}: {words}"));
        self.fails_comparison(quote)
    }

    pub(super) fn in_dry_run(self, resource: &Identity) -> UnknownReason {
        let Malformed { error, quote } = self.in_server_side_apply(resource);
        let quote = quote.map(|quote| format!("{}: {quote}", dry_run_condition(resource)));
        UnknownReason::DryRunMalformed(Malformed { error, quote }.into())
    }

    pub(crate) fn in_server_side_apply(self, resource: &Identity) -> Malformed {
        let object = format!("{}/{}; {}", resource.namespace, resource.name, self.group_version_kind());
        let typed = self.typed().map(|words| format!("failed to create typed patch object ({object}): {words}"));
        Malformed { quote: typed.or_else(|| self.in_go()), error: self.error }
    }

    /// In a client-side apply or a replace. A patch's error starts with the whole patch, which is left out.
    pub(crate) fn in_other_write(self, is_patch: bool) -> Malformed {
        let kind = self.object["kind"].text();
        let version = self.object["apiVersion"].text().rsplit('/').next().unwrap_or_default();
        let quote = self.in_go().map(|words| {
            if is_patch || matches!(self.error.problem, Problem::NoMergeKey(_)) {
                words
            } else {
                format!("{kind} in version {version:?} cannot be handled as a {kind}: {words}")
            }
        });
        Malformed { error: self.error, quote }
    }
}
