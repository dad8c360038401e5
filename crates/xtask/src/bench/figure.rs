//! Measured figures beside their targets, as a Markdown table.

/// One row.
pub struct Figure {
    what: String,
    value: f64,
    unit: String,
    target: Target,
}

/// What a figure should be.
#[derive(Clone, Copy)]
pub enum Target {
    /// It is there for information.
    None,
    Under(f64),
    AtLeast(f64),
}

impl Figure {
    pub fn new(what: impl Into<String>, value: f64, unit: &str, target: Target) -> Self {
        Self { what: what.into(), value, unit: unit.into(), target }
    }

    fn is_missed(&self) -> bool {
        match self.target {
            Target::None => false,
            Target::Under(limit) => self.value >= limit,
            Target::AtLeast(limit) => self.value < limit,
        }
    }
}

/// The table, with a line below it that counts the missed targets.
pub fn table(figures: &[Figure]) -> String {
    let row = |figure: &Figure| {
        let Figure { what, value, unit, target } = figure;
        let target = match target {
            Target::None => String::new(),
            Target::Under(limit) => format!("under {limit} {unit}"),
            Target::AtLeast(limit) => format!("at least {limit} {unit}"),
        };
        let decimals = if *value < 100.0 && !unit.is_empty() { 1 } else { 0 };
        let remark = if figure.is_missed() { ": **missed**" } else { "" };
        format!("| {what} | {value:.decimals$} {unit} | {target}{remark} |\n")
    };
    let missed = figures.iter().filter(|figure| figure.is_missed()).count();
    let rows: String = figures.iter().map(row).collect();
    format!("| What | Measured | Target |\n|---|--:|---|\n{rows}\nTargets missed: {missed}.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missed_target_is_marked_and_counted() {
        let table = table(&[
            Figure::new("Keystroke", 16.04, "ms", Target::Under(16.0)),
            Figure::new("Faster", 130.4, "×", Target::AtLeast(30.0)),
        ]);
        assert!(
            table.contains("| Keystroke | 16.0 ms | under 16 ms: **missed** |\n| Faster | 130 × | at least 30 × |")
        );
        assert!(table.ends_with("Targets missed: 1."));
    }
}
