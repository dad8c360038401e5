//! The kinds that are known by name: the built-in ones, those with a typical object, and those of pasted definitions.

use std::rc::Rc;

use driftlens_kube::schema::{built_in_kinds, defined_kind};
use driftlens_manifest::{Value, parse_value};

use crate::{read::App, support::identity::Identity};

#[derive(Clone)]
pub(crate) struct KnownKind {
    /// With no name.
    pub(crate) identity: Identity,
    /// The preferred one first.
    pub(super) api_versions: Vec<String>,
    /// Null, where none was written for it.
    pub(super) typical: Value,
    pub(crate) is_built_in: bool,
}

thread_local! {
    static STOCK: Rc<[KnownKind]> = stock().into();
}

fn add<'a>(kinds: &'a mut Vec<KnownKind>, api_version: &str, kind: &str) -> &'a mut KnownKind {
    let group = api_version.split_once('/').map_or("", |(group, _)| group);
    let at = kinds.iter().position(|known| known.identity.is(group, kind)).unwrap_or(kinds.len());
    if at == kinds.len() {
        let identity = Identity { group: group.into(), kind: kind.into(), ..Identity::default() };
        kinds.push(KnownKind { identity, api_versions: Vec::new(), typical: Value::Null, is_built_in: false });
    }
    if !kinds[at].api_versions.iter().any(|known| known == api_version) {
        kinds[at].api_versions.push(api_version.into());
    }
    &mut kinds[at]
}

fn stock() -> Vec<KnownKind> {
    let mut kinds = Vec::new();
    for object in parse_value(include_str!("../../../data/typical-objects.yaml")).unwrap_or_default().items() {
        add(&mut kinds, object["apiVersion"].text(), object["kind"].text()).typical = object.clone();
    }
    for (api_version, kind) in built_in_kinds() {
        add(&mut kinds, api_version, kind).is_built_in = true;
    }
    kinds
}

/// Those with a typical object come first, the most telling before the others.
pub(super) fn known_to(app: &App) -> Rc<[KnownKind]> {
    let inputs = &app.inputs;
    let manifests = [&inputs.crds, &inputs.live, &inputs.desired].into_iter().flat_map(|input| &input.manifests);
    let definitions =
        Vec::from_iter(manifests.filter_map(|manifest| Some((defined_kind(&manifest.object)?, &manifest.object))));
    let stock = STOCK.with(Rc::clone);
    if definitions.is_empty() {
        return stock;
    }
    let mut kinds = stock.to_vec();
    for ((group, kind), definition) in definitions {
        let versions = definition["spec"]["versions"].items();
        for version in versions.iter().map(|version| version["name"].text()).chain(versions.is_empty().then_some("v1"))
        {
            add(&mut kinds, &format!("{group}/{version}"), kind);
        }
    }
    kinds.into()
}
