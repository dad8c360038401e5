//! What a function is given, and what it can give back.

use driftlens_goregex::Searcher;
use driftlens_manifest::Value;

use crate::{ErrorKind, MAX_OUTPUT_BYTES, StringMaps, budget::Budget};

/// Why a function gives no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CallError {
    /// Go refuses the number or the types of the arguments.
    #[error("it cannot take these arguments")]
    Arguments,
    /// The function takes the arguments, and fails.
    #[error(transparent)]
    Failed(#[from] ErrorKind),
    /// What Go gives for these arguments is not worked out here.
    #[error("it is not run with these arguments")]
    Unsupported,
}

pub(super) type Outcome = Result<Value, CallError>;

/// A function of Go's or sprig's, under each of the names that stand before it with spaces between.
pub(super) type Builtin = (&'static str, fn(&mut Call<'_, '_>) -> Outcome);

/// What the calls of all templates of a renderer share.
pub(crate) struct Environment<'a> {
    pub(crate) string_maps: &'a StringMaps,
    pub(crate) budget: &'a mut Budget,
    pub(crate) searcher: &'a mut Searcher,
}

pub(super) struct Call<'a, 'e> {
    pub(super) name: &'a str,
    pub(super) arguments: &'a [Value],
    pub(super) environment: &'a mut Environment<'e>,
}

impl<'a> Call<'a, '_> {
    /// The arguments of a function that takes so many.
    pub(super) fn values<const COUNT: usize>(&self) -> Result<&'a [Value; COUNT], CallError> {
        self.arguments.try_into().map_err(|_| CallError::Arguments)
    }

    /// The arguments of a function that takes so many strings.
    pub(super) fn strings<const COUNT: usize>(&self) -> Result<[&'a str; COUNT], CallError> {
        let values = self.values::<COUNT>()?;
        if values.iter().any(|value| value.as_str().is_none()) {
            return Err(CallError::Arguments);
        }
        Ok(values.each_ref().map(Value::text))
    }

    /// The argument of a function that takes one of any type.
    pub(super) fn value(&self) -> Result<&'a Value, CallError> {
        self.values().map(|[value]| value)
    }

    /// The argument of a function that takes one string.
    pub(super) fn string(&self) -> Result<&'a str, CallError> {
        self.strings().map(|[text]| text)
    }

    /// Pays for work beyond one walk over the arguments, which is paid before the call.
    pub(super) fn pay(&mut self, steps: usize) -> Result<(), CallError> {
        Ok(self.environment.budget.pay(steps)?)
    }

    /// Pays for so many more walks over an argument.
    pub(super) fn pay_walks(&mut self, value: &Value, times: usize) -> Result<(), CallError> {
        Ok(self.environment.budget.pay_walks(value, times)?)
    }
}

/// Refuses a result before it is built, if it would have `bytes` and `count` times `each` more, and that is too many.
pub(super) fn check_length(bytes: usize, count: usize, each: usize) -> Result<(), CallError> {
    if bytes.saturating_add(count.saturating_mul(each)) > MAX_OUTPUT_BYTES {
        Err(ErrorKind::too_large().into())
    } else {
        Ok(())
    }
}
