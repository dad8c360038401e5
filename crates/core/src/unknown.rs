//! Why an answer is Unknown. Each reason reads as sentences that say what to do about it.

use std::fmt;

use driftlens_kube::{FieldError, validation::Refusal};
use driftlens_model::{Input, RuleId};

use crate::support::{identity::Identity, words::code};

/// How to get a live object with its ownership records.
pub(crate) const GET_MANAGED_FIELDS: &str =
    "Add `--show-managed-fields` to kubectl, or untick “Hide Managed Fields” in Argo CD's Live Manifest tab.";

/// How Argo CD's condition starts when a diff fails.
pub(crate) const DIFF_FAILED: &str = "Failed to compare desired state to live state: failed to calculate diff";

/// How it starts when the dry run of a server-side diff is refused.
pub(crate) fn dry_run_condition(resource: &Identity) -> String {
    let Identity { kind, name, .. } = resource;
    format!(
        "{DIFF_FAILED}: error calculating server side diff: serverSideDiff error: error running server side apply in dryrun mode for resource {kind}/{name}"
    )
}

/// A definition's rule, which an error may quote, can have several lines.
pub(crate) fn on_one_line(error: impl fmt::Display) -> String {
    error.to_string().replace(['\n', '\r'], " ")
}

/// An object that cannot be merged or decoded. It displays as the end of a sentence, and then quotes the real error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Malformed {
    pub(crate) error: FieldError,
    /// As Argo CD shows it, where its words are known.
    pub(crate) quote: Option<String>,
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.error)?;
        self.quote.iter().try_for_each(|quote| write!(f, " The error reads: {}", on_one_line(quote)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum UnknownReason {
    #[error("Rule {0} does not compile, so Argo CD fails the whole comparison.")]
    RuleDoesNotCompile(RuleId),
    #[error("Some of the rules cannot be read or worked out.")]
    RulesIncomplete,
    #[error("Two documents set {} differently, so it is not known which one counts.", code(.0))]
    ConflictingSetting(String),
    #[error("Some of the {} manifests cannot be read.", .0.key())]
    UnreadableManifests(Input),
    #[error("An annotation in desired is not a string, so Argo CD fails to load the app.")]
    UnquotedAnnotation,
    #[error("Nothing was pasted as live. Paste the output of `kubectl get -o yaml --show-managed-fields`.")]
    NoLive,
    #[error("Live has this resource twice, with different contents, and nothing shows which is newer. Keep one.")]
    LiveCopiesDiffer,
    #[error("It is tracked as part of {}, and nothing shows whether that is this app. Paste the Application with its name.", code(.0))]
    WhoseResource(String),
    #[error("What rule {rule} erases is unknown: {why}.")]
    RuleStopped { rule: RuleId, why: String },
    #[error("Rule {0} erases the whole resource, and the comparison fails.")]
    WholeResourceErased(RuleId),
    #[error("Argo CD's comparison fails: {0}")]
    ComparisonFails(Box<Malformed>),
    #[error("Argo CD's comparison fails, since managedFields name another API version than Git's. Server-side diff gets past that. The error reads: {DIFF_FAILED}: error calculating structured merge diff: error calculating diff: error while running updater.Apply: converting ({}) to ({}): unknown conversion", .0[0], .0[1])]
    OwnedInOtherVersion(Box<[String; 2]>),
    #[error("The API server refuses the dry run: {0}")]
    DryRunMalformed(Box<Malformed>),
    #[error("The API server refuses the dry run, so the comparison fails. The error reads: {}: {}", dry_run_condition(.0), on_one_line(.1))]
    DryRunRefused(Box<Identity>, Refusal),
    #[error(
        "What the API server would do is not known: {0}, yet the cluster has such fields. It is newer than Kubernetes 1.34, or than the pasted definition."
    )]
    BeyondSchema(FieldError),
    #[error("The dry run removes or resets {}, which is in a list. This release's server-side diff fails at that, with “error reverting webhook”. A sync or a newer Argo CD gets past it.", code(.0))]
    CannotUndoInList(String),
    #[error("Argo CD's web UI has masked this Secret's values with plus signs, so they cannot be compared.")]
    MaskedSecret,
    #[error("The answer depends on who owns which field, and live has no managedFields. Paste the output of `{}`, or untick “Hide Managed Fields” in Argo CD's Live Manifest tab.", .0.kubectl_get(None))]
    NoManagedFields(Identity),
    #[error("Live has fields in a list that Git lacks, and only the definition of {} shows whether they are defaults. Find it with `kubectl api-resources --api-group={}`, and paste the output of `kubectl get crd NAME.{} -o yaml` as a CRD.", code(&.0.kind), .0.group, .0.group)]
    NoDefinition(Box<Identity>),
    #[error(
        "The API server stores an ExternalName Service's `internalTrafficPolicy`, and shows it only to a watch. So the status flips when Argo CD next lists the cluster. The field has no effect here: leave it out of Git, and create the Service anew."
    )]
    HiddenTrafficPolicy,
    #[error("Live is {}, and Argo CD reads it in Git's version. Paste the output of `{}`.", code(.live), .resource.kubectl_get(Some(.version)))]
    OtherApiVersion { resource: Box<Identity>, live: String, version: String },
    #[error("Argo CD cannot respect the rules, and the sync fails: {0}.")]
    CannotRespectRules(FieldError),
    #[error("{0} Argo CD does not sync an app that it cannot compare.")]
    NotCompared(Box<UnknownReason>),
}

impl UnknownReason {
    /// Whether Argo CD surely has a verdict on the resource, and only what was pasted cannot tell which. Then another
    /// resource that is OutOfSync still settles the app's status.
    pub(crate) fn is_lack_of_input(&self) -> bool {
        matches!(
            self,
            Self::LiveCopiesDiffer
                | Self::WhoseResource(_)
                | Self::NoManagedFields(_)
                | Self::NoDefinition(_)
                | Self::HiddenTrafficPolicy
                | Self::OtherApiVersion { .. }
        )
    }
}
