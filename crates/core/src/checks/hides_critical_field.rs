//! A rule hides what runs, with what rights, or where traffic goes.
//!
//! Anyone who can edit the resource can then change that, and the app stays Synced. [Critical fields](rules-alone.md#critical-fields)
//! are images, commands, RBAC rules, all data of every Secret, a webhook's address, a whole spec and the like. A rule
//! for which no manifest was given is tried on a typical object. A rule that trusts `kubectl-edit` or a similar manager
//! hides every field.
//!
//! It is a note, not a warning, when the rule erases one such field and nothing around it, and a comment gives the
//! reason. Either way it fails a check, unless the scenario lists this code or expects a string in that field to be
//! erased. The fix narrows the rule to what really differs, or else to what usually drifts in that kind.
//!
//! ```yaml
//! rules: |
//!   jsonPointers:
//!   - /spec
//! ```

use std::{collections::BTreeMap, rc::Rc};

use driftlens_manifest::{Path, Value};
use driftlens_model::{RuleId, RuleType, Severity};

use super::{Context, Scope, context::rewrite, narrower::Narrower};
use crate::{
    erase::{ErasedSide, rule_path::Part},
    finding::{FindingBuilder, Findings, finding},
    read::{Manifest, settings::Rule},
    support::{identity::Identity, sensitive, sensitive::Field, words::code},
};

pub(super) const SCOPE: Scope = Scope::Erasing;

/// The critical fields that a rule hides in one resource.
struct Hidden<'a> {
    resource: Identity,
    /// What a message calls it.
    subject: String,
    /// A typical object has none.
    manifest: Option<&'a Rc<Manifest>>,
    fields: Vec<Field>,
    /// Whether the rule erases one such field, and nothing around it.
    is_aimed: bool,
}

impl<'a> Hidden<'a> {
    fn new(context: &Context<'_>, rule: &Rule, resource: &Identity, document: &Value, erases: &[Path]) -> Option<Self> {
        // `.data[]` takes all of `data`, key by key.
        let takes_each = rule.rule_type == RuleType::JqPathExpression
            && !erases.is_empty()
            && context.paths(rule).only().is_some_and(|parts| parts.last() == Some(&Part::Each));
        let whole = |path: &Path| Path(path[..path.len().saturating_sub(usize::from(takes_each))].to_vec());
        let paths = Path::outermost(erases.iter().map(whole).filter(|path| !path.is_empty()).collect());
        let mut fields = Vec::from_iter(paths.iter().flat_map(|path| sensitive::critical(resource, document, path)));
        fields.retain(|field| !field.topic.spares_name(&rule.entry.selector.name));
        let first = fields.first()?;
        let is_same_field = |(field, path): (&Field, &Path)| field.path == *path && field.topic == first.topic;
        let is_aimed = fields.len() == paths.len()
            && fields.iter().zip(&paths).all(is_same_field)
            && !first.topic.is_whole_spec()
            && !first.topic.is_narrowed_by_name();
        Some(Self { resource: resource.clone(), subject: resource.to_string(), manifest: None, fields, is_aimed })
    }

    fn in_side(context: &Context<'_>, rule: &Rule, side: ErasedSide<'a>, erases: &[Path]) -> Option<Self> {
        let hidden = Self::new(context, rule, &side.resource.identity, &side.manifest.value, erases)?;
        Some(Self { manifest: Some(side.manifest), ..hidden })
    }

    fn in_typical_object(context: &Context<'_>, rule: &Rule) -> Option<Self> {
        context.typical_runs(rule).iter().find_map(|typical| {
            let object = &typical.object;
            let hidden = Self::new(context, rule, &object.identity, &object.value, &typical.run.removed)?;
            // People name a ClusterRole here because it is aggregated.
            let is_named_role = object.identity.kind == "ClusterRole" && !object.identity.name.is_empty();
            if is_named_role && hidden.fields.iter().all(|field| field.topic.depends_on_manifest()) {
                return None;
            }
            let fields = hidden.fields.into_iter().map(Field::without_owner).collect();
            Some(Self { subject: object.to_string(), fields, ..hidden })
        })
    }

