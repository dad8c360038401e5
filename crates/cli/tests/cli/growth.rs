//! Output grows no faster than the input, also where that is one long line.

use serde_json::{Map, Value, json};

use crate::folder::Folder;

/// One line of JSON, with a rule for each key, as many that miss, and one very long rule.
fn scenario(count: usize) -> String {
    let config_map = |value: &str| {
        let data: Map<_, _> = (0..count).map(|number| (format!("key{number}"), Value::from(value))).collect();
        json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}, "data": data}).to_string()
    };
    let mut pointers: Vec<_> = (0..count).map(|number| format!("/data/key{number}")).collect();
    pointers.extend((0..count).map(|number| format!("/nothing/like/it/{number}")));
    pointers.push("/long".repeat(count * 20));
    let rules = json!({"jsonPointers": pointers}).to_string();
    json!({"version": 1, "rules": rules, "desired": config_map("a"), "live": config_map("b")}).to_string()
}

#[test]
fn four_times_the_rules_print_less_than_five_times_as_much() {
    let folder = Folder::new().with("small.json", scenario(15)).with("large.json", scenario(60));
    for command in ["erase", "diff", "plan", "check", "check --format=json", "check --format=github"] {
        let printed = |file: &str| folder.run(&format!("{command} {file}")).to_string().len();
        let small = printed("small.json");
        let large = printed("large.json");
        assert!(large > small && large < 5 * small, "{command}: {small} and {large} bytes");
    }
}

#[test]
fn a_finding_far_along_a_line_has_its_real_column() {
    let rules = json!({"jsonPointers": ["/spec/replicas"], "jqPathExpressions": [format!("{}.spec", " ".repeat(900)), "nonsense"]});
    let rules = rules.to_string();
    let column = rules.find("\"nonsense").unwrap() + 1;
    Folder::new().pipe(&rules, "check web.yaml --rules -").ends(1, &format!("<stdin>:1:{column}\n"));
}
