//! A rule to put in the place of one that hides too much.

use driftlens_model::RuleType;

use super::Context;
use crate::{
    compare::{Visibility, explain},
    erase::rule_path::{RulePaths, spell},
    read::settings::Rule,
    support::{identity::Identity, route::RuleText, sensitive, words::code},
};

/// More fields than this do not make one readable rule.
const MOST_FIELDS: usize = 3;

pub(super) struct Narrower {
    pub(super) rule: RuleText,
    /// Whether it is for what really differs, as opposed to what usually does.
    is_seen: bool,
}

impl Narrower {
    pub(super) fn find(context: &Context<'_>, rule: &Rule, resource: &Identity) -> Option<Self> {
        let mut routes = Vec::new();
        for (compared, difference) in context.differences() {
            let route = &difference.change.route;
            let is_hidden = difference.visibility == Visibility::Hidden && difference.rules.contains(&rule.id);
            if is_hidden && !routes.contains(&route) && explain::critical_fields(&compared.resource, route).is_empty() {
                routes.push(route);
            }
            if routes.len() > MOST_FIELDS {
                return None;
            }
        }
        let seen = match &routes[..] {
            [] => return Self::usual(context, rule, resource),
            [only] => only.rule(),
            several => RuleText::jq(Vec::from_iter(several.iter().map(|route| format!("({})", route.jq()))).join(", ")),
        };
        Some(Self { rule: seen, is_seen: true })
    }

    fn usual(context: &Context<'_>, rule: &Rule, resource: &Identity) -> Option<Self> {
        let own = context.paths(rule);
        let mut usual =
            sensitive::usual_drift(resource).iter().map(|text| RulePaths::of(RuleType::JqPathExpression, text));
        let inside = usual.find(|paths| own.covers(paths))?;
        Some(Self { rule: spell(inside.only()?, rule.rule_type), is_seen: false })
    }

    /// A sentence, with a space before it.
    pub(super) fn advice(&self) -> String {
        let which = if self.is_seen { "here" } else { "usually" };
        format!(" Ignore only the field that drifts: {which} that is {}.", code(&self.rule.text))
    }
}
