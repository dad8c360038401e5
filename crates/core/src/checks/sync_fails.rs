//! The API server would refuse what the sync writes, or does not serve its API version. The finding quotes the error.
//!
//! What is validated is the object after the merge, so a manifest that is valid alone can be refused together with what
//! the cluster has. The finding then says which side brings which field, and which ways to sync get past it. It is a
//! warning for a resource that is not live and only lacks fields, since that may be an excerpt.
//!
//! ```yaml
//! desired: |
//!   {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{name: http, port: 80}]}}
//! live: |
//!   {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{name: http, port: 8080}]}}
//! ```

use driftlens_kube::{
    ownership::Owners,
    validation::{Cause, Refusal},
};
use driftlens_manifest::Path;
use driftlens_model::{Action, ApplyMethod, Place, Severity};

use super::{Context, MOST_OF_A_CODE, Scope};
use crate::{
    erase::Runner,
    finding::{Findings, finding},
    read::AppResource,
    support::{
        route::Route,
        words::{code, list},
    },
    sync::{ApplyOptions, Written},
};

pub(super) const SCOPE: Scope = Scope::Sync;

/// How many of a refusal's fields are traced to their side.
const MOST_TRACED: usize = 8;

const OTHER_WAYS: [(ApplyMethod, &str); 3] = [
    (ApplyMethod::ClientSide, "one sync without `ServerSideApply=true` or `Replace=true`"),
    (ApplyMethod::ServerSide, "one sync with `ServerSideApply=true`"),
    (ApplyMethod::Replace, "one sync with `Replace=true`, which drops all that Git does not have"),
];

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for (compared, written) in context.writes() {
        let (Action::Fail, Some(failure)) = (written.action, &written.failure) else { continue };
        if written.refusal().is_some_and(|refusal| refusal.is_only(Cause::AnnotationsTooLong)) {
            continue;
        }
        let resource = &*compared.resource;
        let failed = FailedWrite { resource, written, runner: context.runner };
        let may_be_an_excerpt =
            resource.live.is_none() && written.refusal().is_some_and(|refusal| refusal.is_only(Cause::Missing));
        let severity = if may_be_an_excerpt { Severity::Warning } else { Severity::Error };
        let mut message = format!("The sync of {} fails. {failure}", resource.identity);
        if findings.len() < MOST_OF_A_CODE
            && let Some(advice) = failed.advice()
        {
            message = format!("{}. {advice}", message.trim_end_matches('.'));
        }
        findings.push(finding(severity, failed.place().or_else(|| resource.place()), message));
    }
}

struct FailedWrite<'a> {
    resource: &'a AppResource,
    written: &'a Written,
    runner: &'a Runner,
}

impl FailedWrite<'_> {
    fn works_with(&self, options: ApplyOptions) -> bool {
        options != self.written.options()
            && !matches!(self.written.with_options(options, self.runner).action, Action::Fail | Action::Unknown)
    }

    fn works_by(&self, method: ApplyMethod) -> bool {
        self.works_with(ApplyOptions { method, ..self.written.options() })
    }

    /// The fields that bear on the refusal.
    fn fields(&self) -> Vec<Route> {
        let violations = self.written.refusal().map_or(&[][..], |refusal| &refusal.violations);
        let causes = violations.iter().filter(|violation| violation.cause != Cause::Consequence);
        let mut paths: Vec<&Path> = Vec::new();
        for path in causes.flat_map(|violation| &violation.paths).take(MOST_TRACED) {
            if !paths.contains(&path) {
                paths.push(path);
            }
        }
        paths.into_iter().map(|path| Route::stable(&self.written.object, path)).collect()
    }

    /// The first of those fields that Git has.
    fn place(&self) -> Option<Place> {
        let desired = self.resource.desired.as_ref()?;
        let path =
            self.fields().iter().filter_map(|field| field.path_in(&desired.value)).find(|path| !path.is_empty())?;
        Some(desired.nodes_at(&path).pop()?.key_place())
    }

    fn advice(&self) -> Option<String> {
        let refusal = self.written.refusal();
        if self.works_with(ApplyOptions { respects_rules: false, ..self.written.options() }) {
            let advice = if refusal.is_some_and(|refusal| refusal.has(Cause::Missing)) {
                "Git has it, and `RespectIgnoreDifferences=true` takes it out, since a rule ignores it and live has no value to put there."
            } else {
                "It is `RespectIgnoreDifferences=true` that does this, by putting live's values into Git's manifest. A sync without it works."
            };
            return Some(advice.into());
        }
        self.resource.live.as_ref()?;
        self.advice_on(refusal?)
    }

    fn advice_on(&self, refusal: &Refusal) -> Option<String> {
        if !self.written.is_valid_alone() {
            let is_partial = refusal.has(Cause::Missing) && self.works_by(ApplyMethod::ServerSide);
            if is_partial {
                return Some("A partial manifest needs `ServerSideApply=true`.".into());
            }
        }
        let ways = Vec::from_iter(OTHER_WAYS.iter().filter(|(method, _)| self.works_by(*method)).map(|(_, way)| *way));
        if refusal.has(Cause::Immutable) && ways.is_empty() {
            let fields = list(self.fields().iter().map(|field| code(field.label())));
            return Some(format!(
                "Leave {fields} as the cluster has it. Only deleting and recreating the resource changes that, as `Replace=true,Force=true` does."
            ));
        }
        let way_out =
            if ways.is_empty() { String::new() } else { format!("What gets past it: {}.", ways.join("; or ")) };
        let advice = format!("{} {way_out}", self.sides().unwrap_or_default());
        Some(advice.trim().to_owned()).filter(|advice| !advice.is_empty())
    }

    /// Which side brings which field, if the cluster brings any.
    fn sides(&self) -> Option<String> {
        let live = self.resource.live_object();
        let (of_git, others): (Vec<_>, Vec<_>) =
            self.fields().into_iter().partition(|field| field.find(&self.resource.target).is_some());
        let of_live = Vec::from_iter(others.iter().filter(|field| field.find(&self.written.before).is_some()));
        if of_live.is_empty() {
            return None;
        }
        let owners = Owners::new(live);
        let mut managers =
            Vec::from_iter(of_live.iter().filter_map(|field| field.path_in(live)).flat_map(|path| owners.of(&path)));
        managers.sort_unstable();
        managers.dedup();
        let kept = list(of_live.iter().map(|field| code(field.label())));
        let whose = if managers.is_empty() {
            String::new()
        } else {
            format!(", written by {}", list(managers.iter().map(code)))
        };
        let brought = list(of_git.iter().map(|field| code(field.label())));
        Some(if of_git.is_empty() {
            format!("The merge keeps {kept} from the cluster{whose}. Git does not have that.")
        } else {
            format!(
                "Git brings {brought}, and the merge keeps {kept} from the cluster{whose}. Make the two agree, in Git or in the cluster."
            )
        })
    }
}
