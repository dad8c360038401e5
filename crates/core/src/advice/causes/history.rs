//! Who wrote what in one resource, as its last-applied copy and its managedFields tell.

use driftlens_kube::{
    LAST_APPLIED, go,
    ownership::Owners,
    server::{fold_string_data, last_applied},
};
use driftlens_manifest::{Path, Step, Value};
use driftlens_model::Nature;

use super::{
    facts::{Facts, Sign},
    looks,
};
use crate::{
    compare::{differences::Change, explain::is_respelling, strategy::MANAGER},
    support::{
        identity::Identity,
        route::{Hop, ItemKey, Route},
    },
};

/// Argo CD's managers. The last two are what its own `kubectl auth reconcile` and older releases write under.
const ARGOCD: [&str; 3] = [MANAGER, "argocd", "argocd-application-controller"];

pub(super) const TRACKING_ID: &str = "argocd.argoproj.io/tracking-id";

/// These stand for whoever wrote an object before its first server-side apply or its backup, and so are no evidence.
const STAND_INS: [&str; 3] = ["before-first-apply", "velero", "velero-server"];

/// Where Kyverno lists its changes, one to a line, each ending in a JSON pointer.
const KYVERNO_PATCHES: &str = "policies.kyverno.io/last-applied-patches";

fn is_other(manager: &str) -> bool {
    !ARGOCD.contains(&manager) && !STAND_INS.contains(&manager)
}

pub(super) struct History<'a> {
    live: &'a Value,
    /// Git's manifest, with a Secret's `stringData` in its `data`.
    pub(super) in_git: Value,
    /// What Argo CD applied last, if it did so client-side.
    applied: Option<Value>,
    owners: Owners<'a>,
    records: &'a [Value],
}

impl<'a> History<'a> {
    pub(super) fn new(resource: &Identity, live: &'a Value, target: &Value) -> Self {
        let folded = |object: Value| if resource.is_secret() { fold_string_data(&object) } else { object };
        let mut history = Self {
            live,
            in_git: folded(target.clone()),
            applied: None,
            owners: Owners::new(live),
            records: live["metadata"]["managedFields"].items(),
        };
        // The copy is someone else's after a `kubectl apply`, and stale after a server-side apply.
        let (keepers, _) = history.owners_of(&Path::of(&["metadata", "annotations", LAST_APPLIED]));
        let is_someone_elses = !keepers.is_empty() && keepers.iter().all(|keeper| is_other(keeper));
        if !is_someone_elses && !history.applies_server_side() {
            history.applied = last_applied(live).map(folded);
        }
        history
    }

    pub(super) fn has_records(&self) -> bool {
        !self.records.is_empty()
    }

    /// Whether Argo CD's last write was a server-side apply.
    fn applies_server_side(&self) -> bool {
        let time_of = |operation: &str| {
            let is_it =
                |record: &&Value| record["manager"].text() == MANAGER && record["operation"].text() == operation;
            self.records.iter().find(is_it).map(|record| record["time"].text())
        };
        time_of("Apply").is_some() && time_of("Apply") >= time_of("Update")
    }

    /// Whether all that there is is a last-applied copy which lacks Argo CD's mark, as one from `kubectl apply` does.
    fn is_copy_unmarked(&self) -> bool {
        let is_marked = |object: &Value| object["metadata"]["annotations"].get(TRACKING_ID).is_some();
        !self.has_records() && is_marked(&self.in_git) && self.applied.as_ref().is_some_and(|copy| !is_marked(copy))
    }

    /// Whether a route goes into an item by its position, in a list where that need not be the same item in Git.
    fn is_misaligned(&self, route: &Route) -> bool {
        let above = &route.0[..route.0.len().saturating_sub(1)];
        let mut positions = (0..above.len()).filter(|at| matches!(above[*at], Hop::Step(Step::Index(_))));
        positions.any(|at| {
            let list = Route(above[..at].to_vec());
            let length = |object| list.find(object).map(|list| list.items().len());
            length(self.live) != length(&self.in_git)
        })
    }

    /// The owners of a node, and whether they own it only as part of something around it, such as an atomic list.
    fn owners_of(&self, path: &[Step]) -> (Vec<&'a str>, bool) {
        let all = self.owners.of(path);
        let Some((_, above)) = path.split_last() else { return (all, false) };
        let of_any_sibling = self.owners.of(&Path::from(above).join(""));
        let own = Vec::from_iter(all.iter().copied().filter(|owner| !of_any_sibling.contains(owner)));
        if own.is_empty() { (all, true) } else { (own, false) }
    }

    fn has_written_through(&self, subresource: &str, managers: &[&str]) -> bool {
        let mut records = self.records.iter().filter(|record| record["subresource"].text() == subresource);
        records.any(|record| managers.contains(&record["manager"].text()))
    }

    fn is_patched_by_policy(&self, route: &Route) -> bool {
        let patches = self.live["metadata"]["annotations"][KYVERNO_PATCHES].text();
        let field = format!("{}/", path_towards(route, self.live));
        let mut pointers = patches.split_whitespace().filter(|word| word.starts_with('/'));
        pointers.any(|pointer| field.strip_prefix(pointer).is_some_and(|rest| rest.starts_with('/')))
    }

