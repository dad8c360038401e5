//! The custom kinds of a sync that nothing defines.

use driftlens_kube::schema::Origin;
use rustc_hash::FxHashSet;

use super::Context;
use crate::{read::AppResource, support::words::code, sync::options, sync::options::SKIP_DRY_RUN};

pub(super) struct UndefinedKind<'a> {
    /// One resource of the kind. Of several, one whose dry run is not skipped, since that one fails the sync.
    pub(super) resource: &'a AppResource,
    pub(super) skips_dry_run: bool,
}

impl UndefinedKind<'_> {
    /// The message, given what happens if the cluster lacks the definition.
    pub(super) fn message(&self, result: &str) -> String {
        let kind = code(&self.resource.identity.kind);
        format!("The definition of {kind} is not in this sync and was not pasted. If the cluster lacks it, {result}.")
    }
}

pub(super) fn find<'a>(context: &Context<'a>) -> Vec<UndefinedKind<'a>> {
    let skips_all = context.app.settings.application.has_option(SKIP_DRY_RUN);
    let mut found = Vec::new();
    for resource in context.writes().map(|(compared, _)| &*compared.resource) {
        if resource.kind.schema.origin == Origin::Inferred && !resource.identity.kind.is_empty() {
            found.push(UndefinedKind {
                resource,
                skips_dry_run: skips_all || options::on_either_side(resource, SKIP_DRY_RUN),
            });
        }
    }
    found.sort_by_key(|kind| kind.skips_dry_run);
    let kind = |resource: &'a AppResource| (&resource.identity.group, &resource.identity.kind);
    // A live resource proves that the cluster has its kind.
    let live = context.app.resources.iter().filter(|resource| resource.live.is_some());
    let mut seen: FxHashSet<_> = live.map(|resource| kind(resource)).collect();
    found.retain(|undefined| seen.insert(kind(undefined.resource)));
    found
}
