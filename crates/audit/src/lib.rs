//! Many files and apps to one table. It is handed the files, runs no program and touches no disk.
//!
//! ```text
//! Checkout ── find ──► judge ──► table ──► AuditReport
//! ```
//!
//! ```
//! use driftlens_audit::{Audit, Checkout, File, Options};
//! use driftlens_model::audit::Verdict;
//!
//! let application = "
//! apiVersion: argoproj.io/v1alpha1
//! kind: Application
//! metadata: {name: shop}
//! spec:
//!   ignoreDifferences: [{kind: Secret, jsonPointers: [/data]}]
//! ";
//! let checkout = Checkout::new(vec![File::new("shop.yaml", application)]);
//! let report = Audit::new(&checkout, &Options::default()).report();
//! assert_eq!(report.rules[0].verdict, Verdict::TooBroad);
//! ```

mod checkout;
mod document;
mod find;
mod fix;
mod given;
mod judge;
mod manifests;
mod options;
mod policy;
mod table;
mod workers;

use driftlens_model::{Scenario, audit::AuditReport};
use driftlens_secrets::Secrets;

pub use self::{
    checkout::{Checkout, Content, File, MAX_FILE_BYTES, is_worth_reading},
    fix::{AppliedFix, FixedFile},
    given::{GivenManifests, ManifestsError},
    judge::upgrade::{CheckoutUpgrade, UpgradeQuestion},
    options::{Options, Progress, RenderError, RenderRequest, Renderer, Tool},
    policy::{Baseline, BaselineError, CONFIGURATION_FILE, Configuration, ConfigurationError, compare_with_earlier},
};
use self::{find::Inventory, judge::Plan};

/// A checkout in which the Applications and Argo CD's settings have been found.
///
/// With one thread, all work is done on the caller's, which needs a stack of [`driftlens_core::STACK_BYTES`].
pub struct Audit<'a> {
    plan: Plan<'a>,
}

impl<'a> Audit<'a> {
    /// Looks through the files.
    pub fn new(checkout: &'a Checkout, options: &'a Options<'a>) -> Self {
        Self { plan: Plan::new(Inventory::of(checkout, options), options) }
    }

    /// Judges every rule of every Application.
    pub fn report(&self) -> AuditReport {
        table::build(self.plan.judge_all(), &self.plan)
    }

    /// What changes in each Application when Argo CD goes from one release to another.
    pub fn upgrade(&self, question: UpgradeQuestion) -> CheckoutUpgrade {
        self.plan.upgrade(question)
    }

    /// The files that safe fixes change. Fixing the fixed files changes nothing.
    pub fn fixes(&self) -> Vec<FixedFile> {
        fix::all(&self.plan)
    }

    /// The values of the Secrets in the checkout and in the given manifests. The report has none of them; a fix may.
    pub fn secrets(&self) -> Secrets {
        self.plan.secrets()
    }

    /// For the playground: the rules at a place of the report, with the settings and manifests that they were judged with.
    pub fn scenario(&self, file: &str, line: u32) -> Option<Scenario> {
        self.plan.scenario(file, line)
    }
}
