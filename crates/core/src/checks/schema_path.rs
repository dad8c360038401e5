//! Holds a rule's path against a kind's schema, and finds the nearest path that fits.

use driftlens_kube::schema::{Struct, Type};

use crate::{
    erase::rule_path::{Part, route},
    support::words::{code, nearest},
};

/// How many mistakes one path may have, and how many levels it may have left out, for the right one to be found.
const MOST_REPAIRS: usize = 2;
const MOST_MISSING_LEVELS: usize = 5;
/// How many structs are looked through for a key.
const SEARCHED_STRUCTS: usize = 400;

/// The step at which a path leaves the schema.
pub(super) struct Misfit {
    at: usize,
    /// The type that has no such member.
    holder: Type,
}

/// Nothing, where an object of this type can have the path.
pub(super) fn misfit(root: &Type, parts: &[Part]) -> Option<Misfit> {
    let mut holder = root.resolved();
    for (at, part) in parts.iter().enumerate() {
        let member = match (&holder, part) {
            (_, Part::Select(_)) => continue,
            (Type::Any | Type::Named(_), _) => return None,
            // In a definition's schema, several fields take more than one type.
            (Type::Map(map), _) if map.name.ends_with("/JSONSchemaProps") => return None,
            (Type::Map(_), Part::Each) => return None,
            (Type::Map(map), Part::Key(key)) => map.member(key),
            (Type::Map(map), Part::Index(index)) => map.member(&index.to_string()),
            (Type::List(_), Part::Index(_) | Part::Each) => Some(holder.item()),
            (Type::List(_), Part::Key(_)) | (Type::Scalar(_), _) => None,
        };
        match member {
            Some(member) => holder = member,
            None => return Some(Misfit { at, holder }),
        }
    }
    None
}

impl Misfit {
    /// Such as "`spec` has no field `containers`".
    pub(super) fn describe(&self, parts: &[Part]) -> String {
        let wanted = code(route(&parts[self.at..=self.at]).label());
        let before = route(&parts[..self.at]).label();
        let place = if before.is_empty() { "it".into() } else { code(before) };
        match self.holder {
            Type::List(_) => format!("{place} is a list, and {wanted} is not a position in it"),
            Type::Scalar(_) => format!("{place} is a single value, and a rule cannot reach into one"),
            _ => format!("{place} has no field {wanted}"),
        }
    }

    /// Whether the key is nearly that of a field.
    pub(super) fn is_typo(&self, parts: &[Part]) -> bool {
        self.holder.as_struct().zip(parts[self.at].key()).is_some_and(|(map, key)| respelt(map, key).is_some())
    }
}

fn respelt<'a>(map: &'a Struct, key: &str) -> Option<&'a str> {
    nearest(key, map.fields.iter().map(|field| &*field.name))
}

/// The path that was probably meant.
pub(super) fn repair(root: &Type, parts: &[Part]) -> Option<Vec<Part>> {
    (1..=MOST_REPAIRS).find_map(|repairs| repair_within(root, parts, repairs))
}

fn repair_within(root: &Type, parts: &[Part], repairs: usize) -> Option<Vec<Part>> {
    let Some(misfit) = misfit(root, parts) else { return Some(parts.to_vec()) };
    let repairs = repairs.checked_sub(1)?;
    candidates(root, parts, &misfit).iter().find_map(|candidate| repair_within(root, candidate, repairs))
}

/// Paths that get past the misfit, the smallest change first.
fn candidates(root: &Type, parts: &[Part], misfit: &Misfit) -> Vec<Vec<Part>> {
    let (before, from_there) = parts.split_at(misfit.at);
    let after = &from_there[1..];
    let mut candidates = Vec::new();
    match (&misfit.holder, from_there[0].key()) {
        (Type::List(_), _) => candidates.push([before, &[Part::Each], from_there].concat()),
        (Type::Scalar(_), _) => candidates.extend(with_slashes_in_key(before, from_there)),
        (Type::Map(map), Some(key)) => {
            candidates.extend(respelt(map, key).map(|field| [before, &[Part::Key(field.into())], after].concat()));
            if key.contains('.') {
                candidates
                    .push([before, &Vec::from_iter(key.split('.').map(|key| Part::Key(key.into()))), after].concat());
            }
            candidates.extend(way_to(&misfit.holder, key).map(|levels| [before, &levels, from_there].concat()));
            // A level too many, as in `/spec/data`, or a field that stands higher up.
            if after.first().and_then(Part::key).is_some_and(|next| map.field(next).is_some()) {
                candidates.push([before, after].concat());
            }
            let from_higher = (0..before.len()).rev().map(|depth| [&before[..depth], from_there].concat());
            candidates.extend(from_higher.filter(|shorter| self::misfit(root, shorter).is_none()));
            candidates.extend(way_to(root, key).map(|levels| [&levels, from_there].concat()));
        }
        _ => candidates.push([before, after].concat()),
    }
    candidates
}

/// For a key such as `nvidia.com/gpu`, which a pointer has split.
fn with_slashes_in_key(before: &[Part], rest: &[Part]) -> Option<Vec<Part>> {
    let (last, above) = before.split_last()?;
    let is_domain = |key: &&str| key.contains('.') && above.last().and_then(Part::key) != Some("data");
    let [Part::Key(name)] = rest else { return None };
    Some([above, &[Part::Key(format!("{}/{name}", last.key().filter(is_domain)?).into())]].concat())
}

/// The shortest way from a struct to another that has this field, other than through `status` or bookkeeping.
fn way_to(from: &Type, key: &str) -> Option<Vec<Part>> {
    let mut found = vec![(Vec::new(), from.resolved())];
    for next in 0..SEARCHED_STRUCTS {
        let (way, holder) = found.get(next)?.clone();
        let Some(map) = holder.as_struct() else { continue };
        if map.field(key).is_some() {
            return Some(way);
        }
        if way.iter().filter_map(Part::key).count() >= MOST_MISSING_LEVELS {
            continue;
        }
        for field in map.fields.iter().filter(|field| !matches!(&*field.name, "status" | "managedFields")) {
            let way = [&way[..], &[Part::Key(field.name.clone())]].concat();
            match field.value_type.resolved() {
                list @ Type::List(_) => found.push(([&way[..], &[Part::Each]].concat(), list.item())),
                map @ Type::Map(_) => found.push((way, map)),
                _ => {}
            }
        }
    }
    None
}
