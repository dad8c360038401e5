//! The retries of a failed sync, along a line of time.

use driftlens_model::{Plan, Report};

/// The most retries that get a row.
const MOST_ROWS: usize = 12;

/// One retry.
#[derive(Clone, Debug, PartialEq)]
pub struct Retry {
    /// The wait before it.
    pub wait: String,
    /// That wait as Argo CD's documentation has it.
    pub documented: String,
    /// The time since the first failure.
    pub after: String,
    /// Where its wait starts and ends, in thousandths of the rows' whole time.
    pub span: (u32, u32),
}

/// What happens after a sync fails.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timeline {
    /// How often and for how long, in a few words.
    pub gist: String,
    /// Where the policy comes from.
    pub because: String,
    /// The first retries.
    pub retries: Vec<Retry>,
    /// A sentence about those that follow.
    pub rest: Option<String>,
}

impl Timeline {
    /// The timeline of a plan.
    pub fn new(plan: &Plan) -> Self {
        let listed = &plan.retry_waits[..plan.retry_waits.len().min(MOST_ROWS)];
        let whole: f64 = listed.iter().sum();
        let mut elapsed = 0.0;
        let share = |seconds: f64| (seconds / whole * 1000.0) as u32;
        let retry = |(wait, documented): (&f64, &f64)| {
            let start = elapsed;
            elapsed += wait;
            let span = (share(start), share(elapsed));
            Retry { wait: duration(*wait), documented: duration(*documented), after: duration(elapsed), span }
        };
        let retries = listed.iter().zip(&plan.documented_waits).map(retry).collect();
        Self { gist: gist(plan), because: plan.retry_because.clone(), retries, rest: rest(plan, listed.len()) }
    }
}

/// Whether a finding is about the retries.
pub fn matter(report: &Report) -> bool {
    report.findings.iter().any(|finding| matches!(finding.code.as_str(), "retried-until-defined" | "retry-policy"))
}

fn gist(plan: &Plan) -> String {
    if plan.retry_forever {
        return "For ever".into();
    }
    match plan.retry_limit {
        0 => "None".into(),
        1 => format!("1 retry over {}", duration(plan.retry_total)),
        limit => format!("{limit} retries over {}", duration(plan.retry_total)),
    }
}

fn rest(plan: &Plan, listed: usize) -> Option<String> {
    let last = duration(plan.retry_waits.last().copied().unwrap_or_default());
    if plan.retry_forever {
        return Some(format!("And so on for ever, in the end every {last}."));
    }
    let left = plan.retry_limit.saturating_sub(listed as u64);
    (left != 0).then(|| format!("And {left} more, the last after a wait of {last}."))
}

/// "1h 5m 10s".
fn duration(seconds: f64) -> String {
    const UNITS: [(u64, &str); 5] = [(86_400_000, "d"), (3_600_000, "h"), (60_000, "m"), (1000, "s"), (1, "ms")];
    let mut left = (seconds * 1000.0).round() as u64;
    let mut parts = Vec::new();
    for (size, unit) in UNITS {
        if left >= size {
            parts.push(format!("{}{unit}", left / size));
        }
        left %= size;
    }
    if parts.is_empty() { "0s".into() } else { parts.join(" ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(retry_limit: u64, waits: &[f64]) -> Plan {
        let retry_waits = waits.to_vec();
        let documented_waits = waits.iter().map(|wait| wait / 2.0).collect();
        Plan { retry_limit, retry_total: waits.iter().sum(), retry_waits, documented_waits, ..Plan::default() }
    }

    #[test]
    fn waits_add_up_along_the_line() {
        let timeline = Timeline::new(&plan(2, &[30.0, 90.0]));
        assert_eq!((timeline.gist.as_str(), timeline.rest), ("2 retries over 2m", None));
        let second = Retry { wait: "1m 30s".into(), documented: "45s".into(), after: "2m".into(), span: (250, 1000) };
        assert_eq!(timeline.retries[1], second);
    }

    #[test]
    fn retries_without_a_row_are_named() {
        let many = plan(20, &[60.0; 20]);
        assert_eq!(Timeline::new(&many).rest.as_deref(), Some("And 8 more, the last after a wait of 1m."));
        assert_eq!(Timeline::new(&Plan { retry_forever: true, ..many }).gist, "For ever");
        assert_eq!(Timeline::new(&plan(0, &[])).gist, "None");
    }

    #[test]
    fn durations_leave_out_empty_units() {
        assert_eq!([0.0, 0.5, 3610.0].map(duration), ["0s", "500ms", "1h 10s"]);
    }
}
