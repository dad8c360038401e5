//! The fields of a manifest that its kind does not have, and what each was probably meant to be.

use driftlens_kube::schema::{Kind, Origin, Struct, Type};
use driftlens_manifest::{Path, Step, Value};

use crate::support::{
    route::Route,
    words::{code, nearest},
};

/// More than these are a manifest for another version of the kind, and no slips of the pen.
const MOST_UNKNOWN: usize = 50;

/// The outermost unknown fields.
pub(super) fn find(manifest: &Value, kind: &Kind) -> Vec<Path> {
    let mut found = Vec::new();
    if kind.origin == Origin::Inferred || kind.stand_in.is_some() {
        return found;
    }
    for_each_struct(manifest, &kind.root, &mut Vec::new(), &mut |path, map, fields| {
        let unknown = map.entries().iter().filter(|(key, value)| !value.is_null() && fields.member(key).is_none());
        let room = MOST_UNKNOWN - found.len();
        found.extend(unknown.take(room).map(|(key, _)| Path::from(path).join(&**key)));
    });
    found.retain(|path| *path != Path::of(&["status"]));
    found
}

type Visit<'a> = dyn FnMut(&[Step], &Value, &Struct) + 'a;

fn for_each_struct(value: &Value, value_type: &Type, path: &mut Vec<Step>, visit: &mut Visit<'_>) {
    match (value_type, value) {
        (Type::Map(fields), Value::Map(_)) => visit(path, value, fields),
        (Type::List(_), Value::List(_)) => {}
        _ => return,
    }
    for (step, member) in value.members().filter(|(_, member)| !member.is_scalar()) {
        if path.is_empty() && step.key() == Some("status") {
            continue;
        }
        let member_type = value_type.at(std::slice::from_ref(&step));
        path.push(step);
        for_each_struct(member, &member_type, path, visit);
        path.pop();
    }
}

/// Where an unknown field belongs: under its own key in the nearest place that has one, or under a key beside it
/// that is spelt nearly the same, whichever is nearer.
pub(crate) fn meant(manifest: &Value, kind: &Kind, unknown: &Path) -> Option<Path> {
    let (last, above) = unknown.split_last()?;
    let key = last.key()?;
    let value = manifest.at(unknown)?;
    let holder = kind.root.at(above);
    let is_free = |path: &Path| manifest.at(path).is_none_or(Value::is_null);
    let fitting = holder.as_struct()?.fields.iter().filter(|field| fits(value, &field.value_type));
    let respelt = nearest(key, fitting.map(|field| &*field.name)).map(|right| Path::from(above).join(right));
    if respelt.as_ref().is_some_and(is_free) {
        return respelt;
    }
    let has_key = |fields: &Struct| fields.field(key).is_some_and(|field| fits(value, &field.value_type));
    let mut places = Vec::new();
    for_each_struct(manifest, &kind.root, &mut Vec::new(), &mut |path, map, fields| {
        if has_key(fields) {
            places.push(Path::from(path).join(key));
        }
        // A map that is not there yet, as `securityContext` for a `runAsUser`.
        for field in fields.fields.iter().filter(|field| map.get(&field.name).is_none() && &*field.name != "status") {
            if field.value_type.resolved().as_struct().is_some_and(has_key) {
                places.push(Path::from(path).join(&*field.name).join(key));
            }
        }
    });
    places.into_iter().filter(is_free).min_by_key(|place| distance(place, unknown))
}

/// [`meant`] as a sentence.
pub(super) fn suggestion(manifest: &Value, kind: &Kind, unknown: &Path) -> Option<String> {
    let meant = Route::stable(manifest, &meant(manifest, kind, unknown)?);
    Some(format!("{} is probably meant to be {}.", code(unknown.last()?.key()?), code(meant.label())))
}

fn fits(value: &Value, value_type: &Type) -> bool {
    match value_type.resolved() {
        Type::Scalar(_) => value.is_scalar(),
        Type::List(_) => value.as_list().is_some(),
        Type::Map(_) => value.as_map().is_some(),
        _ => true,
    }
}

/// The steps up from one field and down to the other.
fn distance(left: &Path, right: &Path) -> usize {
    let shared = left.iter().zip(right.iter()).take_while(|(left, right)| left == right).count();
    left.len() + right.len() - 2 * shared
}
