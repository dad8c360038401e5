//! The paths that a rule spells out, read from its text alone.
//!
//! This understands the jq that people write in ignore rules: keys, `[]`, positions, `select`, pipes and commas. At
//! anything else it stops, and says so.

use driftlens_jq::tokens;
use driftlens_manifest::{Step, Text, Value, parse_json};
use driftlens_model::RuleType;

use super::pointer;
use crate::support::route::{Hop, Route, RuleText};

/// Longer rules and rules with more alternatives are not read.
const LONGEST_RULE: usize = 1_000;
const MOST_PARTS: usize = 48;
const MOST_BRANCHES: usize = 16;
const DEEPEST_PARENTHESES: usize = 4;

/// Functions whose argument, as a string, passes them.
const STRING_TESTS: [&str; 4] = ["startswith", "endswith", "contains", "test"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    Key(Text),
    /// A position in a list. In a pointer it can also be a key that is a number.
    Index(i64),
    Each,
    Select(Select),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Select {
    /// With its parentheses.
    condition: String,
    /// Fields that make a value pass, each with its value. Null stands for any. Nothing, if that is not known.
    pub(crate) passed_by: Option<Vec<(Vec<Part>, Value)>>,
}

/// What a rule's text says.
#[derive(Clone, Debug, Default)]
pub(crate) struct RulePaths {
    /// One for each alternative.
    pub(crate) branches: Vec<Vec<Part>>,
    /// Whether the rule ends where they do.
    pub(crate) is_complete: bool,
}

impl RulePaths {
    pub(crate) fn of(rule_type: RuleType, text: &str) -> Self {
        let paths = match rule_type {
            _ if text.len() > LONGEST_RULE => Self::default(),
            RuleType::JsonPointer => Self { branches: vec![of_pointer(text)], is_complete: true },
            RuleType::JqPathExpression => of_pipeline(&words(text), 0),
            RuleType::ManagedFieldsManager => Self::default(),
        };
        if paths.branches.iter().any(|parts| parts.len() > MOST_PARTS) { Self::default() } else { paths }
    }

    /// The path, if the rule is one path and no more.
    pub(crate) fn only(&self) -> Option<&[Part]> {
        match &self.branches[..] {
            [parts] if self.is_complete => Some(parts),
            _ => None,
        }
    }

    /// Whether an object can be made that the whole rule finds something in.
    pub(crate) fn is_understood(&self) -> bool {
        let is_known = |part: &Part| !matches!(part, Part::Select(Select { passed_by: None, .. }));
        self.is_complete && self.branches.iter().flatten().all(is_known)
    }

    /// Whether all that `narrow` can erase lies in what this erases, in any object.
    pub(crate) fn covers(&self, narrow: &Self) -> bool {
        let is_inside = |own: &Vec<Part>, other: &Vec<Part>| {
            // Once an item is removed, its position means the next one.
            if matches!(own.last(), Some(Part::Index(_))) {
                return false;
            }
            let mut others = other.iter().filter(|part| !matches!(part, Part::Select(_)));
            own.iter().all(|part| match (part, others.next()) {
                (Part::Key(key), Some(Part::Key(other))) => key == other,
                (Part::Index(index), Some(Part::Index(other))) => index == other,
                (Part::Each, Some(_)) => true,
                _ => false,
            })
        };
        self.is_complete
            && !narrow.branches.is_empty()
            && narrow
                .branches
                .iter()
                .all(|other| self.branches.iter().any(|own| !own.is_empty() && is_inside(own, other)))
    }
}

impl Part {
    pub(crate) fn key(&self) -> Option<&str> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }

    fn hop(&self) -> Option<Hop> {
        match self {
            Self::Key(key) => Some(Hop::Step(Step::Key(key.clone()))),
            Self::Index(index) if *index < 0 => Some(Hop::FromEnd(index.unsigned_abs() as usize)),
            Self::Index(index) => Some(Hop::Step(Step::Index(*index as usize))),
            Self::Each => Some(Hop::Each),
            Self::Select(_) => None,
        }
    }
}

/// The route without its conditions.
pub(crate) fn route(parts: &[Part]) -> Route {
    Route(parts.iter().filter_map(Part::hop).collect())
}

/// A rule for a path, of the preferred type if that can say it.
pub(crate) fn spell(parts: &[Part], preferred: RuleType) -> RuleText {
    let is_select = |part: &Part| matches!(part, Part::Select(_));
    if preferred == RuleType::JsonPointer && !parts.iter().any(is_select) {
        return route(parts).rule();
    }
    let stages = parts.chunk_by(|left, right| !is_select(left) && !is_select(right)).map(|stage| match stage {
        [Part::Select(select)] => format!("select{}", select.condition),
        path => route(path).jq(),
    });
    RuleText::jq(Vec::from_iter(stages).join(" | "))
}

fn of_pointer(text: &str) -> Vec<Part> {
    pointer::segments(text)
        .map(|segment| segment.parse().map_or_else(|_| Part::Key(segment.into()), Part::Index))
        .collect()
}

fn words(expression: &str) -> Vec<&str> {
    tokens(expression).into_iter().map(|token| &expression[token]).collect()
}

/// What stands between a token's brackets.
fn inside(word: &str, open: char) -> Option<&str> {
    word.strip_prefix(open)?.strip_suffix([')', ']']).map(str::trim)
}

