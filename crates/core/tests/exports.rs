//! What leaves the playground as text: a scenario file, Markdown for a pull request, and the `argocd` command.

use driftlens_core::{evaluate, scenario_file};
use driftlens_model::export::{ArgocdCommand, argocd_command, result_as_markdown};
use driftlens_model::{RuleId, Scenario};

fn example() -> Scenario {
    scenario_file::read(include_str!("../../../web/examples/replicas-and-sidecar.yaml")).expect("a scenario")
}

fn command(scenario: &Scenario) -> ArgocdCommand {
    argocd_command(scenario, &evaluate(scenario)).expect("there is a resource")
}

#[test]
fn the_frozen_scenario_file_is_read_and_survives_saving() {
    let scenario = scenario_file::read(include_str!("../../model/tests/frozen/scenario-1.yaml")).unwrap();
    assert_eq!(scenario, serde_json::from_str(include_str!("../../model/tests/frozen/scenario-1.json")).unwrap());
    assert_eq!(scenario_file::read(&scenario_file::write(&scenario)), Ok(scenario));
}

#[test]
fn markdown_has_the_whole_result_and_the_users_text_as_text() {
    let mut scenario = Scenario { title: "<b>@all</b>".into(), ..example() };
    scenario.rules =
        scenario.rules.replace("The HPA owns", "``` [x](y) | owns").replace("/spec/replicas", "/spec/replica");
    let markdown = result_as_markdown(&scenario, &evaluate(&scenario), Some("https://example.com/#example=a"));
    let parts = [
        "### \\<b\\>\\@all\\</b\\>\n",
        "| 1 | `/spec/replica` | `apps/Deployment` | Application | found nothing | \\`\\`\\` \\[x\\](y) \\| owns",
        "- `/metadata/annotations/deployed-at` of `Deployment shop/web` (rule 2)\n",
        "| All rules |",
        "4 of 5 met.\n\n- **Expected** that `replicas: 7` is erased, but it is kept.\n",
        "- **warning** `path-not-found` (rules, line 11): ",
        "\n````yaml\napiVersion",
        "(<https://example.com/#example=a>)",
    ];
    for part in parts {
        assert!(markdown.contains(part), "no {part:?} in\n{markdown}");
    }
}

#[test]
fn markdown_has_the_sync_status_where_there_is_desired() {
    let scenario = Scenario {
        rules: "/spec/replicas".into(),
        desired: example().live.replace("replicas: 7", "replicas: 2"),
        ..example()
    };
    let markdown = result_as_markdown(&scenario, &evaluate(&scenario), None);
    assert!(markdown.contains("**Synced**, and OutOfSync without the rules."), "{markdown}");
    assert!(
        markdown.contains("- `spec.replicas` of `Deployment shop/web`: real change, hidden by rule 1\n"),
        "{markdown}"
    );
}

#[test]
fn the_command_names_the_rules_that_it_cannot_show() {
    let rules = "resource.customizations.ignoreDifferences.all: |\n  jsonPointers: [/spec/replicas]\n  \
        managedFieldsManagers: [hpa]\nresource.customizations.ignoreResourceUpdates.all: |\n  jsonPointers: [/spec]\n";
    let caveats = command(&Scenario { rules: rules.into(), ..example() }).caveats;
    let about = |rule| caveats.iter().find(|caveat| caveat.rules.contains(&RuleId(rule))).unwrap().reason;
    assert!(about(1).contains("not configured"));
    assert!(about(2).contains("managedFieldsManagers"));
    assert!(about(3).contains("ignoreResourceUpdates"));
    assert!(command(&example()).script.contains("# About rules 1, 2, 3: The command reads no Application"));
    assert_eq!(argocd_command(&Scenario::default(), &evaluate(&Scenario::default())), None);
}

/// Runs the script in a shell in which `argocd` prints the two files that it is given.
#[cfg(unix)]
fn as_the_command_sees_it(scenario: &Scenario) -> Scenario {
    let script = format!("argocd() {{ cat \"$7\" >&2; cat \"$5\"; }}\n{}rm -r \"$dir\"", command(scenario).script);
    let output = std::process::Command::new("sh").args(["-ec", &script]).output().expect("the shell starts");
    assert!(output.status.success());
    let text = |bytes| String::from_utf8(bytes).expect("the files are UTF-8");
    Scenario { rules: text(output.stderr), live: text(output.stdout), ..Scenario::default() }
}

#[cfg(unix)]
#[test]
fn the_commands_files_erase_the_same_and_the_shell_expands_nothing() {
    let mut scenario = example();
    scenario.rules += "        - '.metadata[\"$HOME `echo a` \\\\ é\"]'\n";
    scenario.live += "note: \"$(echo a) `echo b`\nEOF\nEOF_\n\"\n";
    let seen = as_the_command_sees_it(&scenario);
    assert_eq!(seen.live, scenario.live);
    let result = |scenario: &Scenario| {
        let report = evaluate(scenario);
        let texts: Vec<_> = report.rules.into_iter().map(|rule| rule.text).collect();
        (texts, report.resources[0].live.clone().unwrap().normalized)
    };
    assert_eq!(result(&seen), result(&scenario));
}

#[cfg(unix)]
#[test]
fn an_item_of_a_list_becomes_a_manifest_of_its_own() {
    let live = "kind: List\napiVersion: v1\nitems:\n- apiVersion: v1\n  kind: Service\n  metadata: {name: a}\n";
    let seen = as_the_command_sees_it(&Scenario { live: live.into(), ..Scenario::default() });
    assert_eq!(seen.live, "  apiVersion: v1\n  kind: Service\n  metadata: {name: a}\n");
}
