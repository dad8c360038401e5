//! Native filters that steer a run: they take filters as arguments, or move a value on or off its path.

use driftlens_manifest::Value;
use jaq_core::{Bind, Cv, Exn, RunPtr, ValX, ValXs, box_iter::box_once, native::bome};

use super::descent;
use crate::{
    Failure,
    error::{Error, Result},
    meter::{self, Stopped},
    value::{Data, JqValue},
};

/// A filter's arguments, the last of which is popped first, and its input.
type Call<'a> = Cv<'a, Data>;
type Outputs<'a> = ValXs<'a, JqValue>;

const FILTER: Bind = Bind::Fun(());
const VALUE: Bind = Bind::Var(());

/// Names that start with `!` cannot be written in a program: only its rewrite calls them.
pub(super) const FILTERS: [(&str, &[Bind], RunPtr<Data>); 17] = [
    ("!step", &[], |(_, input)| box_once(meter::charge(1).map(|()| input).map_err(halt))),
    // A turn of a loop can leave its alternatives in memory.
    ("!turn", &[], |(_, input)| box_once(meter::charge(4).map(|()| input).map_err(halt))),
    ("!nested", &[VALUE, FILTER], nested),
    ("!untrace", &[], |(_, input)| box_once(Ok(input.value.into()))),
    ("!computed", &[FILTER], computed),
    ("!refuse_traced", &[], refuse_traced),
    ("!recurse", &[], descent::recurse),
    ("_walk", &[FILTER], descent::walk),
    ("!unsupported", &[VALUE], |(mut arguments, _)| unsupported(arguments.pop_var().value.text())),
    ("empty", &[], |_| Box::new(std::iter::empty())),
    ("halt", &[], |_| box_once(Err(Exn::halt(0)))),
    ("error", &[], |(_, input)| bome(Err(jaq_core::Error::new(input.value.into())))),
    ("path", &[FILTER], path),
    ("getpath", &[VALUE], |(mut arguments, input)| one(get_path(input, &arguments.pop_var().value))),
    ("_range", &[VALUE, VALUE, VALUE], range),
    ("_take", &[VALUE, FILTER], |call| counted(call, |outputs, count| Box::new(outputs.take(count)))),
    ("_skip", &[VALUE, FILTER], |call| counted(call, skip)),
];

/// `try` cannot catch it.
fn halt<'a>(_: Stopped) -> Exn<'a, JqValue> {
    Exn::halt(0)
}

fn one<'a>(result: Result<JqValue>) -> Outputs<'a> {
    bome(result.map_err(Into::into))
}

fn unsupported<'a>(what: &str) -> Outputs<'a> {
    box_once(Err(halt(meter::stop(Failure::not_run(what)))))
}

fn refuse_traced((_, input): Call<'_>) -> Outputs<'_> {
    if input.is_traced() { unsupported("`foreach` as a path") } else { box_once(Ok(input)) }
}

/// Runs a filter so many levels further down.
fn nested((mut arguments, input): Call<'_>) -> Outputs<'_> {
    let (filter, context) = arguments.pop_fun();
    let levels = arguments.pop_var().value.as_i64().unwrap_or_default() as usize;
    let outputs = match meter::nested(levels, || filter.run((context, input))) {
        Ok(outputs) => outputs,
        Err(stopped) => return box_once(Err(halt(stopped))),
    };
    Box::new(Nested { levels, most: outputs.size_hint().1, outputs })
}

/// A filter does part of its work when it is started, and the rest as its outputs are asked for.
struct Nested<'a> {
    levels: usize,
    outputs: Outputs<'a>,
    /// The most outputs that are left. It is kept, since asking `outputs` would walk all the levels below.
    most: Option<usize>,
}

impl<'a> Iterator for Nested<'a> {
    type Item = ValX<'a, JqValue>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.most == Some(0) {
            return None;
        }
        self.most = self.most.map(|most| most - 1);
        meter::nested(self.levels, || self.outputs.next()).unwrap_or_else(|stopped| {
            self.most = Some(0);
            Some(Err(halt(stopped)))
        })
    }

    /// jaq is much faster for a filter that has one output.
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.most)
    }
}

/// Runs a filter off the path, and checks each output against it.
fn computed((mut arguments, input): Call<'_>) -> Outputs<'_> {
    let (filter, context) = arguments.pop_fun();
    let outputs = filter.run((context, input.value.clone().into()));
    if input.is_traced() { Box::new(outputs.map(move |output| Ok(input.computed(output?.value)))) } else { outputs }
}

fn path((mut arguments, input): Call<'_>) -> Outputs<'_> {
    let (filter, context) = arguments.pop_fun();
    let outputs = filter.run((context, JqValue::root(input.value.clone())));
    Box::new(outputs.map(move |output| {
        let keys = output?.path().and_then(|keys| Ok(meter::admit(keys.into())?));
        Ok(input.computed(keys.map_err(jaq_core::Error::from)?))
    }))
}

fn get_path(input: JqValue, path: &Value) -> Result<JqValue> {
    let keys = path.as_list().ok_or_else(|| Error::unexpected("a path must be a list", path))?;
    keys.iter().try_fold(input, |reached, key| match reached.value {
        Value::String(_) => Err(Error::unexpected("a path must go into a list or a map", &reached.value)),
        _ => reached.lookup(key),
    })
}

fn range((mut arguments, input): Call<'_>) -> Outputs<'_> {
    let step = arguments.pop_var().value;
    let end = arguments.pop_var().value;
    let start = arguments.pop_var().value;
    let (Some(start), Some(end), Some(step)) = (start.as_f64(), end.as_f64(), step.as_f64()) else {
        return bome(Err(jaq_core::Error::str("`range` needs numbers")));
    };
    let numbers = std::iter::successors(Some(start), move |number| Some(number + step));
    let numbers = numbers.take_while(move |number| (end - number) * step > 0.0 && meter::charge(1).is_ok());
    Box::new(numbers.map(move |number| Ok(input.computed(Value::number(number)))))
}

/// Cuts the outputs of a filter at a count. The filter is not started until an output is asked for.
fn counted<'a>((mut arguments, input): Call<'a>, cut: fn(Outputs<'a>, usize) -> Outputs<'a>) -> Outputs<'a> {
    let (filter, context) = arguments.pop_fun();
    let count = arguments.pop_var().value;
    let Some(count) = count.as_f64().filter(|count| *count >= 0.0) else {
        return one(Err(Error::unexpected("a count must be zero or more", &count)));
    };
    let outputs = std::iter::once_with(move || filter.run((context, input))).flatten();
    cut(Box::new(outputs), count.ceil() as usize)
}

/// An error is never skipped.
fn skip(outputs: Outputs<'_>, count: usize) -> Outputs<'_> {
    let kept = outputs.enumerate().filter(move |(at, output)| *at >= count || output.is_err());
    Box::new(kept.map(|(_, output)| output))
}
