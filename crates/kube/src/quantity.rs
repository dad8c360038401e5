//! Resource quantities, such as `250m` and `1Gi`.

use driftlens_manifest::Value;

const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/// Kubernetes rounds anything finer up to this many parts of a unit.
const NANO: i128 = 1_000_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Decimal,
    Binary,
    Exponent,
}

/// An amount, and the notation in which it was written.
#[derive(Clone, Copy)]
pub struct Quantity {
    nanos: i128,
    notation: Notation,
    /// Kubernetes keeps the spelling of a text that it takes for canonical at a glance, such as `1.500`.
    looks_canonical: bool,
}

impl Quantity {
    /// Reads a string or a number.
    pub fn read(value: &Value) -> Option<Self> {
        Self::parse(value.as_str().map_or_else(|| value.to_string(), str::to_owned).trim())
    }

    fn parse(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let suffix = unsigned.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let number = unsigned.strip_suffix(suffix)?;
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
        let Suffix { notation, power_of_two, power_of_ten } = Suffix::parse(suffix)?;

        let scale = power_of_ten - i32::try_from(fraction.len()).ok()?;
        let nanos = times_power_of_ten(digits.checked_mul(1 << power_of_two)?, scale + 9)?;
        let looks_canonical = if notation == Notation::Binary {
            fraction.is_empty() && digits % 8 != 0
        } else {
            let has_whole_part = whole.bytes().any(|digit| digit != b'0');
            has_whole_part && scale % 3 == 0 && scale >= -9 && digits % 1000 != 0
        };
        Some(Self { nanos: if text.starts_with('-') { -nanos } else { nanos }, notation, looks_canonical })
    }

    /// Whether two quantities are the same amount.
    pub fn is_same(self, other: Self) -> bool {
        self.nanos == other.nanos
    }

    /// The amount in billionths, by which quantities are ordered.
    pub fn nanos(self) -> i128 {
        self.nanos
    }

    fn spelling(self) -> String {
        if self.nanos == 0 {
            return "0".into();
        }
        if self.notation == Notation::Binary && self.nanos % NANO == 0 && self.nanos.abs() >= 1024 * NANO {
            let (amount, steps) = reduce(self.nanos / NANO, 1024, BINARY.len() - 1);
            return format!("{amount}{}", BINARY[steps]);
        }
        let (amount, steps) = reduce(self.nanos, 1000, DECIMAL.len() - 1);
        let exponent = decimal_exponent(steps);
        if self.notation == Notation::Exponent && exponent != 0 {
            format!("{amount}e{exponent}")
        } else {
            format!("{amount}{}", DECIMAL[steps])
        }
    }
}

/// What follows a quantity's number, such as `m`, `Gi` or `e3`.
struct Suffix {
    notation: Notation,
    power_of_two: usize,
    power_of_ten: i32,
}

impl Suffix {
    fn parse(text: &str) -> Option<Self> {
        if let Some(position) = DECIMAL.iter().position(|known| *known == text) {
            return Some(Self {
                notation: Notation::Decimal,
                power_of_two: 0,
                power_of_ten: decimal_exponent(position),
            });
        }
        if let Some(position) = BINARY.iter().position(|known| *known == text) {
            return Some(Self { notation: Notation::Binary, power_of_two: 10 * position, power_of_ten: 0 });
        }
        let exponent: i16 = text.strip_prefix(['e', 'E'])?.parse().ok()?;
        Some(Self { notation: Notation::Exponent, power_of_two: 0, power_of_ten: exponent.into() })
    }
}

/// The power of ten of the suffix at a position of [`DECIMAL`].
fn decimal_exponent(position: usize) -> i32 {
    3 * position as i32 - 9
}

/// Rounds up. The amount is not negative.
fn times_power_of_ten(amount: i128, exponent: i32) -> Option<i128> {
    let power = 10_i128.checked_pow(exponent.unsigned_abs());
    if exponent >= 0 {
        return amount.checked_mul(power?);
    }
    let divisor = power.unwrap_or(i128::MAX);
    Some(amount / divisor + i128::from(amount % divisor != 0))
}

/// Divides by `base` while that leaves no rest, at most so many times. Gives the result and how often it did.
fn reduce(mut amount: i128, base: i128, most: usize) -> (i128, usize) {
    let mut steps = 0;
    while amount % base == 0 && steps < most {
        amount /= base;
        steps += 1;
    }
    (amount, steps)
}

/// An amount of a resource, which the API server rounds up to a whole thousandth.
pub(crate) fn in_thousandths(value: &Value) -> Value {
    const MILLI: i128 = NANO / 1_000;
    let too_fine = Quantity::read(value).filter(|amount| amount.nanos > 0 && amount.nanos % MILLI != 0);
    let rounded = too_fine.and_then(|amount| canonical(&format!("{}m", amount.nanos / MILLI + 1).into()));
    rounded.unwrap_or_else(|| value.clone())
}

/// A quantity as the API server writes it, unless the value is not one.
pub fn canonical(value: &Value) -> Option<Value> {
    let quantity = Quantity::read(value)?;
    Some(if quantity.looks_canonical && value.as_str().is_some() { value.clone() } else { quantity.spelling().into() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_are_those_of_the_api_server() {
        for (written, stored) in [
            ("0.25", "250m"),
            ("2000m", "2"),
            ("1000", "1k"),
            ("1024Mi", "1Gi"),
            ("0.5Gi", "512Mi"),
            ("1.5Gi", "1536Mi"),
            ("0.1Gi", "107374182400m"),
            ("1073741824", "1073741824"),
            ("1e4", "10e3"),
            ("1.500", "1.500"),
            ("0m", "0"),
            ("1e-100", "1e-9"),
        ] {
            assert_eq!(canonical(&written.into()), Some(stored.into()));
        }
        assert_eq!(canonical(&Value::Float(0.1)), Some("100m".into()));
        assert_eq!(canonical(&"1GB".into()), None);
    }
}
