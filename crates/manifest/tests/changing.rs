//! Changed copies of values, and edits to their text.

use driftlens_manifest::{Node, Path, Source, Value, parse_value, read, to_yaml};
use driftlens_model::{Edit, Input, apply_edits};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

fn document(text: &str) -> Node {
    read(&Source::new(Input::Live, text)).documents.remove(0)
}

fn edited(text: &str, edit: impl Fn(Node) -> Edit) -> String {
    apply_edits(text, Input::Live, &[edit(document(text))])
}

#[test]
fn removing_a_member_takes_its_comments_and_its_comma() {
    for (text, expected) in [
        ("a: 1\n# why\nb: 2 # two\nc: 3\n", "a: 1\nc: 3\n"),
        ("a: 1\r# why\r# so\rb: 2\rc: 3\r", "a: 1\rc: 3\r"),
        ("a: 1\r\n# why\r\nb: 2\r\n", "a: 1\r\n"),
        ("b: 2\r\nc: 3\r\n", "c: 3\r\n"),
        ("{a: [1], b: 2, c: 3}", "{a: [1], c: 3}"),
        ("{a: [1, [2]], b: 2}", "{a: [1, [2]]}"),
    ] {
        assert_eq!(edited(text, |root| root.get("b").unwrap().remove()), expected);
    }
}

#[test]
fn appending_follows_the_style_that_is_there() {
    for (text, expected) in [
        ("a:\n  - x # c\nb: 1\n", "a:\n  - x # c\n  - z\nb: 1\n"),
        ("a: [x]\n", "a: [x, \"z\"]\n"),
        ("a: [] # c\n", "a: # c\n- z\n"),
        ("b: {c: 1}\n", "b: {c: 1}\na:\n- z\n"),
    ] {
        assert_eq!(edited(text, |root| root.append_at(&["a"], "- z").unwrap()), expected);
    }
}

#[test]
fn a_question_mark_inside_brackets_gets_quotes() {
    assert_eq!(edited("{a: b}", |root| root.get("a").unwrap().set_text(".c?")), "{a: \".c?\"}");
}

fn maps() -> impl Strategy<Value = Value> {
    let leaf = (0..9_i64).prop_map(serde_json::Value::from);
    let member = leaf.prop_recursive(3, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 2..4).prop_map(Into::into),
            prop::collection::btree_map("[a-e]", inner, 2..4).prop_map(serde_json::Value::from_iter),
        ]
    });
    prop::collection::btree_map("[a-e]", member, 2..4).prop_map(|map| Value::from(&serde_json::Value::from_iter(map)))
}

/// The paths of some nodes below the root.
fn pick_paths(value: &Value, picks: &[Index]) -> Vec<Path> {
    let root = document(&value.to_string());
    let all: Vec<_> = root.descendants().skip(1).map(|node| node.path_from(&root)).collect();
    picks.iter().map(|pick| pick.get(&all).clone()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 300, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn removing_text_and_removing_a_path_agree(value in maps(), pick: Index) {
        let paths = pick_paths(&value, &[pick]);
        for text in [to_yaml(&value), value.to_string()] {
            let text = edited(&text, |root| root.at(&paths[0]).unwrap().remove());
            prop_assert_eq!(parse_value(&text).unwrap(), value.without_paths(&paths), "{}", text);
        }
    }

    #[test]
    fn many_paths_go_at_once_as_they_do_one_by_one_from_the_end(value in maps(), picks: [Index; 4]) {
        let paths = Path::outermost(pick_paths(&value, &picks));
        let expected = paths.iter().rfold(value.clone(), |rest, path| rest.without_paths(std::slice::from_ref(path)));
        prop_assert_eq!(value.without_paths(&paths), expected);
    }

    #[test]
    fn many_paths_are_set_at_once_as_they_are_one_by_one(value in maps(), picks: [Index; 4]) {
        let mut changes: Vec<_> = pick_paths(&value, &picks).into_iter().zip((10..).map(Value::Int)).collect();
        let at_once = value.with_all(changes.clone());
        changes.sort();
        prop_assert_eq!(at_once, changes.into_iter().fold(value, |value, (path, new)| value.with_at(&path, new)));
    }
}
