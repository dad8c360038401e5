//! The messages of helm, kubectl and kustomize among manifests.

use driftlens_manifest::{
    Source, Value,
    paste::{self, Repair},
    read,
};
use driftlens_model::Input;
use proptest::{prelude::*, test_runner::RngSeed};

const FIRST: &str = "apiVersion: v1\nkind: ConfigMap\ndata:\n  log: |\n    Error: it broke\n    WARNING: it is old\n";
const SECOND: &str = "apiVersion: v1\nkind: Service\nspec:\n  ports:\n  - port: 80\n";

const CHATTER: [&str; 19] = [
    "WARNING: Kubernetes configuration file is group-readable. This is insecure. Location: .kube/config",
    "WARNING: This chart is deprecated",
    "Warning: v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice",
    "Warning: Use tokens from the TokenRequest API instead",
    "\x1b[33;1mWarning:\x1b[0m unknown field \"spec.x\"",
    "E0312 10:11:12.123456   1234 memcache.go:287] couldn't get resource list for metrics.k8s.io/v1beta1: no",
    "I0312 10:11:12.123456   1234 request.go:697] Waited for 1.1s, see kubectl options",
    "I0312 10:11:12.123456   1234 round_trippers.go:527] \"Request\" headers=<\n\tAccept: */*\n >",
    "coalesce.go:286: warning: cannot overwrite table with non table for a.b (map[])",
    "coalesce.go:289: warning: destination for a is a table. Ignoring non-table value (x: 1\ny: 2\n)",
    "walk.go:74: found symbolic link in path: /a resolves to /b. Contents of linked file included and used",
    "install.go:225: 2025-01-02 10:11:12.1 +0000 UTC m=+0.05 [debug] Original chart version: \"\"",
    "level=WARN msg=\"this chart is deprecated\"",
    "2025/01/02 10:11:12 well-defined vars that were never replaced: A,B",
    "Pulled: registry.example/charts/shop:1.2.3\nDigest: sha256:0123456789abcdef",
    "Hang tight while we grab the latest from your chart repositories...\n\
     ...Successfully got an update from the \"shop\" chart repository\n\
     ...Unable to get an update from the \"old\" chart repository (https://old.example):\n\tno such host\n\
     Update Complete. ⎈Happy Helming!⎈",
    "Saving 1 charts\nDownloading db from repo oci://registry.example/charts\nDeleting outdated charts",
    "\"shop\" has been added to your repositories",
    "Flag --export has been deprecated, This flag is deprecated and will be removed in future.",
];

fn documents(source: &std::rc::Rc<Source>) -> Vec<Value> {
    let stream = read(source);
    assert!(stream.errors.is_empty(), "{}: {:?}", source.text(), stream.errors[0].cause);
    stream.documents.iter().map(|document| document.value().clone()).collect()
}

/// The documents, and each repair with its line.
fn cleaned(text: &str) -> (Vec<Value>, Vec<(Repair, u32)>) {
    let cleaned = paste::clean(&Source::new(Input::Desired, text));
    (documents(&cleaned.source), cleaned.repairs.iter().map(|(repair, place)| (*repair, place.line)).collect())
}

fn as_written(text: &str) -> Vec<Value> {
    documents(&Source::new(Input::Desired, text))
}

#[test]
fn chatter_above_between_and_below_manifests_changes_nothing() {
    let clean = as_written(&format!("{FIRST}---\n{SECOND}"));
    for chatter in CHATTER {
        for (text, line) in [
            (format!("{chatter}\n{FIRST}---\n{SECOND}"), 1),
            (format!("{chatter}\n---\n# Source: a.yaml\n{FIRST}---\n{SECOND}"), 1),
            (format!("{FIRST}{chatter}\n---\n{SECOND}"), 7),
            (format!("{FIRST}---\n{chatter}\n{SECOND}"), 8),
            (format!("{FIRST}---\n{SECOND}{chatter}"), 13),
        ] {
            let expected = (clean.clone(), vec![(Repair::ToolOutput, line)]);
            assert_eq!(cleaned(&text), expected, "{text}");
            assert_eq!(cleaned(&text.replace('\n', "\r\n")), expected, "{text}");
        }
    }
}

#[test]
fn chatter_around_json_changes_nothing() {
    let json = "{\n    \"kind\": \"List\"\n}\n";
    for chatter in CHATTER {
        assert_eq!(cleaned(&format!("{chatter}\n{json}{chatter}\n")).0, as_written(json), "{chatter}");
    }
}

#[test]
fn a_warning_that_cuts_through_a_manifest_is_dropped() {
    let text = "spec:\n  a: 1\nWarning: it is old\n  b: 2\n";
    assert_eq!(cleaned(text), (as_written("spec: {a: 1, b: 2}"), vec![(Repair::ToolOutput, 3)]));
}

