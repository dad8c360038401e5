//! What a team accepts: by `driftlens.toml`, by a comment, or because it was there before.

mod baseline;
mod comments;
mod configuration;
mod since;

use std::{cell::RefCell, collections::BTreeMap};

use driftlens_model::{
    FindingCode,
    audit::{Accepted, AuditPlace, Level, Verdict},
};

use self::comments::Comments;
pub use self::{
    baseline::{Baseline, BaselineError},
    configuration::{CONFIGURATION_FILE, Configuration, ConfigurationError},
    since::compare_with_earlier,
};
use crate::{Checkout, File, checkout::Location};

/// The audit's own codes.
pub(crate) const ALLOW_COMMENT: &str = "allow-comment";
pub(crate) const RENDER_FAILED: &str = "render-failed";
pub(crate) const UNCHECKED_RULES: &str = "unchecked-rules";

fn is_code(word: &str) -> bool {
    [ALLOW_COMMENT, RENDER_FAILED, UNCHECKED_RULES].contains(&word)
        || word.parse::<Verdict>().is_ok()
        || word.parse::<FindingCode>().is_ok()
}

/// Says how something counts at its place.
pub(crate) struct Policy<'a> {
    checkout: &'a Checkout,
    configuration: &'a Configuration,
    /// By file, from when they are first needed.
    comments: RefCell<BTreeMap<String, Comments<'a>>>,
}

impl<'a> Policy<'a> {
    pub(crate) fn new(checkout: &'a Checkout, configuration: &'a Configuration) -> Self {
        Self { checkout, configuration, comments: RefCell::default() }
    }

    fn with_comments<T>(&self, file: &str, look: impl FnOnce(&Comments<'a>) -> T) -> T {
        let read = || Comments::read(self.checkout.file(file).and_then(File::text).unwrap_or_default());
        look(self.comments.borrow_mut().entry(file.into()).or_insert_with(read))
    }

    /// `codes` are the names that it goes by, the most specific last.
    pub(crate) fn place(&self, location: Location<'_>, codes: &[&str], default: Level) -> AuditPlace {
        let Location { file, line, column } = location;
        let mut place = AuditPlace { file: file.into(), line, column, level: default, accepted: None };
        place.level = self.configuration.level(file, codes).unwrap_or(default);
        if place.level == Level::Allow {
            place.accepted = (default != Level::Allow).then_some(Accepted::Configuration);
        } else if let Some(reason) = self.with_comments(file, |comments| comments.reason(line, codes)) {
            place.level = Level::Allow;
            place.accepted = Some(Accepted::Comment { reason: reason.into() });
        }
        place
    }

    /// Whether a comment in a text allows one of these codes on a line.
    pub(crate) fn is_allowed_in(text: &str, line: u32, codes: &[&str]) -> bool {
        Comments::read(text).reason(line, codes).is_some()
    }

    /// The comments of a file that allow nothing, each with why. `may_be_at` says whether a line may have a code.
    pub(crate) fn faulty_comments<'f>(
        &self,
        file: &'f str,
        may_be_at: impl Fn(u32, &str) -> bool,
    ) -> Vec<(Location<'f>, String)> {
        self.with_comments(file, |comments| {
            let mut faults = comments.faults.clone();
            for (line, allowances) in &comments.allowed {
                for idle in allowances.iter().filter(|allowance| !may_be_at(*line, allowance.code)) {
                    let advice = "Put it on the line that the audit names or right above that, or remove it.";
                    faults.push((
                        idle.line,
                        format!("This comment allows nothing: no `{}` is there. {advice}", idle.code),
                    ));
                }
            }
            faults.into_iter().map(|(line, message)| (Location { file, line, column: 1 }, message)).collect()
        })
    }
}
