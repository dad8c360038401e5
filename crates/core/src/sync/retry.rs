//! When a failed sync is tried again.

use driftlens_kube::duration;
use driftlens_manifest::{Node, Value};
use driftlens_model::Plan;

use crate::read::settings::Application;

const LISTED_WAITS: usize = 100;

/// Automated sync's limit when the Application has no `retry`.
const IMPLICIT_LIMIT: i64 = 5;

/// An Application's `syncPolicy.retry`, with Argo CD's defaults. Times are in seconds.
pub(crate) struct RetryPolicy {
    /// Negative for no end.
    pub(crate) limit: i64,
    duration: f64,
    factor: f64,
    /// Zero for none. It caps one wait, not the total.
    cap: f64,
    because: &'static str,
}

/// A number by itself is seconds.
pub(crate) fn seconds(value: &Value) -> Option<f64> {
    let text = value.as_str()?;
    text.parse::<i64>()
        .map(|seconds| seconds as f64)
        .ok()
        .or_else(|| duration::parse(text).map(|nanos| nanos as f64 / 1e9))
}

/// The fields of `backoff` that are no duration.
pub(crate) fn unreadable(application: &Application) -> Vec<Node> {
    let field = |name| application.spec.as_ref()?.find(&["syncPolicy", "retry", "backoff", name]);
    ["duration", "maxDuration"]
        .into_iter()
        .filter_map(field)
        .filter(|node| seconds(node.value()).is_none() && node.value().as_str() != Some(""))
        .collect()
}

/// Whether the API server takes a `retry` for the types of its fields.
fn has_right_types(retry: &Value) -> bool {
    let backoff = &retry["backoff"];
    let is_map = |value: &Value| value.is_null() || value.as_map().is_some();
    let is_whole = |value: &Value| value.is_null() || value.as_f64().is_some_and(|number| number.fract() == 0.0);
    is_map(retry) && is_map(backoff) && is_whole(&retry["limit"]) && is_whole(&backoff["factor"])
}

/// How many retries there are, and why.
fn limit(application: &Application) -> (i64, &'static str) {
    let retry = &application.spec()["syncPolicy"]["retry"];
    if !has_right_types(retry) {
        return (0, "A field of `retry` has the wrong type, so the API server refuses the Application.");
    }
    if !unreadable(application).is_empty() {
        return (0, "Argo CD cannot read the back-off, so a failed sync is not retried.");
    }
    match retry["limit"].as_f64().map(|limit| limit as i64) {
        Some(limit) if limit < 0 => {
            (limit, "The Application's `retry.limit` is negative, so a failed sync is retried for ever.")
        }
        Some(limit) => (limit, "The Application's `retry` sets the policy."),
        None if retry.as_map().is_some() => {
            (0, "The Application's `retry` has no `limit`, which means no retries, even for automated sync.")
        }
        None if application.automated().is_some() => (
            IMPLICIT_LIMIT,
            "The Application has no `retry`, so automated sync retries five times. A manual sync is not retried.",
        ),
        None => (0, "The Application has no `retry` and no automated sync, so a failed sync is not retried."),
    }
}

impl RetryPolicy {
    pub(crate) fn of(application: &Application) -> Self {
        let backoff = &application.spec()["syncPolicy"]["retry"]["backoff"];
        let (limit, because) = limit(application);
        let duration = seconds(&backoff["duration"]).unwrap_or(5.0);
        let cap = seconds(&backoff["maxDuration"]).unwrap_or(180.0);
        Self { limit, duration, factor: backoff["factor"].as_f64().unwrap_or(2.0), cap, because }
    }

    /// The controller counts a retry before it works out the wait, so the first wait is duration times factor.
    fn wait(&self, retries: i64) -> f64 {
        // The power can be infinite, and zero times that is no number.
        let wait = if self.duration == 0.0 { 0.0 } else { self.duration * self.factor.powf(retries as f64) };
        if self.cap > 0.0 { wait.min(self.cap) } else { wait }.clamp(0.0, i64::MAX as f64 / 1e9)
    }

    pub(crate) fn fill(&self, plan: &mut Plan) {
        let listed = if self.limit < 0 { LISTED_WAITS as i64 } else { self.limit.min(LISTED_WAITS as i64) };
        plan.retry_waits = (1..=listed).map(|retry| self.wait(retry)).collect();
        plan.documented_waits = (0..listed).map(|retry| self.wait(retry)).collect();
        plan.retry_forever = self.limit < 0;
        plan.retry_limit = self.limit.max(0).unsigned_abs();
        // By the hundredth retry every wait is the same.
        let rest = (self.limit - listed).max(0) as f64 * self.wait(listed);
        plan.retry_total =
            if self.limit < 0 { 0.0 } else { plan.retry_waits.iter().fold(rest, |total, wait| total + wait) };
        let differs = plan.retry_waits != plan.documented_waits;
        let real = if differs {
            " The first wait is `duration` times `factor`, not `duration` as Argo CD's documentation says."
        } else {
            ""
        };
        plan.retry_because = format!("{}{real}", self.because);
    }
}
