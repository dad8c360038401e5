//! A CronJob's schedule.

use super::Context;
use crate::{
    duration,
    validation::{field::Field, refusal::Violation},
};

const DESCRIPTORS: [&str; 7] = ["@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"];

/// One of a schedule's five columns. Its names count up from `least`.
struct Column {
    least: usize,
    most: usize,
    names: &'static str,
}

const COLUMNS: [Column; 5] = [
    Column { least: 0, most: 59, names: "" },
    Column { least: 0, most: 23, names: "" },
    Column { least: 1, most: 31, names: "" },
    Column { least: 1, most: 12, names: "jan feb mar apr may jun jul aug sep oct nov dec" },
    Column { least: 0, most: 6, names: "sun mon tue wed thu fri sat" },
];

#[derive(Debug, thiserror::Error)]
enum Mistake {
    #[error("expected exactly 5 fields, found {}: [{}]", .0.len(), .0.join(" "))]
    Columns(Vec<String>),
    #[error("unrecognized descriptor: {0}")]
    Descriptor(String),
    #[error("failed to parse duration {0}: …")]
    Interval(String),
    #[error("failed to parse int from {0}: strconv.Atoi: parsing {0:?}: invalid syntax")]
    NoNumber(String),
    #[error("beginning of range ({0}) below minimum ({1}): {2}")]
    TooLow(usize, usize, String),
    #[error("end of range ({0}) above maximum ({1}): {2}")]
    TooHigh(usize, usize, String),
    #[error("beginning of range ({0}) beyond end of range ({1}): {2}")]
    Backwards(usize, usize, String),
    #[error("step of range should be a positive number: {0}")]
    NoStep(String),
    #[error("cannot use TZ or CRON_TZ in schedule, use timeZone field instead")]
    TimeZone,
}

pub(super) fn check(schedule: &Field<'_>, context: &mut Context<'_>) -> Vec<Violation> {
    let text = schedule.text();
    // A CronJob from before that was forbidden may keep a zone in its schedule.
    let had_zone = context.update.live["spec"]["schedule"].text().contains("TZ");
    if text.is_empty() || (had_zone && text.contains("TZ")) {
        return Vec::new();
    }
    Vec::from_iter(read(text).err().map(|mistake| schedule.invalid(mistake.to_string())))
}

fn read(text: &str) -> Result<(), Mistake> {
    if text.contains("TZ") {
        return Err(Mistake::TimeZone);
    }
    if let Some(interval) = text.strip_prefix("@every ") {
        return duration::parse(interval).map(drop).ok_or_else(|| Mistake::Interval(text.into()));
    }
    if text.starts_with('@') {
        return if DESCRIPTORS.contains(&text) { Ok(()) } else { Err(Mistake::Descriptor(text.into())) };
    }
    let words: Vec<_> = text.split_whitespace().map(str::to_owned).collect();
    if words.len() != COLUMNS.len() {
        return Err(Mistake::Columns(words));
    }
    for (word, column) in words.iter().zip(&COLUMNS) {
        word.split(',').filter(|part| !part.is_empty()).try_for_each(|part| column.read(part))?;
    }
    Ok(())
}

impl Column {
    /// `*`, `N` or `N-M`, with or without `/STEP`.
    fn read(&self, part: &str) -> Result<(), Mistake> {
        let (range, step) = part.split_once('/').unwrap_or((part, "1"));
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let (first, last) = if matches!(first, "*" | "?") {
            (self.least, self.most)
        } else {
            (self.number(first)?, self.number(last)?)
        };
        let step: usize = step.parse().map_err(|_| Mistake::NoNumber(step.into()))?;
        if first < self.least {
            Err(Mistake::TooLow(first, self.least, part.into()))
        } else if last > self.most {
            Err(Mistake::TooHigh(last, self.most, part.into()))
        } else if first > last {
            Err(Mistake::Backwards(first, last, part.into()))
        } else if step == 0 {
            Err(Mistake::NoStep(part.into()))
        } else {
            Ok(())
        }
    }

    fn number(&self, word: &str) -> Result<usize, Mistake> {
        let by_name = self.names.split_whitespace().position(|name| name.eq_ignore_ascii_case(word));
        by_name
            .map(|position| self.least + position)
            .or(word.parse().ok())
            .ok_or_else(|| Mistake::NoNumber(word.into()))
    }
}
