//! The table's strings and titles that have held a Secret's value. They stay secret after their Secret is gone.

use std::collections::BTreeMap;

use driftlens_model::Scenario;
use driftlens_model::secrets::Redacted;

/// Each such text, with what a redaction made of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SecretStrings(BTreeMap<String, String>);

impl SecretStrings {
    /// Notes the texts that a redaction of `original` has changed.
    pub fn learn(&mut self, original: &Scenario, redacted: &Scenario) {
        let strings = original.strings.iter().zip(&redacted.strings).map(|(before, after)| (&before.text, &after.text));
        for (before, after) in strings.chain([(&original.title, &redacted.title)]) {
            if before != after {
                self.0.insert(before.clone(), after.clone());
            }
        }
    }

    /// Replaces those that a redaction has let through, since it no longer saw their Secret.
    pub fn withhold(&self, redacted: &mut Redacted) {
        let Scenario { strings, title, .. } = &mut redacted.scenario;
        let mut has_replaced = false;
        for text in strings.iter_mut().map(|probe| &mut probe.text).chain([title]) {
            if let Some(stand_in) = self.0.get(text) {
                text.clone_from(stand_in);
                has_replaced = true;
            }
        }
        if has_replaced {
            redacted.replaced.push("an earlier Secret".to_owned());
        }
    }

    /// A text with stand-ins, if it has held a value.
    pub fn masked<'a>(&'a self, text: &'a str) -> &'a str {
        self.0.get(text).map_or(text, String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use driftlens_model::Probe;

    use super::*;

    #[test]
    fn a_string_stays_withheld_when_its_secret_is_gone() {
        let with = |texts: [&str; 2]| Scenario {
            strings: texts.map(|text| Probe { text: text.into(), ..Probe::default() }).into(),
            ..Scenario::default()
        };
        let mut known = SecretStrings::default();
        known.learn(&with(["a: hunter2", "b"]), &with(["a: redacted-1", "b"]));
        let mut later =
            Redacted { scenario: with(["b", "a: hunter2"]), replaced: vec![], withheld: vec![], earlier: vec![] };
        known.withhold(&mut later);
        assert_eq!(later.scenario, with(["b", "a: redacted-1"]));
        assert!(!later.replaced.is_empty());
    }
}
