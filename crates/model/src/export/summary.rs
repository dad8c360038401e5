//! The whole result as Markdown, for a pull request.

use super::markdown::{code_cell, code_span, fenced, plain_text, prose};
use super::{causes, table_as_markdown};
use crate::{Action, AppStatus, Difference, Report, RuleId, RuleSource, Scenario, StepKind};

/// How many items a list names before it counts the rest. GitHub takes 65,536 characters in a comment.
const LISTED_ITEMS: usize = 50;

/// The sync status with its causes and cures, the next sync, what the rules do and erase, the truth table, the findings
/// and the rules' own text.
///
/// The manifests are left out. `link` is the URL of the scenario in the playground, if it is to be named.
pub fn result_as_markdown(scenario: &Scenario, report: &Report, link: Option<&str>) -> String {
    let title = if scenario.title.is_empty() { "What the ignore rules erase" } else { &scenario.title };
    let table = if report.table.columns.is_empty() { String::new() } else { table_as_markdown(report) };
    let sections = [
        ("Sync status", sync_status(report)),
        ("Errors", causes::errors(report)),
        ("Causes and cures", causes::causes(report)),
        ("Make the app Synced", causes::app_cure(report)),
        ("The next sync", next_sync(report)),
        ("Rules", rules(report)),
        ("Erased from the diff", erased(report)),
        ("Erased from made-up objects", erased_from_typical(report)),
        ("Truth table", table),
        ("Expectations", expectations(report)),
        ("Findings", findings(report)),
        ("What could change unnoticed", blind_spots(report)),
    ];
    let mut parts = vec![format!("### {}\n", plain_text(title))];
    let filled = sections.into_iter().filter(|(_, body)| !body.is_empty());
    parts.extend(filled.map(|(heading, body)| format!("#### {heading}\n\n{body}")));
    if !scenario.rules.trim().is_empty() {
        let text = fenced("yaml", &scenario.rules);
        parts.push(format!("<details><summary>The rules as written</summary>\n\n{text}\n</details>\n"));
    }
    let link = link.map(|url| format!(" [Open it in the playground](<{}>).", url.replace(['<', '>', '\n', '\r'], "")));
    let version = plain_text(&report.argocd_version);
    parts.push(format!("Worked out by Driftlens for Argo CD {version}.{}\n", link.unwrap_or_default()));
    parts.join("\n")
}

fn list(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<_> = items.collect();
    if items.len() > LISTED_ITEMS + 1 {
        let more = items.split_off(LISTED_ITEMS).len();
        items.push(format!("and {more} more"));
    }
    items.iter().map(|item| format!("- {item}\n")).collect()
}

/// "rule 1", "rules 1, 2".
pub(super) fn rule_numbers(rules: &[RuleId]) -> String {
    let numbers: Vec<_> = rules.iter().map(RuleId::to_string).collect();
    format!("rule{} {}", if rules.len() == 1 { "" } else { "s" }, numbers.join(", "))
}

/// Fields are named without their values, which may be secret.
fn sync_status(report: &Report) -> String {
    let compared = report.resources.iter().filter_map(|resource| Some((resource, resource.comparison.as_ref()?)));
    let items = list(compared.flat_map(|(resource, comparison)| {
        let name = code_span(&resource.to_string());
        let status = comparison.status.map(|status| format!("{name} is {status}"));
        let differences = comparison.differences.iter().map(move |difference| {
            let fate = match &difference.hidden_by[..] {
                [] => String::new(),
                rules => format!(", hidden by {}", rule_numbers(rules)),
            };
            format!("{} of {name}: {}{fate}", code_span(&difference.field), difference.nature.label())
        });
        status.into_iter().chain(differences)
    }));
    match &report.app {
        Some(app) => format!("{}\n\n{items}", verdict(app)),
        None if items.is_empty() => items,
        None => format!("As far as the printed text shows:\n\n{items}"),
    }
}

fn verdict(app: &AppStatus) -> String {
    let mut verdict = format!("**{}**", app.status);
    if app.status_without_rules != app.status {
        verdict += &format!(", and {} without the rules", app.status_without_rules);
    }
    let remarks = app.unknown_because.iter().chain(&app.assumptions).map(|remark| format!(" {}", prose(remark)));
    format!("{verdict}.{}", remarks.collect::<String>())
}

