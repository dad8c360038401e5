//! Regular expressions.

use driftlens_goregex::{self as goregex, Matches};

use super::call::{Builtin, Call, CallError, Environment, Outcome, check_length};
use crate::ErrorKind;

pub(super) const FUNCTIONS: &[Builtin] = &[
    ("regexMatch mustRegexMatch", is_match),
    ("regexFind", first_match),
    ("regexReplaceAll mustRegexReplaceAll regexReplaceAllLiteral", replace_all),
];

fn is_match(call: &mut Call) -> Outcome {
    let [pattern, text] = call.strings()?;
    let Environment { searcher, budget, .. } = call.environment;
    match searcher.is_match(pattern, text, &mut |steps| budget.pay(steps).is_ok()) {
        Ok(is_match) => Ok(is_match.into()),
        // sprig drops the error here, and nowhere else.
        Err(goregex::Error::Invalid) if call.name == "regexMatch" => Ok(false.into()),
        Err(error) => Err(failure(call.name, error)),
    }
}

fn first_match(call: &mut Call) -> Outcome {
    let [pattern, text] = call.strings()?;
    let matches = find(call, pattern, text, 1)?;
    Ok(matches.found.first().map_or("", |found| &text[found.whole.clone()]).into())
}

fn replace_all(call: &mut Call) -> Outcome {
    let [pattern, text, replacement] = call.strings()?;
    let matches = find(call, pattern, text, usize::MAX)?;
    let is_literal = call.name == "regexReplaceAllLiteral";
    // Each `$name` is looked for among the groups.
    let references = if is_literal { 0 } else { replacement.matches('$').count() };
    let steps_per_match = references.saturating_mul(1 + matches.group_names.len() / 16) + 1 + replacement.len() / 16;
    call.pay(steps_per_match.saturating_mul(matches.found.len()))?;
    let mut output = String::new();
    let mut copied = 0;
    for found in &matches.found {
        output += &text[copied..found.whole.start];
        copied = found.whole.end;
        let pieces = if is_literal { vec![replacement] } else { matches.expand(found, text, replacement) };
        for piece in pieces {
            check_length(output.len(), 1, piece.len())?;
            output += piece;
        }
    }
    Ok((output + &text[copied..]).into())
}

fn find(call: &mut Call, pattern: &str, text: &str, most: usize) -> Result<Matches, CallError> {
    let Environment { searcher, budget, .. } = call.environment;
    let matches = searcher.find(pattern, text, most, &mut |steps| budget.pay(steps).is_ok());
    matches.map_err(|error| failure(call.name, error))
}

fn failure(function: &str, error: goregex::Error) -> CallError {
    match error {
        goregex::Error::Invalid => {
            ErrorKind::Refused(format!("the pattern given to `{function}` is not a regular expression that Go accepts"))
                .into()
        }
        goregex::Error::Unsupported => CallError::Unsupported,
        goregex::Error::OutOfSteps => ErrorKind::OutOfSteps.into(),
    }
}