    fn what(&self) -> String {
        let subject = &self.subject;
        let has_whole_spec = self.fields.iter().any(|field| field.topic.is_whole_spec());
        match sensitive::summary(self.fields.iter().filter(|field| !field.topic.is_whole_spec())) {
            Some(summary) if has_whole_spec => format!("This hides the whole `spec` of {subject}, with {summary}."),
            Some(summary) => format!("In {subject}, this hides {summary}."),
            None => format!("This hides the whole `spec` of {subject}."),
        }
    }

    fn describe(&self, context: &Context<'_>, rule: &Rule, so_far: &Findings) -> FindingBuilder {
        let narrower = if self.is_aimed { None } else { Narrower::find(context, rule, &self.resource) };
        let advice = match &narrower {
            Some(narrower) => narrower.advice(),
            None if self.fields[0].topic.is_narrowed_by_name() => format!(
                " It holds for every {}: give the rule a `name`, or ignore only the key that drifts, as in `/data/ca.crt`.",
                self.resource.kind
            ),
            None if !self.is_aimed => " Ignore only the field that drifts.".into(),
            None if self.resource.kind == "ClusterRole" && self.manifest.is_none() => {
                " For aggregated roles, set `ignoreAggregatedRoles: true` in `resource.compareoptions` instead.".into()
            }
            None if rule.reason().is_none() => " If that is meant, say why in a comment.".into(),
            None => String::new(),
        };
        let severity = if self.is_aimed && rule.reason().is_some() { Severity::Note } else { Severity::Warning };
        let message =
            format!("{} Someone could change that in the cluster, and the app would stay Synced.{advice}", self.what());
        let fix = rewrite(rule, narrower.as_ref().map(|narrower| &narrower.rule), so_far);
        finding(severity, rule.place, message).about([rule.id]).with_fix(fix)
    }
}

/// For a manager that can write any field, where the manifests show no such write yet.
fn trusts_anyone(context: &Context<'_>, rule: &Rule) -> Option<FindingBuilder> {
    if rule.rule_type != RuleType::ManagedFieldsManager || !sensitive::writes_anything(&rule.text) {
        return None;
    }
    let everything = |resource: &Identity, document: &Value| {
        let paths = Vec::from_iter(document.members().map(|(step, _)| Path(vec![step])));
        let fields = Hidden::new(context, rule, resource, document, &paths)?.fields;
        sensitive::summary([&fields.into_iter().find(|field| !field.topic.is_whole_spec())?.without_owner()])
    };
    let mut sides = context.erased.effects(rule).map(|(side, _)| side);
    let example = sides.find_map(|side| everything(&side.resource.identity, &side.manifest.value)).or_else(|| {
        context
            .typical_runs(rule)
            .iter()
            .find_map(|typical| everything(&typical.object.identity, &typical.object.value))
    })?;
    let message = format!(
        "{} can write any field, such as {example}, and this hides whatever it changes. Ignore only the field that drifts.",
        code(&rule.text)
    );
    Some(finding(Severity::Warning, rule.place, message).about([rule.id]).failing_check())
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    // A rule that asks for a namespace may select a manifest whose own is not known.
    let mut if_selected = BTreeMap::<RuleId, Vec<Hidden<'_>>>::new();
    for side in context.erased.searched() {
        for (id, paths) in &side.erasure.if_selected {
            let rule = context.app.settings.rule(*id);
            if_selected.entry(*id).or_default().extend(Hidden::in_side(context, rule, side, paths));
        }
    }
    for rule in context.rules().filter(|rule| rule.is_for_diff()) {
        let in_resources = context.erased.selected_by(rule).filter_map(|resource| {
            resource
                .sides()
                .find_map(|side| Hidden::in_side(context, rule, side, &side.erasure.effects.get(&rule.id)?.erases))
        });
        let mut all = in_resources.chain(if_selected.remove(&rule.id).unwrap_or_default()).peekable();
        let Some(first) = all.peek().map(|hidden| hidden.describe(context, rule, findings)) else {
            let in_typical = Hidden::in_typical_object(context, rule);
            let found = in_typical.map(|hidden| hidden.describe(context, rule, findings).failing_check());
            findings.extend(found.or_else(|| trusts_anyone(context, rule)));
            continue;
        };
        let is_expected = |hidden: &Hidden<'_>| {
            hidden.manifest.is_some_and(|manifest| context.expects_erased(manifest, &hidden.fields))
        };
        let unexpected = all.find(|hidden| !is_expected(hidden));
        findings.push(unexpected.map_or(first, |hidden| hidden.describe(context, rule, findings).failing_check()));
    }
}
