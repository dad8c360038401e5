//! The limits on work, depth and size.

use driftlens_manifest::parse_json;

use super::{STEPS, compile, document, erases, run};
use crate::{Effect, Failure, Limit};

#[test]
fn every_endless_expression_is_stopped() {
    let doubling = "(., .) | ".repeat(40) + "empty";
    assert_all!(
        Failure::Limit(_),
        [
            "def f: f; f",
            "def f: 1 + f; f",
            "def f: try f catch f; f",
            "def f(g): f(g); f(.)",
            "def f($n): f($n + 1); f(0)",
            r#"def @f: @f "\(.)"; @f"#,
            "repeat(.)",
            r#"select("a" * 1000000 | test("(a{100}){50}b"))"#,
            "error(reduce range(22) as $_ (1; [., .]))",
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
            r#"select(.s | test("a(?i)*"))"#,
            "select(now > 0)",
            "select(.a > .5)",
            r#"select(.s | test("\\p{Letter}"))"#,
            "foreach .l[] as $x (0; 0; $x)",
            &deep
        ]
    );
}

#[test]
fn a_loop_pays_for_all_the_work_in_its_body() {
    let setup = r#"("a" * 64000) as $text | [range(2000)] as $list"#;
    for body in [
        &(". | ".repeat(400) + "."),
        &format!("\"{}\"", "a".repeat(60_000)),
        &format!("\"{}\"", "\\n".repeat(400)),
        r#"$text[:200] | test("[ab]{99}c")"#,
        r#""" | test("\\pL\($turn)")"#,
        r#""a" | contains($text)"#,
        r#""a" | split($text)"#,
        "{} | has($text)",
        "{} | .[$text]",
        "{($text): 1} + {}",
        "[1] - $list",
        "{$list} | del(.list[0])",
        "[1] | .[:1] = $list",
        "$list | sort",
        "$list | tojson",
    ] {
        let result = run(&format!("{setup} | range(900) as $turn | [{body}] | empty"));
        assert_eq!(result, Err(Failure::Limit(Limit::Steps)), "{body:.40}");
    }
    assert_eq!(run(&format!("{setup} | range(900) as $turn | [.] | empty")), Ok(Effect::Remove(Vec::new())));
}

#[test]
fn nesting_of_every_kind_runs_up_to_the_limit_and_is_refused_past_it() {
    for (before, after) in [
        ("(", ")"),
        ("[", "]"),
        ("{a: ", "}"),
        ("\"\\(", ")\""),
        ("(\")\" | ", ")"),
        ("(# )\n", ")"),
        (".[", "]"),
        ("-", ""),
        ("try ", ""),
        ("if . then ", " end"),
        ("def f: ", "; f"),
        ("label $out | ", ""),
        (". as $x | ", ""),
        ("reduce ", " as $x (.; .)"),
        ("1 + ", ""),
        ("", ".x.x.x.x"),
    ] {
        let nested = |depth| run(&(before.repeat(depth) + ".x" + &after.repeat(depth)));
        assert!(matches!(nested(20), Ok(_) | Err(Failure::Error(_))), "{before}{after}: {:?}", nested(20));
        assert!(!matches!(nested(60), Err(Failure::Invalid(_))), "{before}{after}");
        for depth in [70, 600, 20_000] {
            assert!(matches!(nested(depth), Err(Failure::Unsupported(_))), "{before}{after} {depth} times");
        }
    }
}

#[test]
fn a_long_chain_is_no_nesting() {
    erases(&(".x, ".repeat(450) + ".a"), "/a");
    erases(&(". | ".repeat(450) + ".a"), "/a");
    erases(&(".x // ".repeat(450) + ".a"), "/a");
    erases(&format!(".[] | select({}. == 1)", ". == 2 or ".repeat(200)), "/a");
    erases(&format!("select(.s != \"{}\") | .a", "(\\\\.".repeat(2000)), "/a");
}

#[test]
fn a_loop_and_a_descent_are_no_recursion() {
    erases("select(0 | until(. == 2000; . + 1)) | .a", "/a");
    let deep = parse_json(&("[".repeat(250) + "1" + &"]".repeat(250))).unwrap();
    for expression in [".. | numbers", "recurse(.[]?) | numbers", "select(walk(.) == .) | .. | numbers"] {
        let result = compile(expression).unwrap().run(&deep, STEPS).result;
        assert!(matches!(&result, Ok(Effect::Remove(paths)) if paths[0].len() == 250), "{expression}: {result:?}");
    }
}

#[test]
fn an_outcome_does_not_depend_on_earlier_runs() {
    let program = compile(r#".[] | strings | select(test("^\\pLb"))"#).unwrap();
    let first = program.run(&document(), STEPS);
    for earlier in ["repeat(.)", "def f: 1 + f; f", "now"] {
        assert!(run(earlier).is_err());
        assert_eq!(program.run(&document(), first.steps), first);
    }
    assert_eq!(program.run(&document(), first.steps - 1).result, Err(Failure::Limit(Limit::Steps)));
}
