//! The value type that jaq runs on: a shared [`Value`] and the path by which it was reached.
//!
//! gojq has no separate evaluation for paths. It runs an expression as usual, notes each index step, and refuses a
//! step from anything but the value that the last one led to. A [`Trail`] is that state.

use std::{cmp::Ordering, fmt, rc::Rc};

use driftlens_manifest::{MAX_DEPTH, Step, Value};
use jaq_core::{Error, ValR, ValT, ValX, box_iter::BoxIter, path::Opt, val::Range};

use super::{arithmetic, builtins, index, meter, syntax};

#[derive(Clone, Debug)]
pub(super) struct JqValue {
    pub(super) value: Value,
    trail: Trail,
}

#[derive(Clone, Debug)]
enum Trail {
    /// No path is asked for, as in the condition of a `select`.
    Free,
    /// The value is the one at the end of the links.
    On(Rc<Link>),
    /// The value was computed after the last link.
    Off(Rc<Link>),
}

#[derive(Debug)]
struct Link {
    before: Option<Rc<Link>>,
    length: usize,
    key: Value,
    reached: Value,
}

impl Link {
    fn keys(&self) -> Vec<Value> {
        let links = std::iter::successors(Some(self), |link| link.before.as_deref());
        let mut keys: Vec<_> = links.take(self.length).map(|link| link.key.clone()).collect();
        keys.reverse();
        keys
    }
}

impl JqValue {
    /// A value from which paths are traced.
    pub(super) fn root(value: Value) -> Self {
        let link = Link { before: None, length: 0, key: Value::Null, reached: value.clone() };
        Self { value, trail: Trail::On(Rc::new(link)) }
    }

    pub(super) fn is_free(&self) -> bool {
        matches!(self.trail, Trail::Free)
    }

    /// A value that was computed from this one. It stays on the path only if it is the very value that is there.
    pub(super) fn computed(&self, value: Value) -> Self {
        let trail = match &self.trail {
            Trail::Free => Trail::Free,
            Trail::On(link) | Trail::Off(link) => {
                let is_same = match &value {
                    // The document's numbers are floats to gojq, and never the same as an integer of the expression.
                    Value::Int(_) | Value::Float(_) => false,
                    Value::List(_) | Value::Map(_) => value.identity() == link.reached.identity(),
                    scalar => *scalar == link.reached,
                };
                if is_same { Trail::On(link.clone()) } else { Trail::Off(link.clone()) }
            }
        };
        Self { value, trail }
    }

    /// The keys that lead to this value.
    pub(super) fn path(&self) -> Result<Vec<Value>, String> {
        match &self.trail {
            Trail::On(link) => meter::charge(link.length / 4).map(|()| link.keys()),
            _ => Err(self.not_a_path()),
        }
    }

    fn not_a_path(&self) -> String {
        format!("{} is {}", builtins::preview(&self.value), syntax::NOT_A_PATH)
    }

    fn follow(&self, key: &Value, value: Value) -> Result<Self, String> {
        let trail = match &self.trail {
            Trail::Free => Trail::Free,
            Trail::Off(_) => return Err(self.not_a_path()),
            Trail::On(link) if link.length > 2 * MAX_DEPTH => return Err(meter::too_deep()),
            Trail::On(link) => Trail::On(Rc::new(Link {
                before: Some(link.clone()),
                length: link.length + 1,
                key: key.clone(),
                reached: value.clone(),
            })),
        };
        Ok(Self { value, trail })
    }

    /// Adds where in the document an error happened, if that is known.
    fn located(&self, error: String) -> String {
        let Trail::On(link) = &self.trail else { return error };
        let step = |key: &Value| match key {
            Value::String(key) => Some(Step::Key(key.clone())),
            other => other.as_i64().and_then(|index| index.try_into().ok()).map(Step::Index),
        };
        match link.keys().iter().map(step).collect::<Option<Vec<_>>>() {
            Some(steps) => format!("{error} at `{}`", syntax::path_expression(&steps)),
            None => error,
        }
    }

    pub(super) fn lookup(&self, key: &Value) -> Result<Self, String> {
        meter::charge(1)?;
        self.follow(key, index::lookup(&self.value, key).map_err(|error| self.located(error))?)
    }

    fn members(self) -> BoxIter<'static, ValR<(Self, Self), Self>> {
        let count = self.value.items().len() + self.value.entries().len();
        let refusal = match (&self.value, &self.trail) {
            (Value::List(_) | Value::Map(_), Trail::Off(_)) => Some(self.not_a_path()),
            (Value::List(_) | Value::Map(_), _) => meter::charge(1).err(),
            (scalar, _) => Some(self.located(format!("{} {}", syntax::CANNOT_ITERATE, builtins::preview(scalar)))),
        };
        if let Some(error) = refusal {
            return Box::new(std::iter::once(Err(Error::str(error))));
        }
        Box::new((0..count).take_while(|_| meter::charge(1).is_ok()).map(move |position| {
            let (key, member) = match self.value.entries().get(position) {
                Some((key, member)) => (Value::String(key.clone()), member),
                None => (position.into(), &self.value.items()[position]),
            };
            let member = self.follow(&key, member.clone()).map_err(Error::str)?;
            Ok((key.into(), member))
        }))
    }
}

