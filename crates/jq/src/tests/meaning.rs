//! Expressions, each with what gojq 0.12.19 makes of it.

use super::{STEPS, compile, document, erases, gives, run};
use crate::{Effect, Failure, RunErrorKind};

#[test]
fn a_copy_that_equals_the_original_is_no_path() {
    let document = driftlens_manifest::parse_value("m: {s: a, e: {}}\ne: {}\nl: [a]").unwrap();
    for expression in [
        r#".m | .s = "a""#,
        r#".m | .s |= ."#,
        r#".m | setpath(["s"]; "a")"#,
        ".m | .e = {}",
        ".m | . + {e: .e}",
        r#".l | .[0] = "a""#,
        ".e | {}",
        ".e | with_entries(.)",
        ".e as $other | .m.e | $other",
    ] {
        let result = compile(expression).unwrap().run(&document, STEPS).result;
        assert!(matches!(result, Err(Failure::Error(_))), "{expression}: {result:?}");
    }
}

#[test]
fn a_computed_value_stays_on_the_path_only_if_it_is_the_same() {
    erases(". as $root | $root.a", "/a");
    erases(".s | tostring", "/s");
    erases(".m.y | null", "/m/y");
    erases("(.m.y // [])[]?, .a", "/a");
    erases(".m | to_entries[]?", "");
    assert_all!(
        Failure::Error(_),
        [".m as $m | $m.x", "(.m.y // [])[]", ".a | 1", "last(.l[])", ".l | min", "[.a][0]"]
    );
}

#[test]
fn slices_and_indices_address_the_original_items() {
    erases(".l[1:][1:]", "/l/2");
    erases(".l[1.2:1.5]", "/l/1");
    erases(".l[-1], .l[-9].x, .l[9], .m.y[1:]", "/l/2");
    erases("limit(2; .l[]), nth(1; .m[])", "/l/0 /l/1 /m/y");
    assert_all!(Failure::Error(_), [".s[0]", ".l[[1]]", ".m[0]", ".l[null]"]);
}

#[test]
fn built_ins_fail_where_those_of_gojq_do() {
    for condition in ["ltrimstr(\"a\")", "contains(\"a\")", "keys", "add", "test(\"a\")", "reverse", "ascii_downcase"] {
        assert_all!(Failure::Error(_), [&format!(".a, (.missing | select({condition}))")]);
    }
    gives("null | has(\"a\"), index(\"a\"), length, contains(null)", "[false, null, 0, true]");
}

#[test]
fn values_are_those_of_gojq() {
    gives("(1, 2) + (10, 20)", "[11, 12, 21, 22]");
    gives("reduce 1 as $x (1; empty), reduce 1 as $x (1; 2, 3)", "[1, 3]");
    gives("(.l[] |= empty).l, (.a += 1).a, (.m.y //= 2).m.y, (.n.o = 1).n", r#"[[], 2, 2, {"o": 1}]"#);
    gives(
        r#""abab" | sub("a"; "1", "2"; "g"), [splits("b")], gsub("(?<x>b)"; "<\(.x)>")"#,
        r#"["1b1b", "2b2b", ["a", "a", ""], "a<b>a<b>"]"#,
    );
    gives(r#""YQ" | @base64d, @base64 "x\(.)", ("é" | @uri)"#, r#"["a", "xWVE=", "%C3%A9"]"#);
    gives("[3, 1, 3] | sort, unique, max, (map({a: .}) | min_by(.a))", r#"[[1, 3, 3], [1, 3], 3, {"a": 1}]"#);
    gives(".m | with_entries(select(.value)), [paths], (.x | IN(1, 2))", r#"[{"x": 1}, [["x"], ["y"]], true]"#);
}

#[test]
fn what_gojq_refuses_does_not_compile() {
    assert_all!(
        Failure::Invalid(_),
        ["", ".a # why", "1 == 1 == 1", ".a?//.s", ".a\u{a0}| .", "debug", "input", "$x", ".m. x"]
    );
}

#[test]
fn a_stray_parenthesis_runs_more_jq() {
    let Ok(Effect::Replace(value)) = run(".l, .m) | .s |= (ascii_upcase") else { panic!("it is not one `del`") };
    assert_eq!(value.to_string(), r#"{"a":1,"s":"ABC"}"#);
}

#[test]
fn the_fast_way_finds_what_jaq_finds_or_gives_up() {
    const LINKS: [&str; 12] = [
        ".",
        ".a",
        ".l",
        ".m",
        ".x?",
        ".[\"s\"]",
        ".[1]",
        ".[]",
        ".[]?",
        "select(.s == \"abc\")",
        "select(. != \"abc\")",
        "select(.m.z != \"\")",
    ];
    let mut taken = 0;
    for number in 0..LINKS.len().pow(3) {
        let expression = [1, 12, 144].map(|place| LINKS[number / place % 12]).join(" | ");
        let program = compile(&expression).unwrap();
        if let Some(effect) = program.shortcut(&document()) {
            assert_eq!(run(&expression), Ok(effect), "{expression}");
            taken += 1;
        }
    }
    assert!(taken > 400, "{taken}");
}

#[test]
fn the_right_operand_is_evaluated_first() {
    gives(r#"range(2) + range(0; 20; 10), "\(1, 2)\(3, 4)""#, r#"[0, 1, 10, 11, "13", "23", "14", "24"]"#);
    assert_all!(Failure::Error(_), ["empty + error"]);
}

#[test]
fn regular_expressions_are_those_of_go() {
    gives(r#""Zürich" | test("^\\pL+$"), test("^\\w+$"), test("Ü"; "i"), match("r").offset"#, "[true, false, true, 2]");
    gives(r#""a-b.c" | test("^[\\w-.]+$")"#, "[true]");
    assert_all!(Failure::Error(_), [r#"select(.s | test("a**"))"#, r#"select(.s | test("a"; "x"))"#]);
}

#[test]
fn walk_keeps_all_outputs_in_a_list_and_the_first_in_a_map() {
    gives(
        "{a, l, m} | walk(if type == \"number\" then ., -. else values end)",
        r#"[{"a": 1, "l": [1, -1, 2, -2, 3, -3], "m": {"x": 1}}]"#,
    );
}

#[test]
fn a_percent_sign_needs_two_digits() {
    gives(r#""a%20%c3%A9+" | @urid, ("a b/~" | @uri)"#, r#"["a é+", "a%20b%2F~"]"#);
    assert_all!(Failure::Error(_), [r#"select("%4" | @urid)"#, r#"select("%+1" | @urid)"#]);
}

#[test]
fn an_error_tells_its_kind_and_its_place() {
    for (expression, kind, message) in [
        (".m.y[]", RunErrorKind::CannotIterate, "cannot iterate over null at `.m.y`"),
        (".l.x", RunErrorKind::CannotLookUp, "cannot look up \"x\" in a list at `.l`"),
        (".m | keys", RunErrorKind::NotAPath, "a list is a computed value, not a place in the resource"),
        (".a | keys", RunErrorKind::Other, "`keys` cannot be applied to 1"),
    ] {
        let Err(Failure::Error(error)) = run(expression) else { panic!("{expression} does not fail") };
        assert_eq!(error.kind(), kind);
        assert_eq!(error.message, message);
    }
}