    /// Notes what the records say about a difference.
    pub(super) fn tell(&self, change: &Change, nature: Nature, facts: &mut Facts<'a>) {
        let at = |object: &Value| change.route.find(object).cloned().unwrap_or_default();
        let live = at(self.live);
        let in_git = at(&self.in_git);
        facts.compare(&live, &in_git);
        facts.note(Sign::Order, change.is_order || looks::have_same_items(&live, &in_git));

        let applied = self.applied.as_ref().map(at);
        let has_git_changed = applied.as_ref().is_some_and(|applied| {
            if change.is_order { ItemKey::all(applied) != ItemKey::all(&in_git) } else { *applied != in_git }
        });
        let is_live_as_applied = applied.as_ref().is_some_and(|applied| is_stored_form(&live, applied));
        facts.note(Sign::GitChanged, has_git_changed);
        facts.note(Sign::PatchedByPolicy, self.is_patched_by_policy(&change.route));
        facts.note(Sign::UnmarkedCopy, self.is_copy_unmarked());
        facts.note(Sign::LiveAsApplied, is_live_as_applied);
        facts.note(Sign::AsApplied, applied.is_some() && !has_git_changed);
        if !(has_git_changed && is_live_as_applied) {
            self.tell_writers(change, &live, facts);
        }

        let has_git_dropped_it = has_git_changed && applied.is_some_and(|applied| !applied.is_null());
        let is_recorded = self.has_records() || self.applied.is_some();
        match nature {
            Nature::Default => facts.note(Sign::Default, !has_git_dropped_it),
            Nature::Respelling => facts.note(Sign::Respelling, !has_git_dropped_it),
            Nature::LikelyDefault => facts.note(Sign::LikelyDefault, is_recorded && !facts.has(Sign::OtherWriter)),
            Nature::Tracking => facts.note(Sign::Tracking, true),
            Nature::Change | Nature::Order | Nature::MadeByRule => {}
        }
    }

    fn tell_writers(&self, change: &Change, live: &Value, facts: &mut Facts<'a>) {
        let (owners, is_inherited) = self.owners_of(&path_towards(&change.route, self.live));
        let is_argocds = owners.iter().any(|owner| ARGOCD.contains(owner));
        // Two managers share a value only if both wrote that same value.
        let is_shared = is_argocds && !is_inherited && !change.is_order && (live.is_scalar() || change.new.is_none());
        // Whoever wrote a whole list last need not have taken out an item that it lacks.
        let may_be_new_in_git = live.is_null() && !facts.has(Sign::AsApplied);
        if !is_shared && !may_be_new_in_git {
            facts.writers = owners.into_iter().filter(|owner| is_other(owner)).collect();
        }
        let has_writer = !facts.writers.is_empty();
        facts.note(Sign::Scaled, self.has_written_through("scale", &facts.writers));
        facts.note(Sign::WritesStatus, self.has_written_through("status", &facts.writers));
        facts.note(Sign::OtherWriter, has_writer);
        facts.note(Sign::WholeList, has_writer && is_inherited && self.applied.is_none());
        if has_writer {
            return;
        }
        let is_server_side = self.applies_server_side();
        // Nobody owns the order of a list whose items have keys.
        if change.is_order {
            facts.note(Sign::Reordered, is_server_side);
            return;
        }
        if self.is_misaligned(&change.route) && self.applied.is_some() {
            return;
        }
        let is_alone = if live.is_null() { self.has_records() } else { is_argocds };
        facts.note(Sign::AsAppliedByArgocd, facts.has(Sign::AsApplied) && is_alone);
        facts.note(Sign::ArgocdOwns, is_argocds && !live.is_null() && !facts.has(Sign::AsApplied));
        facts.note(Sign::NeverSent, is_server_side && (live.is_null() || !is_argocds));
        let is_in_spec = change.route.0.first().and_then(Hop::key) == Some("spec");
        facts.note(Sign::FirstGeneration, is_in_spec && self.live["metadata"]["generation"].as_i64() == Some(1));
    }

    /// Notes who made a resource that Git does not have.
    pub(super) fn tell_maker(&self, facts: &mut Facts<'a>) {
        let of_object = self.records.iter().filter(|record| record["subresource"].text().is_empty());
        let managers = Vec::from_iter(of_object.map(|record| record["manager"].text()));
        // An operator can copy the last-applied annotation too, which then is another resource's.
        let is_own_copy = |applied: &Value| {
            applied["kind"] == self.live["kind"] && applied["metadata"]["name"] == self.live["metadata"]["name"]
        };
        let is_applied =
            managers.iter().any(|manager| ARGOCD.contains(manager)) || self.applied.as_ref().is_some_and(is_own_copy);
        facts.note(Sign::AppliedByArgocd, is_applied);
        if is_applied {
            return;
        }
        facts.writers = managers.into_iter().filter(|manager| is_other(manager)).collect();
        facts.note(Sign::OtherWriter, !facts.writers.is_empty());
        let managed_by = self.live["metadata"]["labels"]["app.kubernetes.io/managed-by"].text().to_lowercase();
        let is_operator = |name: &str| name.contains("operator") || name.contains("controller");
        let is_made = is_operator(&managed_by) || facts.writers.first().is_some_and(|first| is_operator(first));
        facts.note(Sign::MadeByController, is_made || self.applied.is_some());
    }
}

/// The path to a node, or to where the object would have it.
fn path_towards(route: &Route, object: &Value) -> Path {
    let path = route.walk(object);
    match route.0.get(path.len()) {
        Some(hop) => path.join(hop.key().map_or(Step::Index(usize::MAX), Step::from)),
        None => path,
    }
}

/// Whether a live value is what the API server made of an applied one.
fn is_stored_form(live: &Value, applied: &Value) -> bool {
    go::within_outline(live, applied) == *applied || is_respelling(live, applied)
}
