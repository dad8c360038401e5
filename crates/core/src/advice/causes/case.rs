//! A cause, with all the differences of one resource that it explains.

use driftlens_model::{Cause, Diagnosis};

use super::{
    facts::{Facts, Sign},
    table::{Entry, Match},
};
use crate::{
    compare::differences::Change,
    support::{
        route::Route,
        words::{code, list_with},
    },
};

const SECRET_AT_STAKE: &str =
    "A sync overwrites the live value, which may be the only copy and still in use. Save it first.";

/// One cause in one resource, with all that it explains.
pub(crate) struct Case {
    pub(crate) entry: &'static Entry,
    /// The manager that wrote the fields, if it is not Argo CD.
    pub(crate) writer: Option<String>,
    /// None, where it is about the whole resource.
    pub(crate) fields: Vec<Field>,
    /// The indices of its differences in the verdict.
    pub(crate) differences: Vec<usize>,
    pub(super) clues: Vec<String>,
    pub(super) warnings: Vec<String>,
    pub(crate) is_likely: bool,
}

/// A field that a [`Case`] is about.
pub(crate) struct Field {
    pub(crate) change: Change,
    /// The list items there that live has and Git lacks.
    pub(crate) added: Vec<Route>,
    /// The field that the table's entry names, at or around this one.
    pub(crate) named: Route,
}

impl Case {
    /// Whether the difference comes back after a sync.
    pub(crate) fn recurs(&self) -> bool {
        use Cause::*;
        matches!(
            self.entry.cause,
            Autoscaler | Injected | Admission | AggregatedRole | Default | Respelling | Regenerated
        )
    }

    /// Whether the live value is someone's work that a sync can undo. A default or a webhook's change survives it.
    pub(crate) fn has_writer(&self) -> bool {
        !matches!(self.entry.cause, Cause::Default | Cause::Respelling | Cause::Admission)
    }

    pub(crate) fn changes(&self) -> impl Iterator<Item = &Change> {
        self.fields.iter().map(|field| &field.change)
    }

    /// Its fields, for a sentence.
    pub(crate) fn field_names(&self) -> String {
        list_with(&self.fields, |field| code(field.change.route.label()))
    }

    /// Without its cures.
    pub(crate) fn describe(&self) -> Diagnosis {
        let sentences = [&[self.entry.sentence(&self.field_names())], &self.clues[..]].concat();
        Diagnosis {
            cause: self.entry.cause,
            explanation: sentences.join(" "),
            fields: self.changes().map(|change| change.route.label()).collect(),
            differences: self.differences.clone(),
            is_likely: self.is_likely && self.entry.cause != Cause::Unknown,
            warning: (!self.warnings.is_empty()).then(|| self.warnings.join(" ")),
            cures: Vec::new(),
        }
    }
}

/// The cases of one resource, while they are gathered.
#[derive(Default)]
pub(super) struct Cases(pub(super) Vec<Case>);

impl Cases {
    /// The case for this entry and writer, which is opened if there is none.
    pub(super) fn of(&mut self, found: Match) -> &mut Case {
        let Match { entry, writer, clues, is_likely, depth: _ } = found;
        let known = self.0.iter().position(|case| case.entry.id == entry.id && case.writer == writer);
        let at = known.unwrap_or_else(|| {
            let warnings = Vec::from_iter(entry.warning.clone());
            let case =
                Case { entry, writer, fields: Vec::new(), differences: Vec::new(), clues, warnings, is_likely: false };
            self.0.push(case);
            self.0.len() - 1
        });
        self.0[at].is_likely |= is_likely;
        &mut self.0[at]
    }

    pub(super) fn add(
        &mut self,
        found: Match,
        facts: Facts<'_>,
        change: &Change,
        difference: Option<usize>,
    ) -> &mut Case {
        let named = Route(change.route.0[..found.depth].to_vec());
        let change = if found.entry.whole_field {
            let [old, new] = facts.objects.map(|object| named.find(object).cloned());
            Change { route: named.clone(), old, new, is_order: false }
        } else {
            change.clone()
        };
        let case = self.of(found);
        case.differences.extend(difference);
        let is_secret_value = facts.resource.is_secret() && !facts.has(Sign::InMetadata) && !facts.has(Sign::OnlyGit);
        let is_unrepeatable = matches!(case.entry.cause, Cause::ManualEdit | Cause::Unknown);
        if is_secret_value && is_unrepeatable && case.warnings.is_empty() {
            case.warnings.push(SECRET_AT_STAKE.into());
        }
        if case.fields.last().is_none_or(|last| last.change != change) {
            case.fields.push(Field { change, added: facts.added, named });
        }
        case
    }

    /// Those that say the least come last.
    pub(super) fn finish(mut self) -> Vec<Case> {
        self.0.sort_by_key(|case| (case.entry.cause == Cause::NotAdopted, case.entry.cause == Cause::Unknown));
        self.0
    }
}
