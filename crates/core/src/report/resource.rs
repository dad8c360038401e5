//! One resource of a report, and what is erased from its two sides.

use driftlens_kube::{LAST_APPLIED, ownership::Owners};
use driftlens_manifest::{Node, Path};
use driftlens_model::{Erased, Managed, Parts, Resource, RuleId, Side};

use super::{comparison, remainder};
use crate::{
    compare::ComparedApp,
    erase::{ErasedResource, ErasedSide, Runner},
    read::{Manifest, settings::Settings},
    support::identity::Identity,
};

/// Among more resources, only the one in focus gets its managers.
const MOST_WITH_MANAGERS: usize = 50;

/// All but its sync and its erased lines.
pub(super) fn describe(compared: &ComparedApp, index: usize, parts: Parts, runner: &Runner) -> Resource {
    let erased = &compared.erased.resources[index];
    let is_in_sight = compared.resources.len() <= MOST_WITH_MANAGERS || parts.focus.is_none_or(|focus| focus == index);
    let side = |side| describe_side(side, Parts { verdict: parts.verdict && is_in_sight, ..parts });
    let Identity { group, kind, namespace, name } = erased.resource.identity.clone();
    let generate_name =
        if name.is_empty() { erased.resource.desired_object()["metadata"]["generateName"].text() } else { "" };
    Resource {
        group,
        kind,
        namespace,
        generate_name: generate_name.into(),
        name,
        live: erased.live().map(side),
        desired: erased.desired().map(side),
        comparison: compared.app.inputs.has_desired().then(|| comparison::describe(compared, index, parts, runner)),
        sync: None,
    }
}

fn describe_side(side: ErasedSide<'_>, parts: Parts) -> Side {
    let ErasedSide { manifest, erasure, .. } = side;
    Side {
        place: manifest.node.place(),
        erased: Vec::new(),
        erased_for_updates: Vec::new(),
        normalized: parts.documents.then(|| (&erasure.normalized).into()),
        managers: if parts.verdict { managed_fields(manifest) } else { Vec::new() },
        has_last_applied: manifest.object["metadata"]["annotations"].get(LAST_APPLIED).is_some(),
        remainder: parts.remainder.then(|| remainder::unified(&manifest.value, &erasure.diff.value)),
    }
}

/// Finding their places takes longer than all else in a large report, so the verdicts do not wait for it.
pub(super) fn add_erased_lines(resource: &mut Resource, erased: &ErasedResource, settings: &Settings) {
    for (side, erased) in [(&mut resource.live, erased.live()), (&mut resource.desired, erased.desired())] {
        let (Some(side), Some(ErasedSide { manifest, erasure, .. })) = (side, erased) else { continue };
        let effects = erasure.effects.iter().filter(|(id, _)| settings.rule(**id).is_for_diff());
        let for_diff = effects.map(|(id, effect)| (*id, &effect.erases));
        let for_updates = erasure.updates.turns.iter().map(|turn| (turn.rule, &turn.run.removed));
        side.erased = erased_nodes(manifest, &erasure.diff.removed, for_diff);
        side.erased_for_updates = erased_nodes(manifest, &erasure.updates.removed, for_updates);
    }
}

fn erased_nodes<'a>(
    manifest: &Manifest,
    outermost: &[Path],
    by_rule: impl Iterator<Item = (RuleId, &'a Vec<Path>)>,
) -> Vec<Erased> {
    let mut rules = vec![Vec::new(); outermost.len()];
    for (rule, paths) in by_rule {
        for at in paths.iter().filter_map(|path| outermost.binary_search(path).ok()) {
            rules[at].push(rule);
        }
    }
    let mut erased = Vec::new();
    for (path, rules) in outermost.iter().zip(rules) {
        for node in manifest.nodes_at(path) {
            erased.push(Erased {
                pointer: node.path_from(&manifest.node).to_string(),
                place: node.place(),
                rules: rules.clone(),
            });
        }
    }
    erased.sort_by_key(|erased| erased.place);
    erased
}

fn managed_fields(manifest: &Manifest) -> Vec<Managed> {
    let describe = |(node, managers): (Node, Vec<&str>)| Managed {
        place: node.place(),
        managers: managers.into_iter().map(str::to_owned).collect(),
    };
    Owners::new(&manifest.object).fields(&manifest.node).into_iter().map(describe).collect()
}
