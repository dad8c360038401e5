//! Edits to a manifest in Git.

use std::cmp::Reverse;

use driftlens_kube::schema::Kind;
use driftlens_manifest::{Node, Path, Step, Style, Value, scalar_to_yaml, to_yaml};
use driftlens_model::Edit;

use crate::{
    advice::{
        causes::{Case, looks, unknown_fields},
        nesting::nested,
    },
    compare::differences::Change,
    read::{Manifest, annotations},
    support::route::{Hop, Route},
};

/// Edits, and the same as text to copy.
#[derive(Default)]
pub(super) struct GitChange {
    pub(super) edits: Vec<Edit>,
    pub(super) snippet: String,
}

/// Takes out those of these fields that Git has, and with them each map or list that they would leave empty.
pub(super) fn leave_out<'a>(manifest: &Manifest, routes: impl Iterator<Item = &'a Route>) -> Option<GitChange> {
    let mut nodes = Vec::new();
    let mut snippet = String::new();
    for route in routes {
        if let Some(path) = route.path_in(&manifest.value) {
            nodes.extend(manifest.nodes_at(&path));
            snippet += &removal_note(route);
        }
    }
    let mut paths = Path::outermost(nodes.iter().map(|node| node.path_from(&manifest.node)).collect());
    while let Some(wider) = with_emptied_parents(&manifest.object, &paths) {
        paths = wider;
    }
    let edits = paths.iter().map(|path| Some(manifest.node.at(path)?.remove())).collect::<Option<Vec<_>>>()?;
    (!edits.is_empty()).then_some(GitChange { edits, snippet })
}

/// Takes out the fields that are set to null, as a chart's empty values are.
pub(super) fn leave_out_nulls(manifest: &Manifest) -> Option<GitChange> {
    let nulls = manifest.node.descendants().filter(|node| node.value().is_null() && !node.key().is_empty());
    let routes = Vec::from_iter(nulls.map(|node| Route::stable(&manifest.value, &manifest.path_of(&node))));
    leave_out(manifest, routes.iter())
}

pub(super) fn annotate(manifest: &Manifest, key: &str, text: &str) -> Option<GitChange> {
    let edit = annotations::annotate(&manifest.node, key, text)?;
    let snippet = to_yaml(&Value::Null.with(&["metadata", "annotations", key], text));
    Some(GitChange { edits: vec![edit], snippet })
}

pub(super) fn removal_note(route: &Route) -> String {
    format!("# remove {}\n", route.label().replace(['\n', '\r'], " "))
}

/// Nothing, if no collection loses all its members.
fn with_emptied_parents(object: &Value, paths: &[Path]) -> Option<Vec<Path>> {
    let parent = |path: &Path| Path::from(&path[..path.len().saturating_sub(1)]);
    let mut emptied = Vec::new();
    for siblings in paths.chunk_by(|left, right| parent(left) == parent(right)) {
        let parent = parent(&siblings[0]);
        if !parent.is_empty() && object.at(&parent)?.members().count() == siblings.len() {
            emptied.push(parent);
        }
    }
    (!emptied.is_empty()).then(|| Path::outermost([paths, &emptied].concat()))
}

/// Whether none of the live values is an order, a certificate or a generated name.
pub(super) fn can_declare<'a>(mut changes: impl Iterator<Item = &'a Change>) -> bool {
    let is_unfit = |change: &Change| {
        change.is_order
            || change.old.as_ref().is_some_and(looks::is_unfit_for_git)
            || change.route.0.last().and_then(Hop::key) == Some("caBundle")
    };
    !changes.any(is_unfit)
}

