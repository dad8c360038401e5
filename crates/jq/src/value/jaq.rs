//! What jaq asks of a value type.

use std::{cmp::Ordering, fmt, ops};

use driftlens_manifest::Value;
use jaq_core::{DataT, Lut, ValR, ValT, ValX, box_iter::BoxIter, data::HasLut, path::Opt, val::Range};

use super::JqValue;
use crate::{
    arithmetic,
    error::{Error, Preview, Result},
    meter, text,
};

/// The types of a run.
pub(crate) struct Data;

impl DataT for Data {
    type V<'a> = JqValue;
    type Data<'a> = Metered<'a>;
}

/// A compiled program's table of terms. jaq asks for it at each term that it evaluates, so this is where they are counted.
#[derive(Clone)]
pub(crate) struct Metered<'a>(pub(crate) &'a Lut<Data>);

impl<'a> HasLut<'a, Data> for Metered<'a> {
    fn lut(&self) -> &'a Lut<Data> {
        meter::tick(1);
        self.0
    }
}

impl From<Error> for jaq_core::Error<JqValue> {
    fn from(error: Error) -> Self {
        // Writing the message is work, and `?` lets a program do it again and again.
        meter::tick(16);
        Self::str(error)
    }
}

/// A new value, which is on no path.
fn built(result: Result<Value>) -> ValR<JqValue> {
    Ok(meter::admit(result?).map_err(Error::from)?.into())
}

fn slice_key(from: Option<&JqValue>, to: Option<&JqValue>) -> Value {
    let bound = |bound: Option<&JqValue>| bound.map_or(Value::Null, |bound| bound.value.clone());
    Value::from_iter([("start", bound(from)), ("end", bound(to))])
}

/// The rewrite turns paths and updates into calls of built-ins, so jaq's own never run.
fn unused() -> jaq_core::Error<JqValue> {
    jaq_core::Error::str("an update needs a path")
}

impl ValT for JqValue {
    fn from_num(digits: &str) -> ValR<Self> {
        meter::tick(digits.len());
        built(text::parse_number(digits).ok_or_else(|| Error::unexpected("a number is expected", &digits.into())))
    }

    fn from_map<I: IntoIterator<Item = (Self, Self)>>(entries: I) -> ValR<Self> {
        let entry = |(key, member): (Self, Self)| match key.value {
            Value::String(key) => Ok((key, member.value)),
            other => Err(Error::unexpected("a key must be a string", &other)),
        };
        built(entries.into_iter().map(entry).collect())
    }

    fn key_values(self) -> BoxIter<'static, ValR<(Self, Self), Self>> {
        Box::new(std::iter::once(Err(unused())))
    }

    fn values(self) -> Box<dyn Iterator<Item = ValR<Self>>> {
        match self.members() {
            Ok(members) => Box::new(members.map(|member| Ok(member?))),
            Err(error) => Box::new(std::iter::once(Err(error.into()))),
        }
    }

    fn index(self, key: &Self) -> ValR<Self> {
        Ok(self.lookup(&key.value)?)
    }

    fn range(self, range: Range<&Self>) -> ValR<Self> {
        Ok(self.lookup(&slice_key(range.start, range.end))?)
    }

    fn map_values<'a, I: Iterator<Item = ValX<'a, Self>>>(self, _: Opt, _: impl Fn(Self) -> I) -> ValX<'a, Self> {
        Err(unused().into())
    }

    fn map_index<'a, I: Iterator<Item = ValX<'a, Self>>>(
        self,
        _: &Self,
        _: Opt,
        _: impl Fn(Self) -> I,
    ) -> ValX<'a, Self> {
        Err(unused().into())
    }

    fn map_range<'a, I: Iterator<Item = ValX<'a, Self>>>(
        self,
        _: Range<&Self>,
        _: Opt,
        _: impl Fn(Self) -> I,
    ) -> ValX<'a, Self> {
        Err(unused().into())
    }

    fn as_bool(&self) -> bool {
        !matches!(self.value, Value::Null | Value::Bool(false))
    }

    fn into_string(self) -> Self {
        Value::String(text::to_text(&self.value).unwrap_or_default()).into()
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

/// jaq copies a literal each time that it is evaluated.
impl From<String> for JqValue {
    fn from(text: String) -> Self {
        meter::tick(1);
        meter::tick_bytes(text.len());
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
        meter::tick(2);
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
        // In jq, `nan < nan`.
        Some(if is_nan(&self.value) && is_nan(&other.value) { Ordering::Less } else { self.value.cmp(&other.value) })
    }
}

impl fmt::Display for JqValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Preview(&self.value).fmt(f)
    }
}

macro_rules! operator {
    ($operator:ident::$method:ident is $function:path) => {
        impl ops::$operator for JqValue {
            type Output = ValR<Self>;

            fn $method(self, right: Self) -> ValR<Self> {
                meter::charge(1).map_err(Error::from)?;
                built($function(&self.value, &right.value))
            }
        }
    };
}

operator!(Add::add is arithmetic::add);
operator!(Sub::sub is arithmetic::subtract);
operator!(Mul::mul is arithmetic::multiply);
operator!(Div::div is arithmetic::divide);
operator!(Rem::rem is arithmetic::remainder);

impl ops::Neg for JqValue {
    type Output = ValR<Self>;

    fn neg(self) -> ValR<Self> {
        Self::from(Value::Int(0)) - self
    }
}
