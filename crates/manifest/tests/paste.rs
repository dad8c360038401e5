//! Finding the YAML in a paste.

use driftlens_manifest::{
    Source,
    paste::{self, Repair, RepairKind},
    read,
};
use driftlens_model::Input;

/// The documents as JSON, the line of the first one's key `b`, and the repairs.
fn cleaned(text: &str) -> (String, u32, Vec<Repair>) {
    let cleaned = paste::clean(&Source::new(Input::Rules, text));
    let stream = read(&cleaned.source);
    assert!(stream.errors.is_empty(), "{text}: {:?}", stream.errors);
    let json = stream.documents.iter().map(|document| document.value().to_string()).collect();
    let line = stream.documents[0].find(&["a", "b"]).map_or(0, |node| node.place().line);
    (json, line, cleaned.repairs.iter().map(|(repair, _)| *repair).collect())
}

#[test]
fn wrappers_come_off_and_lines_still_point_into_the_paste() {
    for (text, line) in [
        ("Try this:\n\n```yaml\na:\n  b: 1\n```\nand tell me: does it work?\n", 5),
        ("a:\n  b: 1\n```", 2),
        ("cat <<'EOF' | kubectl apply -f -\na:\n  b: 1\nEOF\n", 3),
        ("```sh\n$ kubectl apply -f - <<EOF\na:\n  b: 1\nEOF\n```\n", 4),
        ("me@host:~$ kubectl get x \\\n  -o yaml\na:\n  b: 1\nme@host:~$ ", 4),
        ("PS C:\\Users\\me> kubectl get x\na:\n  b: 1\n", 3),
        ("--- a/x\n+++ b/x\n@@ -1 +1 @@\n a:\n-  b: 0\n+  b: 1\n", 6),
        ("a:\n  b: 1\n```\n\nDoes it work?\n", 2),
        ("> ```yaml\n> a:\n>\n>   b: 1\n> ```\n", 4),
        ("1. Apply this:\n\n   ```yaml\n   a:\n     b: 1\n   ```\n", 5),
        ("$ tee x <<EOF\n> a:\n>   b: 1\n> EOF\n", 3),
        ("bash-5.1$ kubectl get x\na:\n  b: 1\nbash-5.1$ ", 3),
        ("C:\\Users\\me>oc get x\na:\n  b: 1\n", 3),
        ("+ helm template .\n---\na:\n  b: 1\n", 4),
        ("  ...\n  a:\n    b: 1\n  ...\n", 3),
    ] {
        assert_eq!(cleaned(text), (r#"{"a":{"b":1}}"#.into(), line, vec![Repair::Unwrapped]), "{text}");
    }
}

#[test]
fn changes_to_the_yaml_itself_are_reported() {
    assert_eq!(cleaned("a:\n\u{a0}\u{a0}b:\u{a0}1\n"), (r#"{"a":{"b":1}}"#.into(), 2, vec![Repair::Spaces]));
    assert_eq!(cleaned("a:\n  ...\n  b: 1\n"), (r#"{"a":{"b":1}}"#.into(), 3, vec![Repair::Ellipsis]));
}

#[test]
fn strings_keep_what_only_looks_like_a_wrapper() {
    let text = "a: |\n  ```\n  $ kubectl apply -f - <<EOF\n  + x\n  ...\n  \u{a0}y\nk: me@host$ 1\u{a0}2\n";
    assert_eq!(paste::clean(&Source::new(Input::Rules, text)).source.text(), text);
}

fn kinds_of_repair(text: &str) -> Vec<RepairKind> {
    paste::clean(&Source::new(Input::Rules, text)).repairs.iter().map(|(repair, _)| repair.kind()).collect()
}

/// These texts and those of the next test were given to `NewYAMLOrJSONDecoder` of apimachinery 0.34.1.
#[test]
fn what_kubernetes_reads_is_no_repair() {
    for text in [
        "\u{feff}a: 1\r\n",
        "\u{feff}---\na: 1\n",
        "a: 1\n---\n\u{feff}b: 1\n",
        "a: 1\n---\n\u{feff}---\nb: 1\n",
        "  a: 1\n  b: 2\n",
        "  a: 1\n---\n  b: 2\n",
        "a: 1\n...\n---\nb: 2\n",
        "a:\n  b: 1\n...\n# c\n",
        "a: \"x\n  ...\n  y\"\n",
        "a: \"x\n  \u{a0}y\"\n",
        "a: 1\u{a0}\n",
    ] {
        assert_eq!(kinds_of_repair(text), [], "{text:?}");
    }
}

#[test]
fn what_kubernetes_refuses_or_misreads_is_not_as_written() {
    for text in [
        "---\n\u{feff}b: 1\n",
        "a: 1\n\u{feff}b: 1\n",
        "a: 1\n\u{feff}---\nb: 1\n",
        "  a: 1\n  ---\n  b: 2\n",
        "...\na: 1\n",
        "a: 1\n...\nb: 2\n",
        "a: 1\n  ...\n",
        "a: 1\n--- {b: 2}\n",
        "%YAML 1.1\n---\na: 1\n",
        "a:\n\u{a0}\u{a0}b: 1\n",
        "a: 1\n\u{a0}\nb: 2\n",
    ] {
        assert_eq!(kinds_of_repair(text), [RepairKind::NotAsWritten], "{text:?}");
    }
}

#[test]
fn line_ends_that_were_converted_twice_add_no_lines_to_a_string() {
    assert_eq!(cleaned("b: |\r\r\n  x\r\r\n  y\r\r\n").0, r#"{"b":"x\ny\n"}"#);
}
