//! Findings. Each code has one file, whose opening comment is its entry in `docs/findings.md`, example included.
//!
//! Some checks look at the finished analysis, and are listed in [`CHECKS`]. The others are called by a reader, at the
//! moment when it meets the fault.

mod context;
mod draft;
mod fixes;
mod jq_steps;
mod pointer_fault;

pub(crate) mod annotations_too_long;
pub(crate) mod curly_quotes;
pub(crate) mod duplicate_application;
pub(crate) mod duplicate_key;
pub(crate) mod erases_whole_resource;
pub(crate) mod generates_nothing;
pub(crate) mod git_change_lost;
pub(crate) mod helm_escaping;
pub(crate) mod hidden_drift;
pub(crate) mod hides_critical_field;
pub(crate) mod input_limit;
pub(crate) mod jq_does_not_compile;
pub(crate) mod jq_fails_silently;
pub(crate) mod jq_timeout;
pub(crate) mod jq_unsupported;
pub(crate) mod list_position;
pub(crate) mod manager_key;
pub(crate) mod managers_need_both_sides;
pub(crate) mod missing_definition;
pub(crate) mod needs_go_template;
pub(crate) mod no_reason;
pub(crate) mod not_a_manifest;
pub(crate) mod not_rules;
pub(crate) mod one_sided_rule;
pub(crate) mod order_dependent;
pub(crate) mod overwritten_on_sync;
pub(crate) mod paste_repaired;
pub(crate) mod patch_surprise;
pub(crate) mod path_not_found;
pub(crate) mod pointer_malformed;
pub(crate) mod pointer_unescaped_slash;
pub(crate) mod pointer_wildcard;
pub(crate) mod recreate_loses_data;
pub(crate) mod redundant_rule;
pub(crate) mod refused_setting;
pub(crate) mod retried_until_defined;
pub(crate) mod retry_policy;
pub(crate) mod selects_nothing;
pub(crate) mod several_applications;
pub(crate) mod sync_fails;
pub(crate) mod template_error;
pub(crate) mod template_unsupported;
pub(crate) mod unknown_key;
pub(crate) mod unknown_manager;
pub(crate) mod unknown_sync_option;
pub(crate) mod unreadable_yaml;
pub(crate) mod unrendered_template;
pub(crate) mod updates_only;
pub(crate) mod wave_does_not_wait;
pub(crate) mod wave_order;
pub(crate) mod wave_unreadable;

use driftlens_model::Input;

pub(crate) use self::{
    context::Context,
    draft::Draft,
    fixes::{Tried, choose_fixes},
};
use crate::{analysis::Analysis, erase::Runner};

const CHECKS: &[fn(&mut Context<'_>)] = &[
    annotations_too_long::check,
    curly_quotes::check,
    duplicate_application::check,
    erases_whole_resource::check,
    generates_nothing::check,
    git_change_lost::check,
    helm_escaping::check,
    hidden_drift::check,
    hides_critical_field::check,
    jq_does_not_compile::check,
    jq_fails_silently::check,
    jq_timeout::check,
    jq_unsupported::check,
    list_position::check,
    manager_key::check,
    managers_need_both_sides::check,
    missing_definition::check,
    needs_go_template::check,
    no_reason::check,
    not_a_manifest::check,
    one_sided_rule::check,
    order_dependent::check,
    overwritten_on_sync::check,
    patch_surprise::check,
    path_not_found::check,
    pointer_malformed::check,
    pointer_unescaped_slash::check,
    pointer_wildcard::check,
    recreate_loses_data::check,
    redundant_rule::check,
    retried_until_defined::check,
    retry_policy::check,
    selects_nothing::check,
    sync_fails::check,
    template_error::check,
    template_unsupported::check,
    unknown_key::check,
    unknown_manager::check,
    unknown_sync_option::check,
    unrendered_template::check,
    updates_only::check,
    wave_does_not_wait::check,
    wave_order::check,
    wave_unreadable::check,
];

/// How many findings of one code a report lists. One more says how many are left out.
const MOST_OF_A_CODE: usize = 100;

/// All findings, most serious first, then in the order of the text.
pub(crate) fn run(analysis: &Analysis, runner: &mut Runner) -> Vec<Draft> {
    let mut findings = analysis.settings.findings.clone();
    for input in Input::ALL {
        findings.extend_from_slice(&analysis.input(input).findings);
        if input != Input::Rules {
            findings.extend_from_slice(&analysis.input(input).manifests().findings);
        }
    }
    let mut context = Context { analysis, runner, findings };
    CHECKS.iter().for_each(|check| check(&mut context));
    let mut findings = context.findings;
    let order = |draft: &Draft| (draft.finding.severity, draft.finding.place.is_none(), draft.finding.place);
    findings.sort_by(|left, right| left.finding.code.cmp(&right.finding.code).then(order(left).cmp(&order(right))));
    let mut findings: Vec<_> =
        findings.chunk_by(|left, right| left.finding.code == right.finding.code).flat_map(shorten).collect();
    findings.sort_by_key(order);
    findings
}

fn shorten(of_one_code: &[Draft]) -> Vec<Draft> {
    let (listed, rest) = of_one_code.split_at(of_one_code.len().min(MOST_OF_A_CODE));
    let summary = rest.first().map(|Draft { finding, .. }| {
        let message = format!(
            "From here on there are {} more findings like this one, past the limit of {MOST_OF_A_CODE}.",
            rest.len()
        );
        Draft::new(finding.code, finding.severity, finding.place, message)
    });
    listed.iter().cloned().chain(summary).collect()
}
