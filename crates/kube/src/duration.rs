//! Durations as Go reads and writes them, such as `1h30m`. They count nanoseconds in an `i64`, about 292 years.

const MICROSECOND: u64 = 1_000;
const MILLISECOND: u64 = 1_000 * MICROSECOND;
const SECOND: u64 = 1_000 * MILLISECOND;
const MINUTE: u64 = 60 * SECOND;
const HOUR: u64 = 60 * MINUTE;

/// Go takes both the micro sign and the Greek letter.
const UNITS: [(&str, u64); 8] = [
    ("ns", 1),
    ("us", MICROSECOND),
    ("\u{b5}s", MICROSECOND),
    ("\u{3bc}s", MICROSECOND),
    ("ms", MILLISECOND),
    ("s", SECOND),
    ("m", MINUTE),
    ("h", HOUR),
];

/// In nanoseconds. Like Go, it refuses a duration that is too long to count.
pub fn parse(text: &str) -> Option<i64> {
    let is_numeric = |character: char| character.is_ascii_digit() || character == '.';
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    match rest {
        "" => return None,
        "0" => return Some(0),
        _ => {}
    }
    let mut total = 0_i128;
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(|character| !is_numeric(character))?);
        let (name, after) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        let (_, unit) = UNITS.iter().find(|(known, _)| *known == name)?;
        total += i128::from(times_unit(number, *unit)?);
        rest = after;
    }
    i64::try_from(if text.starts_with('-') { -total } else { total }).ok()
}

/// A decimal number of some unit, cut off after whole nanoseconds.
fn times_unit(number: &str, unit: u64) -> Option<u64> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if (whole.is_empty() && fraction.is_empty()) || fraction.contains('.') {
        return None;
    }
    let whole: u64 = if whole.is_empty() { 0 } else { whole.parse().ok()? };
    let fraction = fraction.bytes().rfold(0, |finer, digit| (u64::from(digit - b'0') * unit + finer) / 10);
    whole.checked_mul(unit)?.checked_add(fraction)
}

/// Nanoseconds as Go writes them: `1h0m0s`, `1.5s`, `500ms`.
pub fn format(nanos: i64) -> String {
    let sign = if nanos < 0 { "-" } else { "" };
    let size = nanos.unsigned_abs();
    let seconds = in_unit(size % MINUTE, SECOND);
    match size {
        0 => "0s".to_owned(),
        1..MICROSECOND => format!("{sign}{size}ns"),
        MICROSECOND..MILLISECOND => format!("{sign}{}µs", in_unit(size, MICROSECOND)),
        MILLISECOND..SECOND => format!("{sign}{}ms", in_unit(size, MILLISECOND)),
        SECOND..MINUTE => format!("{sign}{seconds}s"),
        MINUTE..HOUR => format!("{sign}{}m{seconds}s", size / MINUTE),
        HOUR.. => format!("{sign}{}h{}m{seconds}s", size / HOUR, size % HOUR / MINUTE),
    }
}

/// Less than a minute has few enough digits to be exact.
fn in_unit(nanos: u64, unit: u64) -> f64 {
    nanos as f64 / unit as f64
}

/// The wait after so many steps of an exponential back-off. All in nanoseconds; a cap of zero or less is none.
///
/// Go works this out in floating point and turns it into a duration, so it is always a number. Where that is not
/// defined, the wait is the longest duration for an overflow, and none for zero times infinity.
pub fn backoff(initial: i64, factor: f64, steps: i64, cap: i64) -> i64 {
    let wait = (initial as f64 * factor.powf(steps as f64)) as i64;
    wait.clamp(0, if cap > 0 { cap } else { i64::MAX })
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn durations_read_and_write_as_in_go() {
        for (written, stored) in [
            ("1h", "1h0m0s"),
            ("90s", "1m30s"),
            ("1.5h", "1h30m0s"),
            (".5s", "500ms"),
            ("1.9ns", "1ns"),
            ("0", "0s"),
            ("9223372036854775807ns", "2562047h47m16.854775807s"),
        ] {
            assert_eq!(parse(written).map(format).as_deref(), Some(stored));
        }
        assert_eq!(["5", "1d", "", ".s", "1.2.3s", "2562048h", "99999999999999999999s"].map(parse), [None; 7]);
    }

    #[test]
    fn an_extreme_back_off_is_still_a_duration() {
        assert_eq!(backoff(5, 2.0, 3, 0), 40);
        assert_eq!(backoff(5, 1e18, 100, 180), 180);
        assert_eq!(backoff(5, 1e18, 100, 0), i64::MAX);
        assert_eq!(backoff(0, 1e18, 100, 0), 0);
        assert_eq!(backoff(5, -1e18, 99, 180), 0);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn what_is_written_reads_back(nanos: i64, shift in 0..64) {
            prop_assert_eq!(parse(&format(nanos >> shift)), Some(nanos >> shift));
        }
    }
}
