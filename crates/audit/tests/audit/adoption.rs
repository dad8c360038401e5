//! The configuration, comments, baselines, and what is new.

use driftlens_audit::{Baseline, Configuration, Options, compare_with_earlier};
use driftlens_model::audit::{Accepted, AuditReport, Level};

use crate::support::{ALL_SECRETS, REPLICAS, audit, audit_with, chart, findings};

fn levels(report: &AuditReport) -> Vec<Level> {
    report.rules[0].places.iter().map(|place| place.level).collect()
}

#[test]
fn the_last_section_for_a_path_gives_the_level() {
    let toml = r#"
exclude = ["**/tests"]
warn = ["too-broad"]
deny = ["no-reason"]

[[override]]
paths = ["legacy"]
allow = ["hides-critical-field", "no-reason"]

[[override]]
paths = ["legacy/prod-*.yaml"]
deny = ["too-broad"]
"#;
    let app = chart("a", &[ALL_SECRETS]);
    let files = ["a.yaml", "legacy/a.yaml", "legacy/prod-a.yaml", "tests/a.yaml"].map(|path| (path, &*app));
    let report =
        audit_with(&files, &Options { configuration: Configuration::read(toml).unwrap(), ..Options::default() });
    assert_eq!(levels(&report), [Level::Warn, Level::Allow, Level::Deny]);
    assert_eq!(findings(&report), ["no-reason a.yaml:8"]);
}

#[test]
fn a_faulty_configuration_is_refused_with_its_line() {
    for toml in [
        "\nalow = []",
        "\nargocdVersion = 'new'",
        "\nallow = ['too-brod']",
        "allow = ['dead']\ndeny = ['dead']",
        "\nallow = 'dead'",
        "\n[[override]]",
    ] {
        assert_eq!(Configuration::read(toml).unwrap_err().line, 2, "{toml}");
    }
}

#[test]
fn a_comment_allows_one_finding_if_it_gives_a_reason() {
    let with = |comment: &str| {
        let entry = format!("kind: Secret\n    jsonPointers:\n    # {comment}\n    - /data");
        audit(&[("app.yaml", &chart("a", &[&entry]))])
    };
    let allowed = with("driftlens: allow too-broad: Vault writes them");
    assert_eq!(allowed.rules[0].places[0].accepted, Some(Accepted::Comment { reason: "Vault writes them".into() }));
    assert!(!allowed.fails());
    assert_eq!(findings(&allowed), [""; 0]);
    assert!(with("driftlens: allow dead: another verdict").fails());
    let without_reason = with("driftlens: allow too-broad");
    assert!(without_reason.fails());
    assert_eq!(findings(&without_reason), ["allow-comment app.yaml:10"]);
}

#[test]
fn a_comment_that_allows_nothing_where_it_stands_is_named() {
    let app = chart("a", &[ALL_SECRETS, REPLICAS]);
    let with = |line: usize, code: &str| {
        let mut lines = Vec::from_iter(app.lines().map(str::to_owned));
        lines.insert(line - 1, format!("# driftlens: allow {code}: a reason"));
        findings(&audit(&[("app.yaml", &lines.join("\n"))]))
    };
    for (line, code) in [(7, "too-broad"), (8, "dead"), (10, "too-broad"), (1, "unchecked-rules")] {
        assert_eq!(with(line, code), [format!("allow-comment app.yaml:{line}")]);
    }
    // The second rule may be dead once the chart is rendered.
    for (line, code) in [(8, "hides-critical-field"), (9, "dead")] {
        assert_eq!(with(line, code), [""; 0]);
    }
}

#[test]
fn a_baseline_survives_moved_lines_and_accepts_no_further_copy() {
    let old = chart("a", &[ALL_SECRETS]);
    let baseline = Baseline::read(&Baseline::of(&audit(&[("app.yaml", &old)])).to_json()).unwrap();

    let mut moved = audit(&[("app.yaml", &format!("# More\n{}", chart("a", &[REPLICAS, ALL_SECRETS])))]);
    assert_eq!(baseline.apply(&mut moved), 0);
    assert!(!moved.fails());

    let mut copied = audit(&[("app.yaml", &format!("{old}---\n{}", chart("b", &[ALL_SECRETS])))]);
    baseline.apply(&mut copied);
    assert_eq!(levels(&copied), [Level::Allow, Level::Deny]);
    assert_eq!(baseline.apply(&mut audit(&[("app.yaml", &chart("a", &[REPLICAS]))])), 1);
}

#[test]
fn newly_hidden_is_a_new_rule_a_mended_one_or_a_new_app_and_never_a_narrower_rule() {
    let earlier =
        audit(&[("a.yaml", &chart("a", &[ALL_SECRETS, "{kind: Deployment, jsonPointers: [/spec/replicas]}"]))]);
    let mut report = audit(&[
        ("moved.yaml", &chart("a", &["{kind: Secret, name: tls, jsonPointers: [/data/key]}", REPLICAS])),
        ("b.yaml", &chart("b", &[ALL_SECRETS])),
    ]);
    compare_with_earlier(&mut report, &earlier);
    let hidden = report
        .newly_hidden
        .iter()
        .flatten()
        .map(|new| format!("{} {}", report.rules[new.rule].text, new.apps.join(" ")));
    assert_eq!(Vec::from_iter(hidden), ["/data b", "/spec/replicas a"]);
    assert!(report.fails());
}

#[test]
fn a_rule_that_is_copied_to_a_namesake_in_another_cluster_is_newly_hidden() {
    let with_rule = chart("shop", &[REPLICAS]);
    let earlier = audit(&[("dev/shop.yaml", &with_rule), ("prod/shop.yaml", &chart("shop", &[]))]);
    let both = audit(&[("dev/shop.yaml", &with_rule), ("prod/shop.yaml", &with_rule)]);
    for (earlier, count) in [(&earlier, 1), (&both, 0)] {
        let mut report = both.clone();
        compare_with_earlier(&mut report, earlier);
        assert_eq!(report.newly_hidden.unwrap().len(), count);
    }
}

#[test]
fn the_release_decides_which_rules_are_built_in() {
    let files = [("a.yaml", &*chart("a", &["{group: apps, kind: Deployment, jsonPointers: [/status]}"]))];
    let old =
        || Options { configuration: Configuration::read("argocdVersion = '2.14'").unwrap(), ..Options::default() };
    assert_eq!(levels(&audit_with(&files, &old())), [Level::Allow]);
    assert_eq!(levels(&audit_with(&files, &Options { argocd_version: "3.1".parse().ok(), ..old() })), [Level::Warn]);
}
