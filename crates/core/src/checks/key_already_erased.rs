//! A rule selects by a field that an earlier rule has removed, so it misses what it is for.
//!
//! Argo CD runs the rules one after the other, each on what the others left. An Application's rules run entry by entry,
//! pointers before jq, and then those of argocd-cm.
//!
//! ```yaml
//! rules: |
//!   jqPathExpressions:
//!   - .spec.template.spec.containers[].env[]? | select(.name == "LOG_LEVEL").name
//!   - .spec.template.spec.containers[].env[]? | select(.name == "LOG_LEVEL").value
//! ```

use driftlens_manifest::Path;
use driftlens_model::{RuleId, RuleType};

use super::{Context, Scope};
use crate::{
    erase::ErasedSide,
    finding::{Findings, warning},
    read::settings::{Rule, edit},
    support::{route::Route, words::code},
};

pub(super) const SCOPE: Scope = Scope::Erasing;

/// The earlier rule that removed a field which this one names, and that field. It is the one nearest to what was missed.
fn culprit<'a>(rule: &Rule, side: ErasedSide<'a>, missed: &Path) -> Option<(RuleId, &'a str)> {
    let earlier = side.erasure.diff.turns.iter().take_while(|turn| turn.rule != rule.id);
    let removed = earlier.flat_map(|turn| turn.run.removed.iter().map(|path| (turn.rule, path)));
    let named =
        removed.filter_map(|(id, path)| Some((id, path, path.last()?.key().filter(|key| rule.text.contains(key))?)));
    let shared_steps = |path: &Path| path.iter().zip(missed.iter()).take_while(|(left, right)| left == right).count();
    named.max_by_key(|(_, path, _)| shared_steps(path)).map(|(id, _, key)| (id, key))
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let settings = &context.app.settings;
    for rule in
        context.rules_of(RuleType::JqPathExpression).filter(|rule| rule.is_for_diff() && rule.text.contains("select"))
    {
        let found = context.erased.effects(rule).find_map(|(side, effect)| {
            let missed = effect.alone.removed.iter().find(|path| !path.is_within(&side.erasure.diff.removed))?;
            Some((side, missed, culprit(rule, side, missed)?))
        });
        let Some((side, missed, (earlier, key))) = found else { continue };
        let message = format!(
            "In {}, this does not erase {}: rule {earlier} runs first, and removes the {} that this one selects by. Put this rule before that one.",
            side.resource.identity,
            code(Route::stable(&side.manifest.value, missed).label()),
            code(key)
        );
        let edits = edit::move_before(rule, settings.rule(earlier), settings).unwrap_or_default();
        let found = warning(rule.place, message).about([rule.id, earlier]).failing_check();
        findings.push(found.fix(format!("Move it before rule {earlier}"), edits));
    }
}
