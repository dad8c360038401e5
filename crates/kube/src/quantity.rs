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
        let (number, suffix) =
            unsigned.split_at(unsigned.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(unsigned.len()));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
        let position = |suffixes: &[&str]| suffixes.iter().position(|known| *known == suffix).map(|at| at as i32);
        let (notation, twos, tens) = match (position(&DECIMAL), position(&BINARY)) {
            (Some(at), _) => (Notation::Decimal, 0, 3 * at - 9),
            (_, Some(at)) => (Notation::Binary, 10 * at, 0),
            _ => (Notation::Exponent, 0, i32::from(suffix.strip_prefix(['e', 'E'])?.parse::<i16>().ok()?)),
        };
        let scale = tens - i32::try_from(fraction.len()).ok()?;
        let (size, shift) = (digits.checked_mul(1 << twos)?, scale + 9);
        let power = 10i128.checked_pow(shift.unsigned_abs())?;
        let nanos = if shift >= 0 { size.checked_mul(power)? } else { size / power + i128::from(size % power != 0) };
        let looks_canonical = match notation {
            Notation::Binary => fraction.is_empty() && digits % 8 != 0,
            _ => {
                scale % 3 == 0
                    && scale >= -9
                    && digits % 1000 != 0
                    && whole.parse::<i128>().is_ok_and(|whole| whole > 0)
            }
        };
        Some(Self { nanos: if text.starts_with('-') { -nanos } else { nanos }, notation, looks_canonical })
    }

    /// Whether two quantities are the same amount.
    pub fn is_same(self, other: Self) -> bool {
        self.nanos == other.nanos
    }

    fn spelling(self) -> String {
        let reduce = |mut amount: i128, base: i128, most: usize| {
            let mut steps = 0;
            while amount % base == 0 && steps < most {
                (amount, steps) = (amount / base, steps + 1);
            }
            (amount, steps)
        };
        if self.nanos == 0 {
            return "0".into();
        }
        if self.notation == Notation::Binary && self.nanos % NANO == 0 && self.nanos.abs() >= 1024 * NANO {
            let (amount, steps) = reduce(self.nanos / NANO, 1024, BINARY.len() - 1);
            return format!("{amount}{}", BINARY[steps]);
        }
        match reduce(self.nanos, 1000, DECIMAL.len() - 1) {
            (amount, steps) if self.notation == Notation::Exponent && steps != 3 => {
                format!("{amount}e{}", 3 * steps as i32 - 9)
            }
            (amount, steps) => format!("{amount}{}", DECIMAL[steps]),
        }
    }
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
        ] {
            assert_eq!(canonical(&written.into()), Some(stored.into()));
        }
        assert_eq!(canonical(&Value::Float(0.1)), Some("100m".into()));
        assert_eq!(canonical(&"1GB".into()), None);
    }
}