/// What becomes of each resource, the refused first. As above, fields are named without their values.
fn next_sync(report: &Report) -> String {
    let Some(plan) = &report.plan else { return String::new() };
    let mut written: Vec<_> =
        report.resources.iter().filter_map(|resource| Some((resource, &resource.sync.as_ref()?.write))).collect();
    written.retain(|(_, write)| write.action != Action::Unchanged);
    written.sort_by_key(|(_, write)| !matches!(write.action, Action::Fail | Action::Recreate));

    let mut items = Vec::new();
    for (resource, write) in written {
        let name = code_span(&resource.to_string());
        let why = write.failure.as_deref().map(|failure| format!(": {}", prose(failure))).unwrap_or_default();
        items.push(format!("{name} is {} ({}){why}", write.action.word(), write.method.name()));
        items.extend(write.changes.iter().map(|change| changed_field(&name, change)));
    }
    for step in plan.steps.iter().filter(|step| step.does == StepKind::Prune) {
        if let Some(resource) = step.resource.and_then(|index| report.resources.get(index)) {
            let fate = if step.stays { "stays, since it has `Prune=false`" } else { "is deleted, if the sync prunes" };
            items.push(format!("{} {fate}", code_span(&resource.to_string())));
        }
    }
    match &plan.failure {
        Some(failure) => format!("{}\n\n{}", prose(failure), list(items.into_iter())),
        None if items.is_empty() => "It changes nothing.\n".to_owned(),
        None => list(items.into_iter()),
    }
}

fn changed_field(resource: &str, change: &Difference) -> String {
    let field = code_span(&change.field);
    match change.hidden_by.as_slice() {
        [] => format!("{field} of {resource} changes"),
        rules => format!("{field} of {resource} is overwritten, though it is ignored by {}", rule_numbers(rules)),
    }
}

fn rules(report: &Report) -> String {
    let rows = report.rules.iter().filter(|rule| rule.source != RuleSource::BuiltIn).map(|rule| {
        let setting = match (rule.source, rule.purpose) {
            (RuleSource::Application, _) => "Application",
            (_, crate::Purpose::IgnoreDifferences) => "argocd-cm",
            (_, crate::Purpose::IgnoreResourceUpdates) => "argocd-cm, updates only",
        };
        let path = code_cell(&rule.text);
        let selector = code_cell(&rule.selector.to_string());
        let reason = plain_text(rule.reason.as_deref().unwrap_or_default());
        format!("| {} | {path} | {selector} | {setting} | {} | {reason} |\n", rule.id, rule.outcome)
    });
    let rows: String = rows.collect();
    if rows.is_empty() {
        return rows;
    }
    format!("| Rule | Path | For | In | Result | Reason |\n|{}\n{rows}", " --- |".repeat(6))
}

fn erased(report: &Report) -> String {
    list(report.resources.iter().flat_map(|resource| {
        let erased = resource.live.as_ref().or(resource.desired.as_ref()).into_iter().flat_map(|side| &side.erased);
        erased.map(move |node| {
            let field = if node.pointer.is_empty() { "all".into() } else { code_span(&node.pointer) };
            format!("{field} of {} ({})", code_span(&resource.to_string()), rule_numbers(&node.rules))
        })
    }))
}

fn erased_from_typical(report: &Report) -> String {
    list(report.typical_objects.iter().flat_map(|object| {
        object.erased.iter().map(move |node| {
            let field = if node.pointer.is_empty() { "all".into() } else { code_span(&node.pointer) };
            format!("{field} of {} ({})", plain_text(&object.to_string()), rule_numbers(&node.rules))
        })
    }))
}

fn expectations(report: &Report) -> String {
    let all = report.expectations.len();
    let met = report.expectations.iter().filter(|expected| expected.met).count();
    let unmet = list(report.expectations.iter().filter(|expected| !expected.met).map(|expected| {
        let instead = expected.instead.as_deref().map(|instead| format!(", but {}", prose(instead)));
        format!("**Expected** that {}{}.", prose(&expected.description), instead.unwrap_or_default())
    }));
    match all {
        0 => String::new(),
        _ if unmet.is_empty() => format!("{met} of {all} met.\n"),
        _ => format!("{met} of {all} met.\n\n{unmet}"),
    }
}

fn findings(report: &Report) -> String {
    if report.findings.is_empty() {
        return "None.\n".into();
    }
    list(report.findings.iter().map(|finding| {
        let place = finding.place.map(|place| format!(" ({}, line {})", place.input.key(), place.line));
        let severity = finding.severity.word();
        let code = code_span(finding.code.as_str());
        format!("**{severity}** {code}{}: {}", place.unwrap_or_default(), prose(&finding.message))
    }))
}

fn blind_spots(report: &Report) -> String {
    list(report.blind_spots.iter().map(|spot| {
        let resource = report.resources.get(spot.resource).map(ToString::to_string).unwrap_or_default();
        let mark = if spot.critical { "**Critical:** " } else { "" };
        format!("{mark}{}: {}", code_span(&resource), prose(&spot.description))
    }))
}
