//! Why an answer is Unknown. Each reason reads as sentences that say what to do about it.

use driftlens_kube::{FieldError, server::Refusal};
use driftlens_model::{Input, RuleId};

use crate::support::{identity::Identity, words::code};

/// How to get a live object with its ownership records.
pub(crate) const GET_MANAGED_FIELDS: &str =
    "Add `--show-managed-fields` to kubectl, or untick “Hide Managed Fields” in Argo CD's Live Manifest tab.";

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
    #[error("Argo CD's comparison fails: {0}.")]
    ComparisonFails(FieldError),
    #[error("The API server refuses the dry run: {0}.")]
    DryRunMalformed(FieldError),
    #[error("The API server refuses the dry run: {0}.")]
    DryRunRefused(Refusal),
    #[error(
        "What the API server would do is not known: {0}, yet the cluster has such fields. It is newer than Kubernetes 1.34, or than the pasted definition."
    )]
    BeyondSchema(FieldError),
    #[error("Argo CD's web UI has masked this Secret's values with plus signs, so they cannot be compared.")]
    MaskedSecret,
    #[error("The answer depends on who owns which field, and live has no managedFields. Paste the output of `{}`, or untick “Hide Managed Fields” in Argo CD's Live Manifest tab.", .0.kubectl_get(None))]
    NoManagedFields(Identity),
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
            Self::LiveCopiesDiffer | Self::WhoseResource(_) | Self::NoManagedFields(_) | Self::OtherApiVersion { .. }
        )
    }
}
