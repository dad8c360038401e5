//! Reads settings as Go's decoders do, and collects the rules and the problems that it meets.

use std::rc::Rc;

use driftlens_manifest::{Node, Text, Value, read as read_yaml};
use driftlens_model::RuleType;

use super::{Entry, Rule};
use crate::read::Problem;

/// Who decodes a map, which decides how forgiving that is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Decoder {
    /// The API server, by a CRD's schema: keys are case-sensitive, and a string must be a string.
    Schema,
    /// Argo CD, from YAML inside argocd-cm: keys match in any letter case, and any scalar does for a string.
    Settings,
}

impl Decoder {
    fn fills(self, key: &str, field: &str) -> bool {
        key == field || (self == Self::Settings && key.eq_ignore_ascii_case(field))
    }

    /// The member that fills a field. Go decodes the keys in sorted order, so the last spelling wins.
    pub(super) fn field(self, map: &Node, name: &str) -> Option<Node> {
        let key = map.value().as_map()?.keys().filter(|key| self.fills(key, name)).last()?;
        map.get(key).filter(|member| !member.value().is_null())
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

#[derive(Default)]
pub(super) struct Reader {
    pub(super) rules: Vec<Rule>,
    pub(super) problems: Vec<Problem>,
    /// Whether something could not be read, so that rules may be missing.
    pub(super) is_incomplete: bool,
}

impl Reader {
    /// Records a problem after which rules may be missing.
    pub(super) fn refuse(&mut self, problem: Problem) {
        self.problems.push(problem);
        self.is_incomplete = true;
    }

    /// Whether a node is what `expected` describes. If not, that is a problem.
    pub(super) fn expect(&mut self, node: &Node, expected: &'static str) -> bool {
        let fits = node.value().description() == expected;
        if !fits {
            self.refuse(Problem::WrongType { node: node.clone(), expected });
        }
        fits
    }

    /// The same, where null is no problem and no value either.
    pub(super) fn expect_unless_null(&mut self, node: &Node, expected: &'static str) -> bool {
        !node.value().is_null() && self.expect(node, expected)
    }

    /// Records the keys that fill no field. Both decoders drop them in silence.
    pub(super) fn check_keys(&mut self, map: &Node, fields: &[&'static str], decoder: Decoder) {
        for member in map.members() {
            if !fields.iter().any(|field| decoder.fills(member.key(), field)) {
                self.problems.push(Problem::UnknownKey { node: member, known: fields.to_vec() });
            }
        }
    }

    /// The YAML inside a string, unless that is empty, broken or not what is expected.
    pub(super) fn embedded(&mut self, string: &Node, expected: &'static str) -> Option<Node> {
        if !self.expect_unless_null(string, "a string") {
            return None;
        }
        let stream = read_yaml(&string.content());
        self.is_incomplete |= !stream.errors.is_empty();
        self.problems.extend(Problem::in_stream(&stream));
        stream.documents.into_iter().next().filter(|body| self.expect(body, expected))
    }

    pub(super) fn add_rule(&mut self, item: &Node, rule_type: RuleType, entry: &Rc<Entry>, decoder: Decoder) {
        let text = match text_of(item.value()) {
            Some(text) if decoder == Decoder::Settings => text,
            _ if self.expect(item, "a string") => item.value().text().into(),
            _ => return,
        };
        // The YAML inside a string has not been looked through with the document around it.
        if decoder == Decoder::Settings {
            self.problems.extend(Problem::curly_quotes(item));
        }
        self.rules.push(Rule::new(rule_type, text, Some(item.clone()), entry.clone()));
    }

    /// Reads the three lists of a map. `other_fields` are the keys that may stand beside them.
    pub(super) fn read_lists(
        &mut self,
        map: &Node,
        entry: &Rc<Entry>,
        other_fields: &[&'static str],
        decoder: Decoder,
    ) {
        self.check_keys(map, &[&RuleType::ALL.map(RuleType::list_name), other_fields].concat(), decoder);
        for rule_type in RuleType::ALL {
            if let Some(list) = decoder.field(map, rule_type.list_name())
                && self.expect(&list, "a list")
            {
                for item in list.members() {
                    self.add_rule(&item, rule_type, entry, decoder);
                }
            }
        }
    }
}
