//! Durations and times. Each is a number of nanoseconds, a time since 1970, so they compare and add as numbers do.

use cel::{Context, DeclarationError, ResolveResult, Value, extractors::This};

use super::functions::{unfit, unsupported};
use crate::duration;

const SECOND: i64 = 1_000_000_000;
const DAY: i64 = 86_400 * SECOND;

/// A larger number is probably a time, whose `getHours` and the like mean something else.
const LONGEST_DURATION: i64 = 3_650 * DAY;

pub(super) fn add_to(context: &mut Context<'_, '_>) -> Result<(), DeclarationError> {
    context.add_function("duration", to_duration)?;
    context.add_function("timestamp", |value: Value| convert(value, parse_time))?;
    for (name, unit) in [("getHours", 3_600 * SECOND), ("getMinutes", 60 * SECOND), ("getSeconds", SECOND)] {
        context.add_function(name, move |This(nanos): This<i64>| in_units(nanos, unit))?;
    }
    Ok(())
}

fn to_duration(value: Value) -> ResolveResult {
    if matches!(&value, Value::String(text) if duration::parse(text).is_none()) {
        return Err(unfit("type conversion error from 'string' to 'google.protobuf.Duration'"));
    }
    convert(value, duration::parse)
}

fn convert(value: Value, parse: fn(&str) -> Option<i64>) -> ResolveResult {
    match value {
        Value::String(text) => parse(&text).map(Value::Int).ok_or_else(unsupported),
        Value::Int(_) => Ok(value),
        _ => Err(unsupported()),
    }
}

fn in_units(nanos: i64, unit: i64) -> ResolveResult {
    if nanos.saturating_abs() > LONGEST_DURATION { Err(unsupported()) } else { Ok(Value::Int(nanos / unit)) }
}

fn three_numbers(text: &str, separator: char) -> Option<[i64; 3]> {
    let numbers: Option<Vec<_>> = text.split(separator).map(|part| part.parse::<u16>().ok().map(i64::from)).collect();
    numbers?.try_into().ok()
}

/// The start of a day such as `2026-01-31`, between the years 1678 and 2261.
pub(super) fn parse_date(text: &str) -> Option<i64> {
    let [year, month, day] = three_numbers(text, '-')?;
    // In a year that starts with March, the leap day comes last.
    let year = if month <= 2 { year - 1 } else { year };
    let day_of_year = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
    let days_since_year_zero = year * 365 + year / 4 - year / 100 + year / 400 + day_of_year;
    (days_since_year_zero - 719_468).checked_mul(DAY)
}

/// A time as RFC 3339 writes it.
pub(super) fn parse_time(text: &str) -> Option<i64> {
    let (date, rest) = text.split_once('T')?;
    let (clock, zone) = rest.split_at(rest.find(['Z', '+', '-'])?);
    let (hours, rest) = clock.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':')?;
    let offset = if zone == "Z" { 0 } else { duration::parse(&format!("{}m", zone.replacen(':', "h", 1)))? };
    parse_date(date)?.checked_add(duration::parse(&format!("{hours}h{minutes}m{seconds}s"))?)?.checked_sub(offset)
}
