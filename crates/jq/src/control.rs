//! Native filters that steer a run: they take filters as arguments, or move a value on or off its path.

use driftlens_manifest::Value;
use jaq_core::{
    Bind, Cv, Error, Exn, Native, RunPtr, ValXs,
    box_iter::box_once,
    native::{Fun, bome},
};

use super::{Data, Failure, builtins, meter, value::JqValue};

type Outputs<'a> = ValXs<'a, JqValue>;

const FILTER: Bind = Bind::Fun(());
const VALUE: Bind = Bind::Var(());

/// Names that start with `!` cannot be written in an expression: only the rewrite calls them.
const NATIVES: [(&str, &[Bind], RunPtr<Data>); 13] = [
    ("!step", &[], |(_, input)| box_once(meter::enter().map(|()| input).map_err(|_| Exn::halt(0)))),
    ("!free", &[], |(_, input)| box_once(Ok(input.value.into()))),
    ("!computed", &[FILTER], computed),
    (
        "!untraced",
        &[],
        |(_, input)| if input.is_free() { box_once(Ok(input)) } else { unsupported("`foreach` as a path") },
    ),
    ("_unsupported", &[VALUE], |(mut context, _)| unsupported(context.pop_var().value.text())),
    ("empty", &[], |_| Box::new(std::iter::empty())),
    ("halt", &[], |_| box_once(Err(Exn::halt(0)))),
    ("error", &[], |(_, input)| bome(Err(Error::new(input.value.into())))),
    ("path", &[FILTER], path),
    ("getpath", &[VALUE], get_path),
    ("_range", &[VALUE, VALUE, VALUE], range),
    ("_take", &[VALUE, FILTER], |call| window(call, |outputs, count| Box::new(outputs.take(count)))),
    ("_skip", &[VALUE, FILTER], |call| {
        window(call, |outputs, count| {
            Box::new(
                outputs
                    .enumerate()
                    .filter(move |(at, output)| *at >= count || output.is_err())
                    .map(|(_, output)| output),
            )
        })
    }),
];

pub(super) fn natives() -> Vec<Fun<Data>> {
    NATIVES.into_iter().map(|(name, arguments, run)| (name, arguments.into(), Native::<Data>::new(run))).collect()
}

fn unsupported<'a>(what: &str) -> Outputs<'a> {
    meter::stop(Failure::Unsupported(format!("it uses {what}, which Driftlens does not run")));
    box_once(Err(Exn::halt(0)))
}

fn computed<'a>((mut context, input): Cv<'a, Data>) -> Outputs<'a> {
    let (filter, context) = context.pop_fun();
    let outputs = filter.run((context, input.value.clone().into()));
    if input.is_free() { outputs } else { Box::new(outputs.map(move |output| Ok(input.computed(output?.value)))) }
}

fn path<'a>((mut context, input): Cv<'a, Data>) -> Outputs<'a> {
    let (filter, context) = context.pop_fun();
    let outputs = filter.run((context, JqValue::root(input.value.clone())));
    Box::new(outputs.map(move |output| Ok(input.computed(output?.path().map_err(Error::str)?.into()))))
}

fn get_path<'a>((mut context, input): Cv<'a, Data>) -> Outputs<'a> {
    let path = context.pop_var().value;
    let keys = path.as_list().ok_or_else(|| format!("a path must be a list, not {}", builtins::preview(&path)));
    let reached = keys.and_then(|keys| {
        keys.iter().try_fold(input, |at, key| match at.value {
            Value::String(_) => Err(format!("a path cannot go into {}", builtins::preview(&at.value))),
            _ => at.lookup(key),
        })
    });
    bome(reached.map_err(Error::str))
}

fn range<'a>((mut context, input): Cv<'a, Data>) -> Outputs<'a> {
    let [Some(step), Some(end), Some(start)] = [(); 3].map(|()| context.pop_var().value.as_f64()) else {
        return bome(Err(Error::str("`range` needs numbers")));
    };
    let numbers = std::iter::successors(Some(start), move |number| Some(number + step));
    let numbers = numbers.take_while(move |number| (end - number) * step > 0.0 && meter::charge(1).is_ok());
    Box::new(numbers.map(move |number| Ok(input.computed(Value::number(number)))))
}

fn window<'a>((mut context, input): Cv<'a, Data>, cut: fn(Outputs<'a>, usize) -> Outputs<'a>) -> Outputs<'a> {
    let ((filter, inner), count) = (context.pop_fun(), context.pop_var().value);
    match count.as_f64().filter(|count| *count >= 0.0) {
        Some(count) => {
            cut(Box::new(std::iter::once_with(move || filter.run((inner, input))).flatten()), count.ceil() as usize)
        }
        None => bome(Err(Error::str(format!("{} is not a count", builtins::preview(&count))))),
    }
}
