//! The value type that jaq runs on: a shared [`Value`] and the path by which it was reached.
//!
//! gojq has no separate evaluation for paths. It runs an expression as usual, notes each index step, and refuses a
//! step from anything but the value that the last one led to. A [`Trail`] is that state.

mod jaq;

use std::rc::Rc;

use driftlens_manifest::{MAX_DEPTH, Step, Value};

pub(crate) use self::jaq::{Data, Metered};
use crate::{
    error::{Error, Result},
    index, meter, syntax,
};

/// Steps into `null`, and slices, make a path longer than its document is deep.
const MAX_PATH_LENGTH: usize = 2 * MAX_DEPTH;

#[derive(Clone, Debug)]
pub(crate) struct JqValue {
    pub(crate) value: Value,
    trail: Trail,
}

#[derive(Clone, Debug)]
enum Trail {
    /// No path is asked for, as in the condition of a `select`.
    Untraced,
    /// The value is the one at the end of the links.
    OnPath(Rc<Link>),
    /// The value was computed after the last link.
    OffPath(Rc<Link>),
}

/// One index step, and those before it.
#[derive(Debug)]
struct Link {
    before: Option<Rc<Link>>,
    length: usize,
    key: Value,
    reached: Value,
}

impl Link {
    fn keys(&self) -> Result<Vec<Value>> {
        meter::charge(self.length / 4)?;
        let links = std::iter::successors(Some(self), |link| link.before.as_deref());
        let mut keys: Vec<_> = links.take(self.length).map(|link| link.key.clone()).collect();
        keys.reverse();
        Ok(keys)
    }

    /// Whether gojq takes the value for the very one that this link reached.
    fn leads_to(&self, value: &Value) -> bool {
        match value {
            // The document's numbers are floats to gojq, and never the same as an integer of the expression.
            Value::Int(_) | Value::Float(_) => false,
            Value::List(_) | Value::Map(_) => value.identity() == self.reached.identity(),
            scalar => {
                meter::tick_bytes(scalar.text().len());
                *scalar == self.reached
            }
        }
    }
}

impl From<Value> for JqValue {
    fn from(value: Value) -> Self {
        Self { value, trail: Trail::Untraced }
    }
}

impl JqValue {
    /// A value from which paths are traced.
    pub(crate) fn root(value: Value) -> Self {
        let link = Link { before: None, length: 0, key: Value::Null, reached: value.clone() };
        Self { value, trail: Trail::OnPath(Rc::new(link)) }
    }

    pub(crate) fn is_traced(&self) -> bool {
        !matches!(self.trail, Trail::Untraced)
    }

    /// A value that was computed from this one. It stays on the path only if it is the very value that is there.
    pub(crate) fn computed(&self, value: Value) -> Self {
        let trail = match &self.trail {
            Trail::Untraced => Trail::Untraced,
            Trail::OnPath(link) | Trail::OffPath(link) if link.leads_to(&value) => Trail::OnPath(link.clone()),
            Trail::OnPath(link) | Trail::OffPath(link) => Trail::OffPath(link.clone()),
        };
        Self { value, trail }
    }

    /// The keys that lead to this value.
    pub(crate) fn path(&self) -> Result<Vec<Value>> {
        match &self.trail {
            Trail::OnPath(link) => link.keys(),
            Trail::Untraced | Trail::OffPath(_) => Err(self.not_a_path()),
        }
    }

    /// `.[key]`.
    pub(crate) fn lookup(&self, key: &Value) -> Result<Self> {
        let member = index::lookup(&self.value, key).map_err(|error| self.located(error))?;
        self.follow(key.clone(), member)
    }

    /// `.[]`. It ends early when the run is stopped.
    pub(crate) fn members(self) -> Result<impl Iterator<Item = Result<Self>> + use<>> {
        meter::charge(1)?;
        if self.value.is_scalar() {
            return Err(self.located(Error::CannotIterate(self.value.clone())));
        }
        if let Trail::OffPath(_) = self.trail {
            return Err(self.not_a_path());
        }
        let count = self.value.items().len() + self.value.entries().len();
        Ok((0..count).take_while(|_| meter::charge(1).is_ok()).map(move |position| self.member_at(position)))
    }

    fn member_at(&self, position: usize) -> Result<Self> {
        match self.value.entries().get(position) {
            Some((key, member)) => self.follow(Value::String(key.clone()), member.clone()),
            None => self.follow(position.into(), self.value.items()[position].clone()),
        }
    }

    fn follow(&self, key: Value, member: Value) -> Result<Self> {
        let trail = match &self.trail {
            Trail::Untraced => Trail::Untraced,
            Trail::OffPath(_) => return Err(self.not_a_path()),
            Trail::OnPath(link) if link.length > MAX_PATH_LENGTH => return Err(meter::too_deep().into()),
            Trail::OnPath(link) => {
                let next = Link { before: Some(link.clone()), length: link.length + 1, key, reached: member.clone() };
                Trail::OnPath(Rc::new(next))
            }
        };
        Ok(Self { value: member, trail })
    }

    fn not_a_path(&self) -> Error {
        Error::NotAPath(self.value.clone())
    }

    /// Adds where in the document an error happened, if that is known.
    fn located(&self, error: Error) -> Error {
        let Trail::OnPath(link) = &self.trail else { return error };
        let Ok(keys) = link.keys() else { return error };
        let Some(steps) = keys.iter().map(plain_step).collect::<Option<Vec<_>>>() else { return error };
        if meter::charge(keys.iter().map(|key| key.weight() as usize).fold(0, usize::saturating_add) / 2).is_err() {
            return error;
        }
        Error::At { error: error.into(), place: syntax::path_expression(&steps) }
    }
}

/// The step for a key that is neither a slice nor counted from the end.
fn plain_step(key: &Value) -> Option<Step> {
    match key {
        Value::String(key) => Some(Step::Key(key.clone())),
        other => Some(Step::Index(other.as_i64()?.try_into().ok()?)),
    }
}
