//! Is it in sync? Argo CD's comparison of desired and live, once with the rules and once without.

mod app;
mod differ;
pub(crate) mod differences;
mod dry_run;
mod errors;
pub(crate) mod explain;
mod known_types;
pub(crate) mod missing_defaults;
pub(crate) mod missing_ownership;
mod normalize;
pub(crate) mod strategy;
mod verdict;
mod watched;

pub(crate) use self::{
    app::{CompareCache, ComparedApp, ComparedResource},
    differ::{DiffSetup, Differ},
    errors::Misfit,
    normalize::is_masked,
    verdict::{Difference, Verdict, Visibility, status},
};