/// Writes the live values into Git. A Secret's do not belong there.
pub(super) fn declare(manifest: &Manifest, mut changes: Vec<&Change>) -> Option<GitChange> {
    if manifest.identity.is_secret() || !can_declare(changes.iter().copied()) {
        return None;
    }
    let mut all = GitChange::default();
    let mut declared = Vec::new();
    // A map and the one around it can end at the same place, where the inner one's additions must come first.
    changes.sort_by_key(|change| Reverse(change.route.walk(&manifest.value).len()));
    for change in changes {
        let route = &change.route;
        let path = route.walk(&manifest.value);
        let is_in_git = path.len() == route.0.len();
        let node = manifest.node.at(&path).filter(|node| node.style() != Style::Alias)?;
        all.edits.push(match &change.old {
            Some(live) if is_in_git => set(&node, live),
            Some(live) => node.append(&to_yaml(&nested(&route.0[path.len()..], live)))?,
            None if is_in_git => node.remove(),
            None => return None,
        });
        match &change.old {
            Some(live) => declared.push((route, live)),
            None => all.snippet += &removal_note(route),
        }
    }
    let around = |route: &Route| Route(route.0[..route.0.len().saturating_sub(1)].to_vec());
    for siblings in declared.chunk_by(|left, right| around(left.0) == around(right.0)) {
        let holder = around(siblings[0].0);
        if !holder.0.is_empty() {
            all.snippet += &format!("# in {}\n", holder.label().replace(['\n', '\r'], " "));
        }
        for (route, live) in siblings {
            all.snippet += &to_yaml(&nested(&route.0[holder.0.len()..], live));
        }
    }
    Some(all)
}

/// Renames or moves each unknown field. One that fits nowhere is taken out.
pub(super) fn mend(manifest: &Manifest, case: &Case, kind: &Kind) -> Option<GitChange> {
    let mut all = GitChange::default();
    let mut arrivals: Vec<(Path, Value)> = Vec::new();
    for change in case.changes() {
        let path = change.route.path_in(&manifest.object)?;
        let node = manifest.node.at(&path)?;
        let Some(meant) = unknown_fields::meant(&manifest.object, kind, &path) else {
            all.edits.push(node.remove());
            all.snippet += &removal_note(&change.route);
            continue;
        };
        let (key, holder) = meant.split_last()?;
        let [from, to] = [change.route.label(), Route::stable(&manifest.object, &meant).label()];
        if holder == &path[..path.len() - 1] {
            all.edits.push(node.rename(key.key()?));
            all.snippet += &format!("# rename {} to {}\n", from.replace(['\n', '\r'], " "), key.key()?);
            continue;
        }
        // The edit would repeat the value.
        if manifest.identity.is_secret() {
            return None;
        }
        all.edits.push(node.remove());
        all.snippet += &format!("# move {from} to {to}\n");
        let there = if manifest.object.at(holder).is_some() { holder.len() } else { holder.len() - 1 };
        let keys = Vec::from_iter(meant[there..].iter().filter_map(Step::key));
        match arrivals.iter_mut().find(|(place, _)| place[..] == meant[..there]) {
            Some((_, members)) => *members = members.with(&keys, node.value().clone()),
            None => arrivals.push((meant[..there].into(), Value::Null.with(&keys, node.value().clone()))),
        }
    }
    arrivals.sort_by_key(|(place, _)| Reverse(place.len()));
    for (place, members) in arrivals {
        all.edits.push(manifest.node.at(&place)?.append(&to_yaml(&members))?);
    }
    Some(all)
}

/// Gives a node another value.
fn set(node: &Node, value: &Value) -> Edit {
    let source = node.source();
    if value.members().next().is_none() && node.value().is_scalar() && !node.value_span().is_empty() {
        return value
            .as_str()
            .map_or_else(|| source.edit(node.value_span(), &scalar_to_yaml(value)), |text| node.set_text(text));
    }
    let is_in_block_map = node.parent().is_some_and(|parent| parent.style() == Style::Block) && !node.key().is_empty();
    if !is_in_block_map {
        return source.edit(node.value_span(), &value.to_string());
    }
    let start = node.lead_span().start;
    let indentation = " ".repeat(start - source.line_at(start).start);
    let yaml = to_yaml(&Value::from_iter([(node.key(), value.clone())]));
    source.edit(node.span(), &yaml.trim_end().replace('\n', &format!("\n{indentation}")))
}
