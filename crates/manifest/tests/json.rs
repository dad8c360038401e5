//! JSON that needs no places.

use driftlens_manifest::{MAX_DEPTH, Value, parse_json, parse_value, to_json, try_parse_json};

#[track_caller]
fn survives(text: &str) {
    let value = parse_json(text).expect("it is JSON");
    assert_eq!(to_json(&value), text);
    assert_eq!(serde_json::to_string(&value).expect("it can be written"), text);
    assert_eq!(parse_value(text).expect("it is YAML too"), value);
}

#[test]
fn integers_past_what_a_double_holds_survive() {
    survives("[9007199254740993,9223372036854775807,-9223372036854775808]");
}

#[test]
fn a_key_named_proto_survives() {
    survives(r#"{"__proto__":{"a":1},"constructor":null}"#);
}

#[test]
fn nesting_survives_up_to_the_limit_and_is_refused_past_it() {
    let nested = |depth: usize| r#"{"a":"#.repeat(depth) + "1" + &"}".repeat(depth);
    survives(&nested(MAX_DEPTH));
    for text in [nested(MAX_DEPTH + 1), nested(1_000_000), "[".repeat(1_000_000)] {
        assert!(try_parse_json(&text).unwrap_err().to_string().contains("limit of 256 levels"));
    }
}

#[test]
fn of_two_entries_with_one_key_the_later_wins() {
    assert_eq!(parse_json(r#"{"b":1,"a":2,"b":3}"#).unwrap().to_string(), r#"{"a":2,"b":3}"#);
}

#[test]
fn text_after_the_value_is_refused() {
    assert_eq!(parse_json("{} {}"), None);
}

#[test]
fn json_is_written_as_go_writes_it() {
    let value = parse_value(r#"{b: <a&b>, a: [1.0, 1.5, 1e20, 1e21, 0.0000001, "\u2028\x01\b\f\x7fé/"]}"#).unwrap();
    let expected =
        r#"{"a":[1,1.5,100000000000000000000,1e+21,1e-7,"\u2028\u0001\b\fDELé/"],"b":"\u003ca\u0026b\u003e"}"#;
    assert_eq!(to_json(&value), expected.replace("DEL", "\x7f"));
    assert_eq!(value["b"].to_string(), r#""<a&b>""#);
}

#[test]
fn numbers_that_json_lacks_are_written_as_jq_writes_them() {
    let value = Value::from(vec![Value::Float(f64::NAN), Value::Float(f64::NEG_INFINITY)]);
    assert_eq!(value.to_string(), "[null,-1.7976931348623157e+308]");
}
