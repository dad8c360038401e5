//! Reads `data/constraints.txt`, whose head explains its lines.

use rustc_hash::FxHashMap;

use super::relations::{self, Relation};
use crate::validation::formats::{self, Format};

const TABLE: &str = include_str!("../../../data/constraints.txt");

const CLAUSES: [&str; 3] = ["if", "at", "showing"];

thread_local! {
    /// By the name of their type.
    pub(super) static CONSTRAINTS: FxHashMap<&'static str, Vec<Constraint>> = parse_table();
}

/// One line of the table.
#[derive(Clone)]
pub(super) struct Constraint {
    pub(super) field: &'static str,
    pub(super) test: Test,
    pub(super) conditions: Vec<Condition>,
    pub(super) server_name: Option<&'static str>,
    pub(super) shown: Option<&'static str>,
    pub(super) detail: &'static str,
}

#[derive(Clone)]
pub(super) enum Test {
    Required,
    Lacking,
    Forbidden,
    Invalid,
    OneOf(Vec<&'static str>),
    Range { least: i64, most: Option<i64> },
    Positive,
    Unique,
    Exclusive(Vec<&'static str>),
    Ambiguous(Vec<&'static str>),
    Immutable,
    Frozen,
    Walk,
    Call(Relation),
    Format(Format),
}

#[derive(Clone)]
pub(super) struct Condition {
    pub(super) field: &'static str,
    pub(super) is_negated: bool,
    pub(super) values: Vec<&'static str>,
}

fn parse_table() -> FxHashMap<&'static str, Vec<Constraint>> {
    let mut constraints = FxHashMap::<_, Vec<_>>::default();
    let mut heading = "";
    for line in TABLE.lines().filter(|line| !line.starts_with('#')) {
        if !line.starts_with(' ') {
            heading = line;
            continue;
        }
        let constraint = Constraint::parse(line);
        debug_assert!(constraint.is_some(), "cannot read `{line}`");
        for name in heading.split(' ') {
            constraints.entry(name).or_default().extend(constraint.clone());
        }
    }
    constraints
}

impl Constraint {
    fn parse(line: &'static str) -> Option<Self> {
        let (head, detail) = line.split_once(" : ").unwrap_or((line, ""));
        let words: Vec<_> = head.split_whitespace().collect();
        let clause = |keyword: &str| -> Vec<&'static str> {
            let after = words.iter().copied().skip(1).skip_while(|word| *word != keyword).skip(1);
            after.take_while(|word| !CLAUSES.contains(word)).collect()
        };
        let test = words.get(1)?;
        Some(Self {
            field: words.first()?,
            test: Test::parse(test, clause(test))?,
            conditions: clause("if").into_iter().map(Condition::parse).collect::<Option<_>>()?,
            server_name: clause("at").pop(),
            shown: clause("showing").pop(),
            detail,
        })
    }
}

impl Test {
    fn parse(word: &str, arguments: Vec<&'static str>) -> Option<Self> {
        let number = |position: usize| arguments.get(position)?.parse().ok();
        Some(match word {
            "required" => Self::Required,
            "lacking" => Self::Lacking,
            "forbidden" => Self::Forbidden,
            "invalid" => Self::Invalid,
            "one-of" => Self::OneOf(arguments.iter().map(|value| value.trim_matches('"')).collect()),
            "range" => Self::Range { least: number(0)?, most: number(1) },
            "positive" => Self::Positive,
            "unique" => Self::Unique,
            "exclusive" => Self::Exclusive(arguments),
            "ambiguous" => Self::Ambiguous(arguments),
            "immutable" => Self::Immutable,
            "frozen" => Self::Frozen,
            "walk" => Self::Walk,
            "call" => Self::Call(relations::named(arguments.first()?)?),
            format => Self::Format(formats::named(format)?),
        })
    }
}

impl Condition {
    fn parse(word: &'static str) -> Option<Self> {
        let (field, values) = word.split_once('=')?;
        Some(Self {
            field: field.trim_end_matches('!'),
            is_negated: field.ends_with('!'),
            values: values.split('|').collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::named;

    #[test]
    fn every_constraint_names_fields_that_exist() {
        let constraints = parse_table();
        for name in TABLE.lines().filter(|line| line.starts_with(char::is_alphabetic)).flat_map(|line| line.split(' '))
        {
            let root = named(if name.contains('/') { name } else { "core/v1/Pod" }).expect(name);
            for constraint in &constraints[name] {
                let conditions = constraint.conditions.iter().map(|condition| condition.field);
                for path in conditions.map(|path| path.strip_prefix("live.").unwrap_or(path)).chain([constraint.field])
                {
                    let mut found = root.clone();
                    for key in path.split('.').filter(|key| !key.is_empty() && *key != "live") {
                        let member = found.as_struct().and_then(|map| map.member(key.trim_end_matches("[]")));
                        let member = member.unwrap_or_else(|| panic!("{name} has no {path}"));
                        found = if key.ends_with("[]") { member.item() } else { member };
                    }
                }
            }
        }
    }
}
