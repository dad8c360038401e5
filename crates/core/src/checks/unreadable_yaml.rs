//! The text is not YAML or JSON that Kubernetes can read.
//!
//! The other documents of the same input are still read. Inside a value of argocd-cm, broken YAML makes Argo CD
//! refuse all resource customizations, so every Application shows a comparison error.
//!
//! ```yaml
//! rules: |
//!   ignoreDifferences:
//!   - group: *
//!     kind: Deployment
//! ```

use super::{Context, Scope};
use crate::{
    finding::{Findings, error},
    read::{Problem, yaml_error::YamlErrorKind},
};

pub(super) const SCOPE: Scope = Scope::Text;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for problem in context.app.problems() {
        if let Problem::Unreadable(unreadable) = problem
            && unreadable.kind == YamlErrorKind::Syntax
        {
            findings
                .push(error(unreadable.place, &unreadable.message).fix("Put it in quotes", unreadable.quoting.clone()));
        }
    }
}
