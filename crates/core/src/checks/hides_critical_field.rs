//! A rule hides what runs, or with what rights: an image, a command, args, a security context, a service account, RBAC
//! rules, or a whole spec.
//!
//! Anyone who can edit the resource can then change these, and the app stays Synced. It is a note, not a warning, when
//! the rule erases one such field and nothing around it, and a comment gives the reason. Either way it fails a check,
//! unless the scenario lists this code or expects a string in that field to be erased.
//!
//! ```yaml
//! rules: |
//!   jsonPointers:
//!   - /spec
//! ```

use std::collections::BTreeMap;

use driftlens_manifest::Path;
use driftlens_model::{RuleId, Severity};

use super::{Context, Scope};
use crate::{
    erase::ErasedSide,
    finding::{FindingBuilder, Findings, finding},
    read::settings::Rule,
    support::{sensitive, sensitive::Field},
};

pub(super) const SCOPE: Scope = Scope::Erasing;

/// The critical fields that a rule hides in one resource.
struct Hidden<'a> {
    side: ErasedSide<'a>,
    erases: &'a [Path],
    fields: Vec<Field>,
}

impl<'a> Hidden<'a> {
    fn new(side: ErasedSide<'a>, erases: &'a [Path]) -> Option<Self> {
        let paths = erases.iter().filter(|path| !path.is_empty());
        let fields = Vec::from_iter(
            paths.flat_map(|path| sensitive::critical(&side.resource.identity, &side.manifest.value, path)),
        );
        if fields.is_empty() { None } else { Some(Self { side, erases, fields }) }
    }

    fn describe(&self, rule: &Rule) -> FindingBuilder {
        let resource = &self.side.resource.identity;
        let has_whole_spec = self.fields.iter().any(|field| field.topic.is_whole_spec());
        let what = match sensitive::summary(self.fields.iter().filter(|field| !field.topic.is_whole_spec())) {
            Some(summary) if has_whole_spec => format!("This hides the whole `spec` of {resource}, with {summary}."),
            Some(summary) => format!("In {resource}, this hides {summary}."),
            None => format!("This hides the whole `spec` of {resource}."),
        };
        let is_aimed =
            matches!((&self.fields[..], self.erases), ([field], [path]) if field.path == *path && !has_whole_spec);
        let (severity, advice) = if !is_aimed {
            (Severity::Warning, " Ignore only the field that drifts.")
        } else if rule.reason().is_none() {
            (Severity::Warning, " If that is meant, say why in a comment.")
        } else {
            (Severity::Note, "")
        };
        let message =
            format!("{what} Someone could change that in the cluster, and the app would stay Synced.{advice}");
        finding(severity, rule.place, message).about([rule.id])
    }
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    // A rule that asks for a namespace may select a manifest whose own is not known.
    let mut if_selected = BTreeMap::<RuleId, Vec<Hidden<'_>>>::new();
    for side in context.erased.searched() {
        for (id, paths) in &side.erasure.if_selected {
            if_selected.entry(*id).or_default().extend(Hidden::new(side, paths));
        }
    }
    for rule in context.rules().filter(|rule| rule.is_for_diff()) {
        let in_resources = context.erased.selected_by(rule).filter_map(|resource| {
            resource.sides().find_map(|side| Hidden::new(side, &side.erasure.effects.get(&rule.id)?.erases))
        });
        let mut all = in_resources.chain(if_selected.remove(&rule.id).unwrap_or_default()).peekable();
        let Some(first) = all.peek().map(|hidden| hidden.describe(rule)) else { continue };
        let unexpected = all.find(|hidden| !context.expects_erased(hidden.side.manifest, &hidden.fields));
        findings.push(unexpected.map_or(first, |hidden| hidden.describe(rule).failing_check()));
    }
}
