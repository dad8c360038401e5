//! Durations as Go writes them, such as `1h30m`.

const UNITS: [(&str, f64); 8] =
    [("ns", 1.0), ("us", 1e3), ("µs", 1e3), ("μs", 1e3), ("ms", 1e6), ("s", 1e9), ("m", 6e10), ("h", 3.6e12)];

/// In nanoseconds.
pub fn parse(text: &str) -> Option<i64> {
    let mut rest = Some(text.strip_prefix(['+', '-']).unwrap_or(text)).filter(|rest| !rest.is_empty())?;
    if rest == "0" {
        return Some(0);
    }
    let (is_digit, mut total) = (|c: char| c.is_ascii_digit() || c == '.', 0.0);
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(|c| !is_digit(c))?);
        let (unit, after) = after.split_at(after.find(is_digit).unwrap_or(after.len()));
        total += number.parse::<f64>().ok()? * UNITS.iter().find(|(name, _)| *name == unit)?.1;
        rest = after;
    }
    (total < i64::MAX as f64).then(|| if text.starts_with('-') { -total } else { total }.round() as i64)
}

/// Nanoseconds as Go writes them: `1h0m0s`, `1.5s`, `500ms`.
pub fn format(nanos: i64) -> String {
    let (sign, size) = (if nanos < 0 { "-" } else { "" }, nanos.unsigned_abs());
    let (minutes, seconds) = (size / 60_000_000_000, (size % 60_000_000_000) as f64 / 1e9);
    match size {
        1..1_000 => format!("{sign}{size}ns"),
        1_000..1_000_000 => format!("{sign}{}µs", size as f64 / 1e3),
        1_000_000..1_000_000_000 => format!("{sign}{}ms", size as f64 / 1e6),
        _ if minutes == 0 => format!("{sign}{seconds}s"),
        _ if minutes < 60 => format!("{sign}{minutes}m{seconds}s"),
        _ => format!("{sign}{}h{}m{seconds}s", minutes / 60, minutes % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_read_and_write_as_in_go() {
        for (written, stored) in
            [("1h", "1h0m0s"), ("90s", "1m30s"), ("1.5h", "1h30m0s"), ("0.5s", "500ms"), ("0", "0s")]
        {
            assert_eq!(parse(written).map(format).as_deref(), Some(stored));
        }
        assert_eq!([parse("5"), parse("1d"), parse("")], [None; 3]);
    }
}
