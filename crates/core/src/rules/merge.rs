//! Numbers the rules, adds Argo CD's own, and puts them in the order in which they run.

use driftlens_model::{Purpose, RuleId, RuleSource, RuleType};

use super::{Entry, Rule, Settings, Site};

/// What every write to a resource changes. Argo CD never wakes for these alone.
const BOOKKEEPING: [&str; 3] = ["/metadata/resourceVersion", "/metadata/generation", "/metadata/managedFields"];

fn built_in(key: &str, purpose: Purpose, pointer: &str) -> Rule {
    let entry = Entry::global(key, purpose, RuleSource::BuiltIn, Site::Nowhere);
    Rule { id: RuleId(0), rule_type: RuleType::JsonPointer, text: pointer.into(), node: None, entry, unused: None }
}

pub(super) fn finish(settings: &mut Settings) {
    let (rules, options) = (&mut settings.rules, &settings.compare_options);
    rules.extend(options.status_ignored_for.map(|key| built_in(key, Purpose::IgnoreDifferences, "/status")));
    rules.extend(BOOKKEEPING.map(|pointer| built_in("*/*", Purpose::IgnoreResourceUpdates, pointer)));

    // An Application's rules were read in the order in which they run: entry by entry, pointers before jq.
    let mut in_text: Vec<_> = (0..rules.len()).collect();
    in_text.sort_by_cached_key(|at| (rules[*at].is_built_in(), rules[*at].place()));
    for (number, at) in (1..).zip(in_text) {
        rules[at].id = RuleId(number);
    }
    for rule in rules.iter_mut().filter(|rule| !rule.is_for_diff() && rule.unused.is_none()) {
        if !options.updates_enabled {
            rule.unused = Some("`resource.ignoreResourceUpdatesEnabled` is off".into());
        } else if rule.rule_type == RuleType::ManagedFieldsManager {
            rule.unused = Some("ignoreResourceUpdates does not use managedFieldsManagers".into());
        }
    }

    for rule in
        rules.iter_mut().filter(|rule| rule.rule_type == RuleType::ManagedFieldsManager && !rule.entry.has_exact_key())
    {
        rule.unused.get_or_insert_with(|| "a manager rule needs a key with an exact group and kind, or `all`".into());
    }

    // Argo CD runs argocd-cm's keys in random order. Here they are sorted.
    let (own, mut global): (Vec<_>, Vec<_>) = rules
        .iter()
        .filter(|rule| rule.unused.is_none())
        .partition(|rule| rule.entry.source == RuleSource::Application);
    global.sort_by_key(|rule| (&rule.entry.key, rule.rule_type, rule.is_built_in(), rule.is_for_diff()));
    settings.diff_order = own.iter().chain(&global).filter(|rule| rule.is_for_diff()).map(|rule| rule.id).collect();
    let counts_for_updates = |rule: &&&Rule| {
        let is_taken_along = options.updates_enabled && options.differences_count_for_updates;
        rule.rule_type != RuleType::ManagedFieldsManager && (!rule.is_for_diff() || is_taken_along)
    };
    settings.update_order = global.iter().filter(counts_for_updates).map(|rule| rule.id).collect();
    rules.sort_by_key(|rule| rule.id);
}
