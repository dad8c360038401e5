//! The lists of one entry, read as Go's decoders read them.

use std::rc::Rc;

use driftlens_manifest::{Node, Text, Value};
use driftlens_model::{RuleId, RuleType};

use super::{Entry, Rule, Settings};
use crate::checks::{refused_setting, unknown_key};

/// Who decodes a map, which decides how forgiving that is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Decoder {
    /// The API server, by a CRD's schema: keys are case-sensitive, and a string must be a string.
    Schema,
    /// Argo CD, from YAML inside argocd-cm: keys match in any letter case, and any scalar does for a string.
    Settings,
}

impl Decoder {
    /// The member that fills a field.
    pub(super) fn field(self, map: &Node, name: &str) -> Option<Node> {
        let key = match self {
            Self::Schema => name,
            // Go decodes the keys in sorted order, so the last spelling wins.
            Self::Settings => map.value().as_map()?.keys().filter(|key| key.eq_ignore_ascii_case(name)).last()?,
        };
        map.get(key).filter(|member| !member.value().is_null())
    }

    /// Reports the keys that fill no field. Both decoders drop them in silence.
    pub(super) fn check_keys(self, map: &Node, fields: &[&str], settings: &mut Settings) {
        let is_field = |key: &str| {
            fields.iter().any(|name| *name == key || (self == Self::Settings && name.eq_ignore_ascii_case(key)))
        };
        let unknown = map.members().into_iter().filter(|member| !is_field(member.key()));
        settings.findings.extend(unknown.map(|member| unknown_key::dropped(&member, fields)));
    }
}

/// A scalar as text.
pub(super) fn text_of(value: &Value) -> Option<Text> {
    match value {
        Value::Null => Some("".into()),
        Value::String(text) => Some(text.clone()),
        other => other.is_scalar().then(|| other.to_string().into()),
    }
}

/// Whether a node is what `expected` describes. If not, that is an error.
pub(super) fn expect(node: &Node, expected: &str, settings: &mut Settings) -> bool {
    let fits = node.value().description() == expected;
    if !fits {
        settings.findings.push(refused_setting::wrong_type(node, expected));
        settings.is_incomplete = true;
    }
    fits
}

pub(super) fn add_rule(item: &Node, rule_type: RuleType, entry: &Rc<Entry>, decoder: Decoder, settings: &mut Settings) {
    let coerced = text_of(item.value()).filter(|_| decoder == Decoder::Settings);
    if coerced.is_some() || expect(item, "a string", settings) {
        let text = coerced.unwrap_or_else(|| item.value().text().into());
        settings.rules.push(Rule {
            id: RuleId(0),
            rule_type,
            text,
            node: Some(item.clone()),
            entry: entry.clone(),
            unused: None,
        });
    }
}

/// Reads the three lists of a map. `other_fields` are the keys that may stand beside them.
pub(super) fn read_lists(
    map: &Node,
    entry: &Rc<Entry>,
    other_fields: &[&str],
    decoder: Decoder,
    settings: &mut Settings,
) {
    decoder.check_keys(map, &[&RuleType::ALL.map(RuleType::list_name), other_fields].concat(), settings);
    for rule_type in RuleType::ALL {
        let Some(list) = decoder.field(map, rule_type.list_name()) else { continue };
        if expect(&list, "a list", settings) {
            list.members().iter().for_each(|item| add_rule(item, rule_type, entry, decoder, settings));
        }
    }
}
