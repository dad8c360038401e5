//! Holds a struct against one line of the table.

use std::collections::BTreeMap;

use driftlens_manifest::Value;

use super::{
    relations::Context,
    table::{Condition, Constraint, Test},
};
use crate::{
    quantity::Quantity,
    schema::{Type, Zero},
    validation::{
        field::{Field, dotted, is_set},
        refusal::{Cause, Violation},
    },
};

impl Constraint {
    pub(super) fn check(&self, holder: &Field<'_>, holder_type: &Type, context: &mut Context<'_>) -> Vec<Violation> {
        if !self.conditions.iter().all(|condition| condition.is_met(holder.value, context.update.live)) {
            return Vec::new();
        }
        let fields = holder.all(self.field);
        let found = if matches!(self.test, Test::Unique) {
            self.repeated(&fields)
        } else if let Test::OneOf(values) = &self.test {
            let given = fields.iter().filter(|field| {
                field.is_set() || self.is_empty_item(field) || is_kept_empty(field, holder, holder_type)
            });
            given.filter(|field| !values.contains(&field.text())).map(|field| field.unsupported(values)).collect()
        } else {
            fields.iter().flat_map(|field| self.test_field(field, context)).collect()
        };
        found.into_iter().map(|violation| self.finish(violation, holder)).collect()
    }

    fn test_field(&self, field: &Field<'_>, context: &mut Context<'_>) -> Vec<Violation> {
        let detail = self.detail;
        let violation = match &self.test {
            Test::Call(relation) => return relation(field, context),
            Test::Required if !field.is_set() || self.is_unset_number(field) => field.required(detail),
            Test::Immutable if context.update.changes(&field.path) => {
                field.invalid(self.detail_or("field is immutable")).because(Cause::Immutable)
            }
            Test::Frozen if context.update.changes(&field.path) => field.forbidden(detail).because(Cause::Immutable),
            _ if !field.is_set() && !self.is_empty_item(field) => return Vec::new(),
            Test::Lacking => field.required(detail),
            Test::Forbidden => field.forbidden(detail),
            Test::Invalid => field.invalid(detail),
            Test::Range { least, most } => return Vec::from_iter(self.out_of_range(field, *least, *most)),
            Test::Positive if Quantity::read(field.value).is_some_and(|amount| amount.nanos() <= 0) => {
                field.invalid(detail)
            }
            Test::Exclusive(names) => {
                let present = present(field, names);
                return present.iter().skip(1).map(|extra| extra.forbidden(detail).beside(&present[0].path)).collect();
            }
            Test::Ambiguous(names) => match present(field, names).as_slice() {
                [first, second, ..] => {
                    Violation { paths: vec![second.path.clone(), first.path.clone()], ..field.invalid(detail) }
                }
                _ => return Vec::new(),
            },
            Test::Format(format) => return format(field.value).into_iter().map(|why| field.invalid(why)).collect(),
            _ => return Vec::new(),
        };
        vec![violation]
    }

    /// An empty string in a list is there, and is tested like any other.
    fn is_empty_item(&self, field: &Field<'_>) -> bool {
        self.field.ends_with("[]") && field.value.as_str() == Some("")
    }

    /// Go writes a zero for a port that was left out. Other required numbers can be zero.
    fn is_unset_number(&self, field: &Field<'_>) -> bool {
        self.field.ends_with("Port") && field.value.as_i64() == Some(0)
    }

    fn detail_or(&self, usual: impl Into<String>) -> String {
        if self.detail.is_empty() { usual.into() } else { self.detail.to_owned() }
    }

    fn out_of_range(&self, field: &Field<'_>, least: i64, most: Option<i64>) -> Option<Violation> {
        if (least..=most.unwrap_or(i64::MAX)).contains(&field.value.as_i64()?) {
            return None;
        }
        Some(field.invalid(self.detail_or(match most {
            Some(most) => format!("must be between {least} and {most}, inclusive"),
            None => format!("must be greater than or equal to {least}"),
        })))
    }

    fn repeated(&self, fields: &[Field<'_>]) -> Vec<Violation> {
        let mut firsts = BTreeMap::new();
        let mut found = Vec::new();
        for field in fields.iter().filter(|field| field.is_set()) {
            match firsts.get(field.value) {
                Some(&first) if self.detail.is_empty() => found.push(field.duplicate_of(first)),
                Some(&first) => found.push(field.invalid(self.detail).beside(&first.path)),
                None => {
                    firsts.insert(field.value, field);
                }
            }
        }
        found
    }

    /// Gives a violation the server's name and value, and the fields of the conditions.
    fn finish(&self, mut violation: Violation, holder: &Field<'_>) -> Violation {
        if let Some(name) = self.server_name {
            violation = violation.named(server_name(name, holder));
        }
        if let Some(value) = self.shown {
            violation = violation.showing(value);
        }
        let own = self.conditions.iter().filter(|condition| condition.live_field().is_none());
        let others: Vec<_> = own.map(|condition| holder.get(condition.field)).collect();
        if self.field == "." && !others.is_empty() && !others.iter().any(Field::is_set) {
            violation = violation.because(Cause::Missing);
        }
        others.iter().filter(|other| other.is_set()).fold(violation, |violation, other| violation.beside(&other.path))
    }
}

/// Behind a pointer an empty string is not the same as none: it gets no default, and is tested.
fn is_kept_empty(field: &Field<'_>, holder: &Field<'_>, holder_type: &Type) -> bool {
    let Some((_, above)) = field.path[holder.path.len()..].split_last() else { return false };
    field.value.as_str() == Some("")
        && holder_type.at(above).field(field.own_key()).is_some_and(|declared| declared.zero == Zero::Kept)
}

fn present<'a>(holder: &Field<'a>, names: &[&str]) -> Vec<Field<'a>> {
    names.iter().filter(|name| is_set(find(holder.value, name))).map(|name| holder.get(name)).collect()
}

fn find<'a>(value: &'a Value, dotted: &str) -> &'a Value {
    dotted.split('.').filter(|key| !key.is_empty()).fold(value, |outer, key| &outer[key])
}

fn server_name(name: &str, holder: &Field<'_>) -> String {
    let (start, rest) = if let Some(rest) = name.strip_prefix('/') {
        (String::new(), rest)
    } else {
        let rest = name.trim_start_matches('^');
        (dotted(&holder.path[..holder.path.len().saturating_sub(name.len() - rest.len())]), rest)
    };
    format!("{start}.{rest}").trim_matches('.').to_owned()
}

impl Condition {
    fn live_field(&self) -> Option<&str> {
        if self.field == "live" { Some("") } else { self.field.strip_prefix("live.") }
    }

    fn is_met(&self, holder: &Value, live: &Value) -> bool {
        let value = self.live_field().map_or_else(|| find(holder, self.field), |field| find(live, field));
        let is_listed = self.values.iter().any(|listed| match (*listed, value) {
            ("*", _) => is_set(value),
            ("null", _) => !is_set(value),
            ("several", Value::List(items)) => items.len() > 1,
            (_, Value::String(text)) => {
                listed.strip_suffix('*').map_or(**text == **listed, |start| text.starts_with(start))
            }
            (_, Value::List(items)) => items.iter().any(|item| item.text() == listed.trim_matches('"')),
            _ => value.is_scalar() && value.to_string().as_str() == *listed,
        });
        is_listed != self.is_negated
    }
}
