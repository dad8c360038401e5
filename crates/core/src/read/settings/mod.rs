//! Argo CD's settings.
//!
//! A [`Configuration`] is all that some documents say: one [`Installation`], and any number of Applications. The
//! [`Settings`] of one app are the installation's rules and one Application's, merged as Argo CD merges them.

mod application;
mod application_source;
mod config_map;
mod configuration;
pub(crate) mod edit;
mod field_types;
mod helm_values;
mod installation;
mod key_values;
mod reader;
mod reason;
mod rule;
mod shape;
mod sorter;

use std::rc::Rc;

use driftlens_model::{Purpose, RuleId, RuleSource, RuleType};

pub(crate) use self::{
    application::Application,
    application_source::NamedApplication,
    config_map::CUSTOMIZATION_TYPES,
    configuration::Configuration,
    installation::{EXCLUSIONS, INCLUSIONS, Installation, READ_KEYS, parse_bool},
    rule::{Entry, Rule, Site, Unused},
    shape::{holds_rules, settings_name},
};
use super::Problem;
use crate::support::identity::Identity;

/// The rules and options that hold for one app.
pub(crate) struct Settings {
    pub(crate) installation: Rc<Installation>,
    /// The Application whose rules and options count.
    pub(crate) application: Rc<Application>,
    /// Every Application that has rules among [`Settings::rules`], in use or not.
    pub(crate) listed: Vec<Rc<Application>>,
    /// In the order of their ids: that of the text, then the built-in ones.
    pub(crate) rules: Vec<Rule>,
    diff_order: Vec<RuleId>,
    update_order: Vec<RuleId>,
    /// Whether some of the text could not be read, so that rules may be missing.
    pub(crate) is_incomplete: bool,
}

impl Settings {
    /// A resource belongs to one Application, so the rules of those with another name are listed and never run.
    /// Fragments with no name add to it. This costs a sort of the rules, and reads nothing anew.
    pub(crate) fn new(
        installation: Rc<Installation>,
        application: Rc<Application>,
        listed: Vec<Rc<Application>>,
    ) -> Self {
        let mut rules = Vec::new();
        for owner in &listed {
            let unused = match (owner.name(), application.name()) {
                (Some(owner), Some(in_use)) if owner != in_use => {
                    Some(Unused::OtherApplication { owner: owner.into(), in_use: in_use.into() })
                }
                _ => None,
            };
            rules.extend(owner.rules.iter().map(|rule| Rule { unused: unused.clone(), ..rule.clone() }));
        }
        rules.extend_from_slice(&installation.rules);

        let mut in_text = Vec::from_iter(&mut rules);
        in_text.sort_by_key(|rule| (rule.is_built_in(), rule.place, !rule.is_for_diff()));
        for (rule, number) in in_text.into_iter().zip(1..) {
            rule.id = RuleId(number);
        }

        // An Application's rules run first, as they were read. The installation's are in their order already.
        let running = || rules.iter().filter(|rule| rule.unused.is_none());
        let counts_for_updates = |rule: &&Rule| {
            rule.entry.source != RuleSource::Application
                && rule.rule_type != RuleType::ManagedFieldsManager
                && (!rule.is_for_diff() || installation.differences_count_for_updates())
        };
        let diff_order = running().filter(|rule| rule.is_for_diff()).map(|rule| rule.id).collect();
        let update_order = running().filter(counts_for_updates).map(|rule| rule.id).collect();
        rules.sort_by_key(|rule| rule.id);
        let is_incomplete = installation.is_incomplete || listed.iter().any(|application| application.is_incomplete);
        Self { installation, application, listed, rules, diff_order, update_order, is_incomplete }
    }

    pub(crate) fn rule(&self, id: RuleId) -> &Rule {
        &self.rules[id.0 as usize - 1]
    }

    /// The rules that shape the diff, or what wakes the controller, in the order in which they run.
    pub(crate) fn in_order(&self, purpose: Purpose) -> impl Iterator<Item = &Rule> {
        let order = if purpose == Purpose::IgnoreDifferences { &self.diff_order } else { &self.update_order };
        order.iter().map(|id| self.rule(*id))
    }

    /// Those of [`Settings::in_order`] that select a resource.
    pub(crate) fn rules_for<'a>(&'a self, purpose: Purpose, resource: &'a Identity) -> impl Iterator<Item = &'a Rule> {
        self.in_order(purpose).filter(|rule| rule.entry.selects(resource))
    }

    pub(super) fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.listed.iter().flat_map(|application| &application.problems).chain(&self.installation.problems)
    }
}