#[test]
fn the_summary_of_a_dry_run_is_dropped_with_its_values_and_notes() {
    let text = format!(
        "Release \"shop\" does not exist. Installing it now.\nNAME: shop\nLAST DEPLOYED: Thu Jan  2 10:11:12 2025\n\
         NAMESPACE: default\nCOMPUTED VALUES:\nreplicas: 1\n\nHOOKS:\n---\n# Source: a.yaml\n{FIRST}MANIFEST:\n---\n\
         # Source: b.yaml\n{SECOND}\nNOTES:\n1. Run this:\n```\nkubectl get pods\n```\nError: is in the notes\n"
    );
    assert_eq!(cleaned(&text), (as_written(&format!("{FIRST}---\n{SECOND}")), vec![(Repair::ToolOutput, 1)]));
}

#[test]
fn an_error_means_that_the_tool_failed() {
    for error in [
        "Error: template: shop/templates/a.yaml:3:4: executing \"a\" at <.Values.b>: nil pointer",
        "Error: \"helm template\" requires at least 1 argument",
        "Error: no repositories found",
        "error: the server doesn't have a resource type \"deploymnt\"",
        "error: You must be logged in to the server (Unauthorized)",
        "Error from server (NotFound): deployments.apps \"web\" not found",
        "The connection to the server localhost:8080 was refused - did you specify the right host or port?",
        "Unable to connect to the server: dial tcp: i/o timeout",
        "F0312 10:11:12.123456   1234 helpers.go:115] no",
        "bash: line 1: helm: command not found",
    ] {
        assert_eq!(cleaned(error), (vec![], vec![(Repair::ToolError, 1)]), "{error}");
        assert_eq!(cleaned(&format!("{error}\n{SECOND}")).1, [(Repair::ToolError, 1)], "{error}");
        assert_eq!(cleaned(&format!("{SECOND}{error}\n")).1, [(Repair::ToolError, 6)], "{error}");
    }
    assert_eq!(cleaned("Error: EOF\n").1, [(Repair::ToolError, 1)]);
}

#[test]
fn real_keys_and_the_lines_of_strings_stay() {
    for text in [
        "apiVersion: v1\nerror: the disk is full\nkind: Report\n",
        "apiVersion: v1\nWarning: do not edit\nkind: Report\n",
        "Warning: true\nkind: Report\nerror: none # so far\n",
        "Error: \"the disk is full\"\nkind: Report\nwarning: do not edit\n",
        "Warning: this text is\n  wrapped\nkind: Report\n",
        "Warning: |\n  a b\nerror:\n  a: b\nWARNING: [a, b]\nkind: Report\n",
        "Pulled: yesterday\nDigest: none\nNAME: shop\nNOTES: a b\nkind: Report\n",
        "a: \"one\nError: two three\nwalk.go:74: four\nkubectl get pods\n\"\n",
        "apiVersion: v1\nDigest: sha256:0123\nkind: Report\n",
        "a: &a b c\nerror: *a\n",
        "{\nerror: a b,\nkind: Report\n}\n",
        "a: |\n  E0312 10:11:12.123456   1234 a.go:1] b\n  Pulled: a/b\n",
    ] {
        assert_eq!(cleaned(text), (as_written(text), vec![]), "{text}");
    }
}

#[test]
fn chatter_alone_is_not_read_as_an_empty_file() {
    let text = "WARNING: This chart is deprecated\n";
    assert_eq!(paste::clean(&Source::new(Input::Desired, text)).source.text(), text);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 300, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_run_of_chatter_is_dropped(
        runs in prop::array::uniform3(prop::collection::vec(prop::sample::select(&CHATTER[..]), 1..4)),
    ) {
        let [above, between, below] = runs.map(|run| run.join("\n"));
        let text = format!("{above}\n{FIRST}{between}\n---\n{SECOND}{below}\n");
        prop_assert_eq!(cleaned(&text).0, as_written(&format!("{FIRST}---\n{SECOND}")), "{}", text);
    }

    #[test]
    fn no_text_breaks_the_cleaning(text in "([-:#|>'\"\\[\\]{}\\\\+]|: |- | |\n|\n  |\r|\t|a|é|\u{a0}|\u{feff}|---|\\.\\.\\.|```|Error: |\\$ ){0,30}") {
        let cleaned = paste::clean(&Source::new(Input::Desired, text.as_str()));
        let span = cleaned.source.pasted_span(0..cleaned.source.text().len());
        prop_assert!(text.get(span).is_some());
    }
}
