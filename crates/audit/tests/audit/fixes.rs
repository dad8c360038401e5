//! Safe fixes.

use driftlens_audit::{Audit, Options};

use crate::support::{REPLICAS, chart, checkout};

fn fixed(text: &str) -> Option<String> {
    Audit::new(&checkout(&[("app.yaml", text)]), &Options::default()).fixes().pop().map(|file| file.text)
}

#[test]
fn fixes_keep_comments_and_layout_and_a_second_run_changes_nothing() {
    let file = |entry: &str| {
        format!("\u{feff}# First\n---\n{}---\n\n# Second\n{}", chart("a", &[entry]), chart("b", &[entry]))
    };
    let before = file(
        "kind: Deployment  # Ours\n    jsonPointers:\n    # Stamped\n    - /metadata/annotations/example.com/stamp # by CI",
    );
    let after = file(
        "group: apps\n    kind: Deployment  # Ours\n    jsonPointers:\n    # Stamped\n    - /metadata/annotations/example.com~1stamp # by CI",
    );
    for line_break in ["\n", "\r\n"] {
        let [before, after] = [&before, &after].map(|text| text.replace('\n', line_break));
        assert_eq!(fixed(&before).as_ref(), Some(&after));
        assert_eq!(fixed(&after), None);
    }
}

#[test]
fn settings_are_fixed_too() {
    let values = |group| {
        format!(
            "configs:\n  cm:\n    resource.customizations.ignoreDifferences.{group}Deployment: |\n      jsonPointers: [/spec/replicas]\n"
        )
    };
    assert_eq!(fixed(&values("")), Some(values("apps_")));
}

#[test]
fn what_needs_a_person_is_left() {
    for entry in [
        // Mended, these would hide a critical field.
        "{kind: Deployment, jsonPointers: [/spec/template]}",
        "{kind: Deployment, jsonPointers: [/spec]}",
        "{group: apps, kind: Deployment, jsonPointers: [/spec/template/spec/containers/*/image]}",
        // These are guesses, or depend on the release.
        "{group: admissionregistration.k8s.io, kind: '*', jsonPointers: [/webhooks]}",
        "{group: apps, kind: Deployment, jsonPointers: [/spec/containers]}",
        "{group: apps, kind: Deployment, jsonPointers: [/status]}",
        "{kind: Deployment, jsonPointers: [/spec/replicas]} # driftlens: allow broken: a lesson",
    ] {
        assert_eq!(fixed(&chart("a", &[entry])), None, "{entry}");
    }
}

#[test]
fn only_a_bare_repeat_is_removed() {
    assert_eq!(fixed(&chart("a", &[REPLICAS, REPLICAS])), Some(chart("a", &[REPLICAS])));
    for second in [REPLICAS.replace("jsonPointers", "name: web, jsonPointers"), format!("{REPLICAS} # Keep this")] {
        assert_eq!(fixed(&chart("a", &[REPLICAS, &second])), None, "{second}");
    }
}

#[test]
fn a_block_of_jq_stays_a_block() {
    let file = |quote: char| {
        let lines =
            format!("# Injected\n      .spec.template.spec.containers[]\n      | select(.name == {quote}proxy{quote})");
        chart(
            "a",
            &[&format!(
                "group: apps\n    kind: Deployment\n    jqPathExpressions:\n    - | # Ours\n      {lines}\n      | .resources"
            )],
        )
    };
    assert_eq!(fixed(&file('\'')), Some(file('"')));
}
