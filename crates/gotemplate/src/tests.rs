//! Templates, each with what Go 1.26 and sprig 3.3 make of it.

use driftlens_manifest::parse_value;

use crate::{CallError, Error, ErrorKind, Functions, Renderer, with_floats};

fn render(template: &str) -> Result<String, Error> {
    let parameters = with_floats(
        &parse_value("{name: Shop_Front, count: 3, big: 1000000, l: [a, b], m: {z: 1, a: 2}, nil: null}").unwrap(),
    );
    Renderer::new(Functions::sprig(), 2_000_000).render(&template.into(), &parameters).map(|output| output.text)
}

#[test]
fn output_is_that_of_go() {
    for (template, output) in [
        ("a {{- /* gone */ -}} b {{ `\\n{{}}` }}", "ab \\n{{}}"),
        (
            "{{ range $k, $v := .m }}{{ $k }}={{ $v }} {{ end }}{{ range .nope }}x{{ else }}none{{ end }}",
            "a=2 z=1 none",
        ),
        ("{{ int \"010\" }} {{ int \"3.0\" }} {{ 0x1F }} {{ 1_000 }} {{ \"\\u00e9\" }}", "8 3 31 1000 é"),
        ("{{ \"\" | sha256sum | trunc 8 }} {{ slice .l 1 }} {{ keys .m | sortAlpha }}", "e3b0c442 [b] [a z]"),
        ("{{ $x := 1 }}{{ with .name }}{{ $x = len . }}{{ end }}{{ $x }} {{ $.count }}", "10 3"),
        ("{{ (index .m \"q\").r }} {{ $x := .nil }}{{ $x.r }}", "<no value> <no value>"),
        ("{{ range -1 }}x{{ else }}e{{ end }} {{ add 9007199254740993 0 }}", "e 9007199254740993"),
        ("{{ float64 true }} {{ int \"1.\" }} {{ trunc (int (add 1 1)) .name }}", "1 0 Sh"),
        ("{{ range .l }}{{ if eq . \"b\" }}{{ break }}{{ end }}{{ . }}{{ end }}", "a"),
        (
            "{{ .nope.deeper }} {{ .nil }} {{ .big }} {{ .l }} {{ .m }}",
            "<no value> <no value> 1e+06 [a b] map[a:2 z:1]",
        ),
        (
            "{{ or .nope (dig \"m\" \"q\" \"d\" .) }} {{ (split \"_\" .name)._1 }} {{ and .nope (fail \"no\") | not }}",
            "d Front true",
        ),
        (
            "{{ printf \"%03d %d\" (int .count) .count }}{{ .m | toJson | nindent 2 }}",
            "003 %!d(float64=3)\n  {\"a\":2,\"z\":1}",
        ),
    ] {
        assert_eq!(render(template).as_deref(), Ok(output));
    }
}

#[test]
fn what_go_refuses_is_an_error_at_its_place() {
    for (template, at) in [
        ("ab{{ name }}", 5),
        ("{{ eq .count 3 }}", 3),
        ("{{ .nil.x }}", 3),
        ("x{{ if .name }}", 4),
        ("{{ .a-b }}", 5),
        ("{{ nil }}", 3),
        ("{{ break }}", 3),
        ("{{ .name | trunc (sub 9 1) }}", 11),
        ("{{ $a, $b := .l }}", 3),
        ("{{ range $a, $b := 3 }}{{ end }}", 9),
        ("{{ .m. }}", 6),
        ("{{ if false }}{{ $x }}{{ end }}", 17),
        ("{{ regexFind `a**` .name }}", 3),
        ("{{ /* c */ }}", 5),
        ("{{ .nope | lower }}", 11),
    ] {
        assert_eq!(render(template).map_err(|error| (error.at, error.is_refusal())), Err((at, true)), "{template}");
    }
}

#[test]
fn what_is_not_run_or_does_not_end_is_unknown() {
    let doubling = "{{ $x := \"x\" }}{{ range 99 }}{{ $x = print $x $x }}{{ end }}";
    for template in [
        "{{ now }}",
        "{{ set . \"a\" 1 }}",
        "{{ range 9999999999 }}{{ end }}",
        "{{ indent 9999999 .name }}",
        "{{ trunc 1 \"é\" }}",
        "{{ printf \"%300s\" .name }}",
        "{{ $s := repeat 1000 (repeat 500 \"a\") }}{{ range 9999 }}{{ $_ := contains \"b\" $s }}{{ end }}",
        "{{ regexMatch \"(a{99}){99}b\" (repeat 9999 \"aaaa\") }}",
        doubling,
        &"{{ if 1 }}".repeat(9999),
    ] {
        assert_eq!(render(template).map_err(|error| error.is_refusal()), Err(false), "{template:.40}");
    }
}

