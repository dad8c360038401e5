//! What Argo CD does to each side before it compares them, whatever the rules say.

use driftlens_kube::server::fold_string_data;
use driftlens_manifest::{Text, Value};

use crate::support::identity::Identity;

pub(super) fn normalize(object: &Value, resource: &Identity, ignores_aggregated_roles: bool) -> Value {
    let object = object.without(&["metadata", "creationTimestamp"]);
    match (resource.group.as_str(), resource.kind.as_str()) {
        ("", "Secret") => secret(&object),
        ("", "Endpoints") => endpoints(&object),
        ("rbac.authorization.k8s.io", "Role" | "ClusterRole") => {
            let is_ignored = ignores_aggregated_roles && object["aggregationRule"].as_map().is_some();
            let is_empty = object["rules"].as_list().is_some_and(<[_]>::is_empty);
            if is_ignored || is_empty { object.with(&["rules"], Value::Null) } else { object }
        }
        _ => object,
    }
}

/// Argo CD's web UI shows each of a Secret's values as a row of plus signs.
pub(crate) fn is_masked(secret: &Value) -> bool {
    let values = secret["data"].entries().iter().chain(secret["stringData"].entries());
    values.map(|(_, value)| value.text()).any(|text| text.len() >= 8 && text.bytes().all(|byte| byte == b'+'))
}

fn secret(object: &Value) -> Value {
    let folded = fold_string_data(object);
    if folded["data"].as_map().is_none() {
        return folded;
    }
    let data =
        folded["data"].map_members(&mut |_, _, value| Some(if value.is_null() { "".into() } else { value.clone() }));
    folded.with(&["data"], data)
}

fn sorted(items: impl Iterator<Item = Value>) -> Value {
    let mut items = Vec::from_iter(items);
    items.sort();
    items.into()
}

/// The API server repacks subsets, so their order, and that of their addresses and ports, means nothing.
fn endpoints(object: &Value) -> Value {
    let Some(subsets) = object["subsets"].as_list() else { return object.clone() };
    let sort_list = |(key, list): &(Text, Value)| {
        let lacks_protocol = |item: &Value| &**key == "ports" && item["protocol"].text().is_empty();
        let items = list
            .items()
            .iter()
            .map(|item| if lacks_protocol(item) { item.with(&["protocol"], "TCP") } else { item.clone() });
        (key.clone(), sorted(items))
    };
    object.with(&["subsets"], sorted(subsets.iter().map(|subset| subset.entries().iter().map(sort_list).collect())))
}
