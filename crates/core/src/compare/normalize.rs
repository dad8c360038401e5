//! What Argo CD does to each side before it compares them.

use std::{cell::RefCell, rc::Rc};

use driftlens_kube::{
    go::{self, UnknownFields},
    schema::{Kind, Origin},
    server::fold_string_data,
};
use driftlens_manifest::Value;
use driftlens_model::RuleType;

use super::known_types;
use crate::{
    erase::{Runner, erase},
    jq::Failure,
    resource::Identity,
    rules::{Rule, Settings},
};

/// The normalizations for one resource.
pub(crate) struct Normalizer<'a> {
    pub(crate) identity: &'a Identity,
    pub(crate) kind: &'a Kind,
    pub(crate) settings: &'a Settings,
    /// In the order in which they run.
    pub(crate) rules: Vec<&'a Rule>,
    /// Objects and what [`Normalizer::remarshal`] made of them. The normalizers of one resource can share it.
    pub(crate) remarshalled: Rc<RefCell<Vec<(Value, Value)>>>,
}

impl Normalizer<'_> {
    /// A built-in kind goes through its Go type, which respells quantities and drops zeros, and gains no field by that.
    /// With a field that the type lacks, it stays as it is.
    pub(super) fn remarshal(&self, object: &Value) -> Value {
        let mut known = self.remarshalled.borrow_mut();
        if let Some((_, result)) = known.iter().find(|(other, _)| other.is(object)) {
            return result.clone();
        }
        let typed = (self.kind.origin == Origin::Client)
            .then(|| go::round_trip(object, &self.kind.root, UnknownFields::Refuse).ok())
            .flatten();
        let result = typed.map_or_else(|| object.clone(), |typed| go::within_outline(&typed, object));
        known.push((object.clone(), result.clone()));
        result
    }

    /// What is done whatever the rules say.
    pub(super) fn basic(&self, object: &Value) -> Value {
        let object = object.without(&["metadata", "creationTimestamp"]);
        match (self.identity.group.as_str(), self.identity.kind.as_str()) {
            ("", "Secret") => secret(&object),
            ("", "Endpoints") => endpoints(&object),
            ("rbac.authorization.k8s.io", "Role" | "ClusterRole") => {
                let is_aggregated = self.settings.compare_options.ignore_aggregated_roles
                    && object["aggregationRule"].as_map().is_some();
                if is_aggregated || object["rules"].as_list().is_some_and(<[_]>::is_empty) {
                    object.with(&["rules"], Value::Null)
                } else {
                    object
                }
            }
            _ => object,
        }
    }

    /// Pointers, jq and knownTypeFields. Fails with the reason why the comparison has no verdict.
    pub(crate) fn ignoring(&self, object: &Value, runner: &mut Runner) -> Result<Value, String> {
        runner.is_forgetful = true;
        let erasure = erase(
            object,
            self.rules.iter().copied().filter(|rule| rule.rule_type != RuleType::ManagedFieldsManager),
            runner,
        );
        runner.is_forgetful = false;
        for turn in &erasure.turns {
            match &turn.run.failure {
                Some(Failure::Limit(why) | Failure::Unsupported(why)) => {
                    return Err(format!("What rule {} erases is unknown: {why}.", turn.rule));
                }
                _ if turn.run.output().as_map().is_none() => {
                    return Err(format!("Rule {} erases the whole resource, and the comparison fails.", turn.rule));
                }
                _ => {}
            }
        }
        Ok(known_types::normalize(&erasure.value, self.identity, self.settings))
    }

    pub(super) fn full(&self, object: &Value, runner: &mut Runner) -> Result<Value, String> {
        self.ignoring(&self.basic(object), runner)
    }
}

fn secret(object: &Value) -> Value {
    let folded = fold_string_data(object);
    let data = folded["data"]
        .entries()
        .iter()
        .map(|(key, value)| (key.clone(), if value.is_null() { "".into() } else { value.clone() }));
    if folded["data"].as_map().is_some() { folded.with(&["data"], data.collect::<Value>()) } else { folded }
}

/// The API server repacks subsets, so their order, and that of their addresses and ports, means nothing.
fn endpoints(object: &Value) -> Value {
    let sorted = |mut items: Vec<Value>| {
        items.sort();
        Value::from(items)
    };
    let with_protocol =
        |port: &Value| if port["protocol"].text().is_empty() { port.with(&["protocol"], "TCP") } else { port.clone() };
    let subset = |subset: &Value| {
        let lists = subset.entries().iter().map(|(key, list)| {
            (
                key.clone(),
                sorted(
                    list.items()
                        .iter()
                        .map(|item| if &**key == "ports" { with_protocol(item) } else { item.clone() })
                        .collect(),
                ),
            )
        });
        lists.collect::<Value>()
    };
    match object["subsets"].as_list() {
        Some(subsets) => object.with(&["subsets"], sorted(subsets.iter().map(subset).collect())),
        None => object.clone(),
    }
}
