//! Reading: values, places and limits.

use driftlens_manifest::{Cause, Node, Path, Source, Step, Value, parse_value, read, to_yaml};
use driftlens_model::{Input, apply_edits};
use proptest::{prelude::*, test_runner::RngSeed};

fn document(text: &str) -> Node {
    let mut stream = read(&Source::new(Input::Live, text));
    assert!(stream.errors.is_empty(), "{:?}", stream.errors);
    stream.documents.remove(0)
}

fn node(root: &Node, pointer: &str) -> Node {
    let steps = pointer.split('/').skip(1).map(|step| step.parse().map_or(Step::from(step), Step::Index));
    root.at(&steps.collect::<Path>()).expect("the node is there")
}

#[track_caller]
fn covers(text: &str, pointer: &str, expected: &str) {
    assert_eq!(&text[node(&document(text), pointer).place().byte_range(text)], expected);
}

fn cause(text: &str) -> Cause {
    parse_value(text).expect_err("it is refused").cause
}

#[test]
fn a_place_runs_from_the_key_or_dash_to_the_end_of_the_value() {
    covers("a: 1 # one\nb: 2\n", "/a", "a: 1");
    covers("a: 'x''y' # 'one'\nb: 2\n", "/a", "a: 'x''y'");
    covers("a: [1, {b: 2}] # ]\n", "/a", "a: [1, {b: 2}]");
    covers("a: [1, {b: 2}]\n", "/a/1", "{b: 2}");
    covers("a: [b: 1, c]\n", "/a/0", "b: 1");
    covers("a:\n- x\n# - no\n- y: 1\n  z: 2\n\nb: 2\n", "/a/1", "- y: 1\n  z: 2");
    covers("a:\n- - x\n  - y\n", "/a/0/1", "- y");
    covers("a:\n  b: 1\n  # gone\nc: 2\n", "/a", "a:\n  b: 1");
    covers("a: |\n  x\n\n\nb: 2\n", "/a", "a: |\n  x");
    covers("a:\nb: 2\n", "/a", "a:");
    covers("a:\n-\n- x\n", "/a/1", "- x");
    covers("a: &x-y\n- 1\nb: *x-y\n", "/b/0", "*x-y");
    covers("é: 😀 # 사양\r\nb: |\r\n  ü\r\nc: \"😀\"\r\n", "/c", "c: \"😀\"");
    covers("{\"a\":\t[1, \"\\ud83d\\ude80\"], \"b\": null}", "/a/1", "\"\\ud83d\\ude80\"");
}

#[test]
fn continuation_lines_need_no_indentation() {
    assert_eq!(
        parse_value("a:\n  b: [1,\n2,\n]\n  c: \"x\ny\"\n").unwrap().to_string(),
        r#"{"a":{"b":[1,2],"c":"x y"}}"#
    );
    covers("a:\n  b: [1,\n2,\n]\n  c: 3\n", "/a/c", "c: 3");
}

#[test]
fn yaml_inside_a_string_has_places_in_the_text_around_it() {
    for text in [
        "k: |  # why\n  a:\n  - é\n  - /x\n",
        "k: |\r\n  a:\r\n  - é\r\n  - /x\r\n",
        "k: \"a:\\n- \\u00e9\\n\\\n  - /x\\n\"\n",
        "k: 'a: [''é'', /x]'\n",
        "k: >\n  a:\n\n  - é\n\n  - /x\n",
    ] {
        let inner = read(&node(&document(text), "/k").content()).documents.remove(0);
        assert_eq!(&text[node(&inner, "/a/1").value_place().byte_range(text)], "/x", "{text}");
    }
}

#[test]
fn an_edit_inside_a_string_is_written_as_that_string_needs() {
    for (text, expected) in [
        ("k: |\n  - x\n", "k: |\n  - y\n  - \"z\"\n"),
        ("k: |\r\n  - x\r\n", "k: |\r\n  - y\r\n  - \"z\"\r\n"),
        ("k: \"- x\\n\"\n", "k: \"- y\\n- \\\"z\\\"\\n\"\n"),
    ] {
        let item = node(&read(&node(&document(text), "/k").content()).documents[0], "/0");
        assert_eq!(apply_edits(text, Input::Live, &[item.source().edit(item.value_span(), "y\n- \"z\"")]), expected);
    }
}

#[test]
fn a_broken_document_does_not_take_the_others_along() {
    let stream = read(&Source::new(Input::Live, "a: 1\n---\nb: [\n--- # next\nc: 3\n"));
    assert_eq!(stream.documents.len(), 2);
    assert_eq!(stream.errors.iter().map(|error| error.place().line).collect::<Vec<_>>(), [3]);
}

