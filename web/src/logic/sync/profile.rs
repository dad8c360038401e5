//! Changes to the scenario's `syncWaves`.

use driftlens_model::ProfileEntry;
use serde_json::Value;

/// A text that is no wave.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("“{0}” is not a wave. Write a whole number such as -10, or nothing to leave the kind alone.")]
pub struct NotAWave(String);

/// What was typed for a wave: a whole number, or nothing to leave the kind without one.
pub fn parse_wave(text: &str) -> Result<Value, NotAWave> {
    match text.trim() {
        "" | "null" => Ok(Value::Null),
        text => text.parse::<i32>().map(Value::from).map_err(|_| NotAWave(text.to_owned())),
    }
}

/// The keys that set an entry: its own, and its kind's name if it has only one.
pub fn keys(entry: &ProfileEntry) -> Vec<String> {
    match entry.kinds.as_slice() {
        [kind] => vec![entry.key.clone(), kind.clone()],
        _ => vec![entry.key.clone()],
    }
}

/// The overrides with the first key set to a value, and without any other spelling of the keys.
pub fn with(overrides: Option<&Value>, keys: &[String], value: Value) -> Value {
    let mut overrides = overrides.and_then(Value::as_object).cloned().unwrap_or_default();
    overrides.retain(|other, _| !keys.iter().any(|key| key.eq_ignore_ascii_case(other)));
    if let Some(key) = keys.first() {
        overrides.insert(key.clone(), value);
    }
    Value::Object(overrides)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_wave_is_a_whole_number_or_nothing() {
        assert_eq!(parse_wave(" -10 "), Ok(json!(-10)));
        assert_eq!(parse_wave(""), Ok(Value::Null));
        assert!(parse_wave("1.5").is_err());
    }

    #[test]
    fn an_override_takes_the_place_of_its_other_spellings() {
        let kinds = vec!["HorizontalPodAutoscaler".into()];
        let entry = ProfileEntry { key: "hpa".into(), kinds, wave: Some(1), is_overridden: true };
        let before = json!({"horizontalPodAutoscaler": 1, "ingress": 40});
        assert_eq!(with(Some(&before), &keys(&entry), json!(2)), json!({"hpa": 2, "ingress": 40}));
        assert_eq!(with(None, &["enabled".into()], json!(false)), json!({"enabled": false}));
    }
}