#[test]
fn letters_change_case_one_by_one() {
    assert_eq!(render(r#"{{ upper "Straße-київ-ᾳᾀ-ǅ" }}"#).unwrap(), "STRAßE-КИЇВ-ᾼᾈ-Ǆ");
    assert_eq!(render(r#"{{ lower "İZMİR-ΟΔΟΣ" }}"#).unwrap(), "izmir-οδοσ");
}

#[test]
fn regular_expressions_are_those_of_go() {
    for (template, output) in [
        (r"{{ regexMatch `(?i)é` `É` }} {{ regexMatch `\w` `é` }} {{ regexMatch `a**` `a` }}", "true false false"),
        (r"{{ regexFind `[\pL-.]+` `1é.a-b_` }}", "é.a-b"),
        (
            r"{{ regexReplaceAll `(a)x*` `-ax-a` `${1}W$1W` }} {{ regexReplaceAllLiteral `a*` `baac` `$0` }}",
            "-aW-aW $0b$0c$0",
        ),
    ] {
        assert_eq!(render(template).as_deref(), Ok(output));
    }
}

#[test]
fn a_loop_pays_for_all_the_work_in_its_body() {
    let variables = "{{ $y := 1 }}".repeat(5000);
    for (setup, body) in [
        (String::new(), "$.nope".to_owned() + &".a".repeat(200)),
        ("{{ $x := 1 }}".to_owned() + &variables, "$x".into()),
        (String::new(), "$_ := until 999".into()),
        ("{{ $x := repeat 200 `,` }}".into(), "$_ := splitList `,` $x".into()),
        ("{{ $x := repeat 200 `a` }}".into(), "$_ := regexMatch `[ab]{99}c` $x".into()),
        (String::new(), r"$_ := regexMatch (print `\pL` .) ``".into()),
    ] {
        let template = format!("{setup}{{{{ range 999 }}}}{{{{ {body} }}}}{{{{ end }}}}");
        let result = Renderer::new(Functions::sprig(), 100_000).render(&template.into(), &parse_value("{}").unwrap());
        assert_eq!(
            result.map(|output| output.text).map_err(|error| error.kind),
            Err(ErrorKind::OutOfSteps),
            "{body:.40}"
        );
    }
}

#[test]
fn the_caller_chooses_the_functions() {
    let functions = Functions::sprig()
        .without("lower")
        .with("echo", |arguments| arguments.first().cloned().ok_or(CallError::Arguments));
    let mut renderer = Renderer::new(functions, 1000);
    let mut render = |template: &str| {
        renderer.render(&template.into(), &"A".into()).map(|output| output.text).map_err(|error| error.to_string())
    };
    assert_eq!(render("{{ . | echo }}").unwrap(), "A");
    assert_eq!(render("{{ echo }}").unwrap_err(), "`echo` cannot take no arguments");
    assert!(render("{{ lower . }}").unwrap_err().starts_with("there is no function `lower`"));
}

#[test]
fn each_piece_of_output_knows_its_place() {
    let output = Renderer::new(Functions::sprig(), 1000).render(&"ab{{ . }}cd".into(), &"xyz".into()).unwrap();
    assert_eq!(output.text, "abxyzcd");
    assert_eq!([1, 2, 4, 6].map(|offset| output.origin(offset)), [1, 5, 5, 10]);
}

#[test]
fn definitions_run_with_their_own_data() {
    let template =
        r#"{{define "x"}}<{{.}}{{$}}>{{end}}{{template "x" .count}}{{template "x"}}{{block "b" 3}}{{.}}{{end}}"#;
    assert_eq!(render(template).unwrap(), "<33><<no value><no value>>3");
    let recursive = r#"{{template "x" .l}}{{define "x"}}{{with .}}{{first .}}{{template "x" rest .}}{{end}}{{end}}"#;
    assert_eq!(render(recursive).unwrap(), "ab");
    for (template, is_refusal) in [
        (r#"{{template "q"}}"#, true),
        (r#"{{define "x"}}a{{end}}{{define "x"}}b{{end}}"#, true),
        (r#"{{if 1}}{{define "x"}}{{end}}{{end}}"#, true),
        (r#"{{$a := 1}}{{define "x"}}{{$a}}{{end}}"#, true),
        (r#"{{define "x"}}{{template "x"}}{{end}}{{template "x"}}"#, false),
    ] {
        assert_eq!(render(template).map_err(|error| error.is_refusal()), Err(is_refusal), "{template}");
    }
}

#[test]
fn types_that_only_go_has_are_told_apart() {
    for (template, outcome) in [
        ("{{toJson (rest (list 1))}} {{toJson (rest list)}} {{toJson (concat list)}}", Ok("[] null null")),
        (r#"{{slice list}} {{trunc 2.0 "abc"}} {{upper "ɤ"}}"#, Ok("<no value> ab ɤ")),
        (r#"{{kindIs "int64" (add 1 1)}} {{uniq (list 3 3.0)}} {{without (list 3) 3.0}}"#, Ok("true [3 3] [3]")),
        (r#"{{hasKey .nope "a"}} {{$n := add 1 1}}{{$n = int $n}}{{trunc $n "abc"}}"#, Ok("false ab")),
        (r#"{{$n := add 1 1}}{{trunc $n "abc"}}"#, Err(true)),
        ("{{add 1 1 | until}}", Err(true)),
        (r#"{{hasKey .nil "a"}}"#, Err(true)),
        ("{{has 2 (list (add 1 1))}}", Err(false)),
    ] {
        assert_eq!(render(template).as_deref().map_err(|error| error.is_refusal()), outcome, "{template}");
    }
}