fn free(result: Result<Value, String>) -> ValR<JqValue> {
    result.and_then(meter::admit).map(JqValue::from).map_err(Error::str)
}

fn slice_key(from: Option<&JqValue>, to: Option<&JqValue>) -> Value {
    let bound = |bound: Option<&JqValue>| bound.map(|bound| bound.value.clone()).unwrap_or_default();
    Value::from_iter([("start", bound(from)), ("end", bound(to))])
}

/// The rewrite turns every update into calls of `setpath` and `delpaths`, so jaq's own updates never run.
fn no_update<'a>() -> ValX<'a, JqValue> {
    Err(Error::str("an update needs a path").into())
}

impl ValT for JqValue {
    fn from_num(text: &str) -> ValR<Self> {
        free(builtins::parse_number(text))
    }

    fn from_map<I: IntoIterator<Item = (Self, Self)>>(entries: I) -> ValR<Self> {
        let entry = |(key, value): (Self, Self)| match key.value {
            Value::String(key) => Ok((key, value.value)),
            other => Err(format!("a key must be a string, not {}", builtins::preview(&other))),
        };
        free(entries.into_iter().map(entry).collect())
    }

    fn key_values(self) -> BoxIter<'static, ValR<(Self, Self), Self>> {
        self.members()
    }

    fn values(self) -> Box<dyn Iterator<Item = ValR<Self>>> {
        Box::new(self.members().map(|member| member.map(|(_, value)| value)))
    }

    fn index(self, key: &Self) -> ValR<Self> {
        self.lookup(&key.value).map_err(Error::str)
    }

    fn range(self, range: Range<&Self>) -> ValR<Self> {
        self.lookup(&slice_key(range.start, range.end)).map_err(Error::str)
    }

    fn map_values<'a, I: Iterator<Item = ValX<'a, Self>>>(self, _: Opt, _: impl Fn(Self) -> I) -> ValX<'a, Self> {
        no_update()
    }

    fn map_index<'a, I: Iterator<Item = ValX<'a, Self>>>(
        self,
        _: &Self,
        _: Opt,
        _: impl Fn(Self) -> I,
    ) -> ValX<'a, Self> {
        no_update()
    }

    fn map_range<'a, I: Iterator<Item = ValX<'a, Self>>>(
        self,
        _: Range<&Self>,
        _: Opt,
        _: impl Fn(Self) -> I,
    ) -> ValX<'a, Self> {
        no_update()
    }

    fn as_bool(&self) -> bool {
        !matches!(self.value, Value::Null | Value::Bool(false))
    }

    fn into_string(self) -> Self {
        let text = meter::charge_walk(&self.value).map(|()| builtins::to_text(&self.value));
        Value::String(text.unwrap_or_default()).into()
    }
}

impl From<Value> for JqValue {
    fn from(value: Value) -> Self {
        Self { value, trail: Trail::Free }
    }
}

impl From<bool> for JqValue {
    fn from(flag: bool) -> Self {
        Value::Bool(flag).into()
    }
}

impl From<isize> for JqValue {
    fn from(number: isize) -> Self {
        Value::Int(number as i64).into()
    }
}

impl From<String> for JqValue {
    fn from(text: String) -> Self {
        Value::from(text).into()
    }
}

impl From<Range<Self>> for JqValue {
    fn from(range: Range<Self>) -> Self {
        slice_key(range.start.as_ref(), range.end.as_ref()).into()
    }
}

impl FromIterator<Self> for JqValue {
    fn from_iter<I: IntoIterator<Item = Self>>(items: I) -> Self {
        meter::admit(items.into_iter().map(|item| item.value).collect()).unwrap_or_default().into()
    }
}

impl PartialEq for JqValue {
    fn eq(&self, other: &Self) -> bool {
        self.value.weight() == other.value.weight() && self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for JqValue {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let lighter = if self.value.weight() < other.value.weight() { self } else { other };
        meter::charge_walk(&lighter.value).ok()?;
        let is_nan = |value: &Value| value.as_f64().is_some_and(f64::is_nan);
        Some(if is_nan(&self.value) && is_nan(&other.value) { Ordering::Less } else { self.value.cmp(&other.value) })
    }
}

impl fmt::Display for JqValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&builtins::preview(&self.value))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $function:ident),*) => {$(
        impl std::ops::$operator for JqValue {
            type Output = ValR<Self>;

            fn $method(self, right: Self) -> ValR<Self> {
                free(arithmetic::$function(&self.value, &right.value))
            }
        }
    )*};
}

operators!(Add add add, Sub sub subtract, Mul mul multiply, Div div divide, Rem rem remainder);

impl std::ops::Neg for JqValue {
    type Output = ValR<Self>;

    fn neg(self) -> ValR<Self> {
        free(arithmetic::subtract(&Value::Int(0), &self.value))
    }
}