#[test]
fn limits_are_named() {
    let nested = |depth: usize| (0..depth).map(|level| format!("{}a:\n", " ".repeat(level))).collect::<String>();
    assert_eq!(parse_value(&nested(256)).unwrap().depth(), 256);
    assert_eq!(cause(&nested(257)), Cause::TooDeep);
    assert_eq!(cause(&"[".repeat(100_000)), Cause::TooDeep);
    assert_eq!(cause(&("[".repeat(100_000) + &"]".repeat(100_000))), Cause::TooDeep);
    assert_eq!(cause(&"a".repeat((16 << 20) + 1)), Cause::TooLarge);
    let level = |n: usize| format!("l{n}: &l{n} [{}]\n", vec![format!("*l{}", n - 1); 9].join(", "));
    assert_eq!(cause(&("l0: &l0 [x]\n".to_owned() + &(1..12).map(level).collect::<String>())), Cause::AliasBomb);
}

fn values() -> impl Strategy<Value = serde_json::Value> {
    let text = "(yes|null|1e3|0644|[-?:#&*|>'\" \\\\\n\taé😀<~.0-9]{0,6})";
    let leaf =
        prop_oneof![any::<bool>().prop_map(Into::into), any::<i32>().prop_map(Into::into), text.prop_map(Into::into)];
    leaf.prop_recursive(4, 24, 4, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Into::into),
            prop::collection::vec((text, inner), 0..4).prop_map(serde_json::Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_reads_back(json in values()) {
        let value = Value::from(&json);
        prop_assert_eq!(&parse_value(&to_yaml(&value)).unwrap(), &value, "{}", to_yaml(&value));
    }

    #[test]
    fn every_node_of_any_text_lies_inside_its_parent(text in "([-?:,#|>'\"\\[\\]{}]|[&*!]a|<<: |: |- | |\n|\n  |\r\n|\t|a|é|---){0,24}") {
        let stream = read(&Source::new(Input::Live, text));
        prop_assert!(stream.errors.iter().all(|error| error.place().start() <= error.place().end()));
        for node in stream.documents.iter().flat_map(Node::descendants) {
            prop_assert!(node.parent().is_none_or(|parent| parent.place().contains(&node.place())), "{node:?}");
            let content = node.content();
            prop_assert!(node.place().contains(&content.place(0..content.text().len())) || content.text().is_empty());
        }
    }
}

#[test]
fn what_only_kubernetes_refuses_is_refused() {
    for text in [
        "a: [.b?]",
        "a: [b: http://c?d]",
        "a: [::1]",
        r#"a: "b\/c""#,
        "a: |\n  \tb",
        "a:\n-\tb",
        "a:\n  \tb: 1",
        "a: 1\n\t\nb: 2",
        "a: 1\n\t# why\n",
        "a: b\u{92}c",
    ] {
        assert!(matches!(cause(text), Cause::Syntax(_)), "{text}");
    }
    assert_eq!(parse_value("- \"\\\\/\"\n- |2\n  \tb\n").unwrap().to_string(), r#"["\\/","\tb\n"]"#);
    let accepted = parse_value("a:\tb?\t# -\t\nc: [\n\t'.d?']\ne: |\n  f\n  \tg\n").unwrap();
    assert_eq!(accepted.to_string(), r#"{"a":"b?","c":[".d?"],"e":"f\n\tg\n"}"#);
}

#[test]
fn a_comment_needs_no_space_after_a_quote_or_a_bracket() {
    covers("a: '#'#one\nb: [1]#two\nc: |#three\n  x\nd: 4\n", "/d", "d: 4");
}

#[test]
fn any_number_of_comments_can_do_without_that_space() {
    let text: String = (0..100).map(|n| format!("k{n}: 'x'#c\n")).collect();
    assert_eq!(parse_value(&text).unwrap().entries().len(), 100);
    assert_eq!(parse_value(&(text + "a: b: c\n")).unwrap_err().place().line, 101);
}

#[test]
fn indenting_continued_lines_has_a_named_limit() {
    let text = format!("a:\n{}b: [\n{}]\n", " ".repeat(10_000), "1,\n".repeat(2_000));
    assert_eq!(cause(&text), Cause::TooOutdented);
}

#[test]
fn json_has_places_down_to_the_limit_on_depth() {
    let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
    assert_eq!(document(&nested(256)).descendants().count(), 256);
    assert_eq!(cause(&nested(257)), Cause::TooDeep);
}

#[test]
fn a_huge_number_does_not_make_flow_yaml_json() {
    assert_eq!(cause(r#"{"sha": 12e4567}"#), Cause::NotFinite);
    assert_eq!(parse_value(r#"{"sha": 12e4567ab}"#).unwrap()["sha"].text(), "12e4567ab");
}
