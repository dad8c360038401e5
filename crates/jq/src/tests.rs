//! Expressions, each with what gojq 0.12.19 makes of it.

use driftlens_manifest::{Value, parse_json};

use super::{Effect, Failure, Program};

const STEPS: u64 = 50_000;

fn document() -> Value {
    parse_json(r#"{"a": 1, "s": "abc", "l": [1, 2, 3], "m": {"x": 1, "y": null}}"#).unwrap()
}

fn compile(expression: &str) -> Result<Program, Failure> {
    Program::compile(&format!("del({expression})"))
}

fn run(expression: &str) -> Result<Effect, Failure> {
    compile(expression)?.run(&document(), STEPS).result
}

#[track_caller]
fn erases(expression: &str, pointers: &str) {
    let Ok(Effect::Remove(paths)) = run(expression) else { panic!("{expression}: {:?}", run(expression)) };
    assert_eq!(Vec::from_iter(paths.iter().map(ToString::to_string)).join(" "), pointers, "{expression}");
}

#[track_caller]
fn gives(expression: &str, json: &str) {
    let values = compile(expression).unwrap().values(&document(), STEPS);
    assert_eq!(values.map(Value::from), parse_json(json), "{expression}");
}

macro_rules! assert_all {
    ($failure:pat, $expressions:expr) => {
        for expression in $expressions {
            assert!(matches!(run(expression), Err($failure)), "{expression}: {:?}", run(expression));
        }
    };
}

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
fn every_endless_expression_is_stopped() {
    let doubling = "(., .) | ".repeat(40) + "empty";
    assert_all!(
        Failure::Limit(_),
        [
            "def f: f; f",
            "def f: 1 + f; f",
            "def f: try f catch f; f",
            "repeat(.)",
            "recurse(.missing)",
            "select([range(1e18)])",
            "select(last(repeat(1)))",
            "select(\"x\" * 1e18)",
            "select(reduce range(99) as $_ (\"x\"; . + .))",
            "select(reduce range(99) as $_ (.; [., .]) | tojson)",
            "select(reduce range(9999) as $_ (.; [.]))",
            "select(.l[1e9] = 1)",
            &doubling,
        ]
    );
}

#[test]
fn what_is_not_run_is_unknown_and_no_error() {
    let deep = "(".repeat(5000) + "." + &")".repeat(5000);
    assert_all!(
        Failure::Unsupported(_),
        [
            r#"select(.s | test("a**"))"#,
            "select(now > 0)",
            "select(.a > .5)",
            r#"select(.s | test("\\pL"))"#,
            "foreach .l[] as $x (0; 0; $x)",
            &deep
        ]
    );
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
