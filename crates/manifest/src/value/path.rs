//! Addresses of nodes inside a value.

use std::fmt;

use super::{Text, Value};

/// One step down from a collection.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// Into a map.
    Key(Text),
    /// Into a list.
    Index(usize),
}

impl Step {
    /// The key, if this steps into a map.
    pub fn key(&self) -> Option<&str> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

/// The step as a segment of a JSON pointer.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) if key.contains(['~', '/']) => f.write_str(&key.replace('~', "~0").replace('/', "~1")),
            Self::Key(key) => f.write_str(key),
            Self::Index(index) => index.fmt(f),
        }
    }
}

/// The steps from the root to a node. A path sorts directly before those below it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(pub Vec<Step>);

impl Path {
    /// The path through these keys.
    pub fn of(keys: &[&str]) -> Self {
        keys.iter().map(|key| Step::from(*key)).collect()
    }

    /// This path with one more step.
    #[must_use]
    pub fn join(&self, step: impl Into<Step>) -> Self {
        self.iter().cloned().chain([step.into()]).collect()
    }

    /// Sorts the paths, and drops each that is at or below another.
    pub fn outermost(mut paths: Vec<Self>) -> Vec<Self> {
        paths.sort();
        paths.dedup_by(|later, first| later.starts_with(first));
        paths
    }

    /// Whether this path is at or below one of `outermost`, as [`Path::outermost`] leaves them. It is a binary search.
    pub fn is_within(&self, outermost: &[Self]) -> bool {
        let after = outermost.partition_point(|other| other <= self);
        after > 0 && self.starts_with(&outermost[after - 1])
    }
}

impl std::ops::Deref for Path {
    type Target = [Step];

    fn deref(&self) -> &[Step] {
        &self.0
    }
}

impl From<&[Step]> for Path {
    fn from(steps: &[Step]) -> Self {
        Self(steps.to_vec())
    }
}

impl FromIterator<Step> for Path {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

/// The path as a JSON pointer.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|step| write!(f, "/{step}"))
    }
}

impl Value {
    /// What one step leads to.
    pub fn step(&self, step: &Step) -> Option<&Self> {
        match step {
            Step::Key(key) => self.get(key),
            Step::Index(index) => self.items().get(*index),
        }
    }

    /// What the steps lead to.
    pub fn at(&self, steps: &[Step]) -> Option<&Self> {
        steps.iter().try_fold(self, Self::step)
    }

    /// The members of a collection, each with the step that leads to it.
    pub fn members(&self) -> impl Iterator<Item = (Step, &Self)> {
        let entries = self.entries().iter().map(|(key, value)| (Step::Key(key.clone()), value));
        entries.chain(self.items().iter().enumerate().map(|(index, item)| (Step::Index(index), item)))
    }
}
