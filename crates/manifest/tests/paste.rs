//! Finding the YAML in a paste.

use driftlens_manifest::{Source, paste, read};
use driftlens_model::Input;

/// The documents as JSON, the line of the first one's key `b`, and the repairs.
fn cleaned(text: &str) -> (String, u32, Vec<paste::Repair>) {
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
        ("\u{feff}a:\r\n  b: 1\r\n", 2),
        ("    a:\n      b: 1", 2),
        ("Try this:\n\n```yaml\na:\n  b: 1\n```\nand tell me: does it work?\n", 5),
        ("a:\n  b: 1\n```", 2),
        ("cat <<'EOF' | kubectl apply -f -\na:\n  b: 1\nEOF\n", 3),
        ("```sh\n$ kubectl apply -f - <<EOF\na:\n  b: 1\nEOF\n```\n", 4),
        ("me@host:~$ kubectl get x \\\n  -o yaml\nWarning: old\na:\n  b: 1\nme@host:~$ ", 5),
        ("PS C:\\Users\\me> kubectl get x\na:\n  b: 1\n", 3),
        ("--- a/x\n+++ b/x\n@@ -1 +1 @@\n a:\n-  b: 0\n+  b: 1\n", 6),
        ("a:\n  b: 1\n```\n\nDoes it work?\n", 2),
        ("> ```yaml\n> a:\n>\n>   b: 1\n> ```\n", 4),
        ("1. Apply this:\n\n   ```yaml\n   a:\n     b: 1\n   ```\n", 5),
        ("$ tee x <<EOF\n> a:\n>   b: 1\n> EOF\n", 3),
        ("bash-5.1$ kubectl get x\na:\n  b: 1\nbash-5.1$ ", 3),
        ("C:\\Users\\me>oc get x\na:\n  b: 1\n", 3),
        ("  ...\n  a:\n    b: 1\n  ...\n", 3),
    ] {
        assert_eq!(cleaned(text), (r#"{"a":{"b":1}}"#.into(), line, vec![]), "{text}");
    }
}

#[test]
fn changes_to_the_yaml_itself_are_reported() {
    assert_eq!(cleaned("a:\n\u{a0}\u{a0}b:\u{a0}1\n"), (r#"{"a":{"b":1}}"#.into(), 2, vec![paste::Repair::Spaces]));
    assert_eq!(cleaned("a:\n  ...\n  b: 1\n"), (r#"{"a":{"b":1}}"#.into(), 3, vec![paste::Repair::Ellipsis]));
}

#[test]
fn strings_keep_what_only_looks_like_a_wrapper() {
    let text = "a: |\n  ```\n  $ kubectl apply -f - <<EOF\n  + x\n  ...\n  \u{a0}y\nk: me@host$ 1\u{a0}2\n";
    assert_eq!(paste::clean(&Source::new(Input::Rules, text)).source.text(), text);
}