/// Each path of `starts`, followed by each of `ends`.
fn product(starts: &[Vec<Part>], ends: &[Vec<Part>]) -> Option<Vec<Vec<Part>>> {
    if starts.len() * ends.len() > MOST_BRANCHES {
        return None;
    }
    Some(starts.iter().flat_map(|start| ends.iter().map(move |end| [&start[..], &end[..]].concat())).collect())
}

fn of_pipeline(words: &[&str], depth: usize) -> RulePaths {
    let mut branches = vec![Vec::new()];
    for stage in words.split(|word| *word == "|") {
        let terms: Option<Vec<_>> = stage.split(|word| *word == ",").map(|term| of_term(term, depth)).collect();
        match terms.and_then(|terms| product(&branches, &terms.concat())) {
            Some(longer) => branches = longer,
            None => return RulePaths { branches, is_complete: false },
        }
    }
    RulePaths { branches, is_complete: true }
}

/// The paths of something with no `|` or `,` outside parentheses, if it is understood.
fn of_term(term: &[&str], depth: usize) -> Option<Vec<Vec<Part>>> {
    if term.is_empty() || depth > DEEPEST_PARENTHESES {
        return None;
    }
    let mut branches = vec![Vec::new()];
    let mut rest = term.strip_suffix(&["//", "empty"]).unwrap_or(term).iter().copied();
    while let Some(word) = rest.next() {
        let next = match word {
            "." | "?" => continue,
            ".." => return None,
            "select" => vec![vec![Part::Select(select(rest.next()?, depth))]],
            _ if word.starts_with('(') => {
                let inner = of_pipeline(&words(inside(word, '(')?), depth + 1);
                inner.is_complete.then_some(inner.branches)?
            }
            // At the start of a term, brackets make a list and quotes a string.
            _ if word.starts_with(['[', '"']) && term[0].starts_with(['[', '"']) => return None,
            _ => vec![vec![step(word)?]],
        };
        branches = product(&branches, &next)?;
    }
    Some(branches)
}

fn step(word: &str) -> Option<Part> {
    if let Some(key) = word.strip_prefix('.') {
        return Some(Part::Key(key.into()));
    }
    let literal = if word.starts_with('"') { word } else { inside(word, '[')? };
    if literal.is_empty() {
        return Some(Part::Each);
    }
    match parse_json(literal)? {
        Value::String(key) => Some(Part::Key(key)),
        Value::Int(index) => Some(Part::Index(index)),
        _ => None,
    }
}

fn select(condition: &str, depth: usize) -> Select {
    Select { condition: condition.into(), passed_by: passing_fields(condition, depth + 1) }
}

/// For a condition in parentheses. Of several alternatives, the first is enough.
fn passing_fields(condition: &str, depth: usize) -> Option<Vec<(Vec<Part>, Value)>> {
    if depth > DEEPEST_PARENTHESES {
        return None;
    }
    let words = words(inside(condition, '(')?);
    let first = words.split(|word| *word == "or").next()?;
    let mut fields = Vec::new();
    for clause in first.split(|word| *word == "and") {
        let (path, value) = match clause {
            [inner] if inner.starts_with('(') => {
                fields.extend(passing_fields(inner, depth + 1)?);
                continue;
            }
            [path @ .., "==", literal] => (path, parse_json(literal).filter(|value| !value.is_null())?),
            [path @ .., "|", test, argument] if STRING_TESTS.contains(test) => {
                (path, parse_json(inside(argument, '(')?)?)
            }
            [test, argument] if STRING_TESTS.contains(test) => (&["."][..], parse_json(inside(argument, '(')?)?),
            [path @ .., "!=", _] | path => (path, Value::Null),
        };
        fields.push((of_term(path, depth)?.pop()?, value));
    }
    Some(fields)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn jq(text: &str) -> RulePaths {
        RulePaths::of(RuleType::JqPathExpression, text)
    }

    #[test]
    fn jq_is_read_as_far_as_it_is_a_path() {
        for (text, labels, is_complete) in [
            (r#".a."b.c"["d"].[0][]?"#, &[r#"a["b.c"].d[0][]"#][..], true),
            (r#".a[] | select(.name == "x").b // empty"#, &["a[].b"], true),
            (".a | (.b, .c) | .d", &["a.b.d", "a.c.d"], true),
            (".a | to_entries[] | .key", &["a"], false),
            (".a // .b", &[""], false),
            ("if .a then .b, .c, .d else .e end", &[""], false),
            ("[.a]", &[""], false),
        ] {
            let paths = jq(text);
            assert_eq!(Vec::from_iter(paths.branches.iter().map(|parts| route(parts).label())), labels, "{text}");
            assert_eq!(paths.is_complete, is_complete, "{text}");
        }
    }

    #[test]
    fn a_rule_covers_what_lies_inside_it() {
        assert!(jq(".a[]?.b").covers(&RulePaths::of(RuleType::JsonPointer, "/a/0/b/c")));
        assert!(jq(".a").covers(&jq(".a[] | select(.x) | .b")));
        assert!(!jq(".a[] | select(.x)").covers(&jq(".a[].b")));
        assert!(jq(".a[0].b").covers(&jq(".a[0].b.c")) && !jq(".a[0]").covers(&jq(".a[0].b")));
        assert!(!jq(".a").covers(&jq(".a, .b")));
        assert!(!jq(".a | keys").covers(&jq(".a.b")));
    }
}
