//! Objects as server-side apply sees them: trees whose list items have keys and whose atomic values are leaves.

use std::collections::VecDeque;

use driftlens_manifest::{Path, Step, Value};
use litemap::LiteMap;

use super::{FieldSet, PathElement};
use crate::{
    FieldError, go,
    schema::{ItemIdentity, Scalar, Type},
};

/// A value with its type.
#[derive(Clone)]
pub struct TypedValue<'a> {
    /// The value.
    pub value: &'a Value,
    /// Its resolved type.
    pub value_type: Type,
}

/// A member of a collection that is not atomic.
struct Member<'a> {
    element: PathElement,
    step: Step,
    typed: TypedValue<'a>,
    /// Whether it is a struct's field, as opposed to a map's key or a list's item.
    is_declared: bool,
}

/// How one object differs from another.
#[derive(Debug, Default)]
pub struct Changes {
    /// What only the second has.
    pub added: FieldSet,
    /// The leaves that both have, with different values.
    pub modified: FieldSet,
    /// What only the first has.
    pub removed: FieldSet,
}

/// Where each element stands. Of two alike, the later counts. A position can be taken out without moving the others.
fn positions<'a>(members: &'a [Member<'_>]) -> LiteMap<&'a PathElement, Option<usize>> {
    let mut positions = LiteMap::new_vec();
    for (at, member) in members.iter().enumerate() {
        positions.insert(&member.element, Some(at));
    }
    positions
}

impl<'a> TypedValue<'a> {
    /// Pairs a value with its type.
    pub fn new(value: &'a Value, value_type: &Type) -> Self {
        Self { value, value_type: value_type.clone() }
    }

    fn is_leaf(&self) -> bool {
        match (self.value, &self.value_type) {
            (Value::Map(_), value_type) => value_type.as_struct().is_some_and(|map| map.is_atomic),
            (Value::List(_), Type::List(list)) => list.identity == ItemIdentity::Atomic,
            _ => true,
        }
    }

    fn element(&self, item: &Value, item_type: &Type) -> PathElement {
        let Type::List(list) = &self.value_type else { return PathElement::Value(item.clone()) };
        let ItemIdentity::Keys(keys) = &list.identity else { return PathElement::Value(item.clone()) };
        let field = |key: &driftlens_manifest::Text| {
            Some((key.clone(), item.get(key).or_else(|| item_type.field(key)?.default.as_ref())?.clone()))
        };
        PathElement::Key(keys.iter().filter_map(field).collect())
    }

    fn members(&self) -> Vec<Member<'a>> {
        let item_type = self.value_type.item();
        let member = |(step, value): (Step, &'a Value)| match step.clone() {
            Step::Key(key) => Member {
                is_declared: self
                    .value_type
                    .as_struct()
                    .is_some_and(|map| !map.is_inferred && map.field(&key).is_some()),
                typed: TypedValue { value, value_type: self.value_type.member(&key) },
                element: PathElement::Field(key),
                step,
            },
            Step::Index(_) => Member {
                element: self.element(value, &item_type),
                step,
                typed: TypedValue::new(value, &item_type),
                is_declared: false,
            },
        };
        if self.is_leaf() { Vec::new() } else { self.value.members().map(member).collect() }
    }

    /// The same kind of collection with other members.
    fn rebuilt(&self, members: impl IntoIterator<Item = (Step, Value)>) -> Value {
        match self.value {
            Value::List(_) => members.into_iter().map(|(_, item)| item).collect(),
            _ => members
                .into_iter()
                .filter_map(|(step, value)| if let Step::Key(key) = step { Some((key, value)) } else { None })
                .collect(),
        }
    }

    /// Fails where the value does not fit its type, or a list's items cannot be told apart.
    pub fn check(&self) -> Result<(), FieldError> {
        let fits = match (&self.value_type, self.value) {
            (Type::Any | Type::Named(_), _) | (_, Value::Null) => return Ok(()),
            (Type::Scalar(Scalar::Quantity | Scalar::IntOrString | Scalar::Time), value) => value.is_scalar(),
            (Type::Scalar(Scalar::Integer | Scalar::Number), value) => value.as_f64().is_some(),
            (Type::Scalar(Scalar::Boolean), value) => value.as_bool().is_some(),
            (Type::Scalar(_), value) => value.as_str().is_some(),
            (Type::List(_), value) => value.as_list().is_some(),
            (Type::Map(map), value) => value.as_map().is_some() || map.name.ends_with("/JSONSchemaProps"),
        };
        if !fits {
            return Err(go::mismatch(self.value, &self.value_type));
        }
        let (item_type, mut seen) = (self.value_type.item(), LiteMap::new_vec());
        for (step, value) in self.value.members() {
            let checked = match (&step, self.value_type.as_struct()) {
                (Step::Key(key), Some(map)) => map
                    .member(key)
                    .ok_or_else(go::unknown_field)
                    .and_then(|value_type| TypedValue { value, value_type }.check()),
                _ => match (!self.is_leaf()).then(|| self.element(value, &item_type)) {
                    Some(PathElement::Key(key)) if key.entries().is_empty() => Err(crate::Problem::NoListKeys.into()),
                    Some(element) if seen.insert(element.clone(), ()).is_some() => {
                        Err(crate::Problem::DuplicateItem.into())
                    }
                    _ => TypedValue::new(value, &item_type).check(),
                },
            };
            checked.map_err(|fault| fault.below(step))?;
        }
        Ok(())
    }

    /// The fields that applying this value claims. A struct is claimed only through its fields, unless it has none.
    pub fn fields(&self) -> FieldSet {
        let mut set = FieldSet::default();
        for Member { element, typed, is_declared, .. } in self.members() {
            let mut below = typed.fields();
            below.is_member = !is_declared || typed.is_leaf() || typed.value.as_map().is_some_and(|map| map.is_empty());
            set.insert(element, below);
        }
        set
    }

    /// Every node of the value.
    fn nodes(&self) -> FieldSet {
        let mut set = FieldSet::MEMBER;
        self.members().into_iter().for_each(|member| set.insert(member.element, member.typed.nodes()));
        set
    }

    /// What changes from this value to another of the same type.
    pub fn changes_to(&self, after: &Value) -> Changes {
        let (after, mut changes) = (TypedValue::new(after, &self.value_type), Changes::default());
        if self.value == after.value {
            return changes;
        }
        let (old, new) = (self.members(), after.members());
        let mut unmatched = positions(&new);
        let is_hollow = |typed: &TypedValue<'_>| typed.value.is_null() || !typed.is_leaf();
        changes.modified.is_member = (old.is_empty() && new.is_empty()) || !is_hollow(self) || !is_hollow(&after);
        for Member { element, typed, .. } in old {
            let Some(other) = unmatched.get_mut(&element).and_then(Option::take).map(|at| &new[at].typed) else {
                changes.removed.insert(element, typed.nodes());
                continue;
            };
            let below = typed.changes_to(other.value);
            changes.added.insert(element.clone(), below.added);
            changes.modified.insert(element.clone(), below.modified);
            changes.removed.insert(element, below.removed);
        }
        for Member { element, typed, .. } in unmatched.values().flatten().map(|at| &new[*at]) {
            changes.added.insert(element.clone(), typed.nodes());
        }
        changes
    }

    /// The outermost nodes of the value that are members of a set.
    pub fn paths(&self, set: &FieldSet) -> Vec<Path> {
        let inside = |member: Member<'_>| match set.child(&member.element) {
            Some(below) if below.is_member => vec![Path(vec![member.step])],
            Some(below) => member
                .typed
                .paths(below)
                .into_iter()
                .map(|path| Path([vec![member.step.clone()], path.0].concat()))
                .collect(),
            None => Vec::new(),
        };
        if set.has_children() {
            Path::outermost(self.members().into_iter().flat_map(inside).collect())
        } else {
            Vec::new()
        }
    }

    /// The value without the members of a set.
    pub fn without(&self, set: &FieldSet) -> Value {
        self.value.without_paths(&self.paths(set))
    }

    /// The value with another laid over it. Nothing is removed, other than inside a leaf.
    pub fn merged(&self, applied: &Value) -> Value {
        let applied = TypedValue::new(applied, &self.value_type);
        let (own, new) = (self.members(), applied.members());
        let is_same_shape = std::mem::discriminant(self.value) == std::mem::discriminant(applied.value);
        match () {
            () if own.is_empty() || self.value.identity() == applied.value.identity() => return applied.value.clone(),
            () if applied.value.is_null() => return self.value.clone(),
            () if !is_same_shape => return applied.value.clone(),
            () => {}
        }
        let (by_element, position) = (positions(&own), positions(&new));
        let merge = |member: &Member<'_>| {
            let at = by_element.get(&member.element).copied().flatten();
            at.map_or_else(|| member.typed.value.clone(), |at| own[at].typed.merged(member.typed.value))
        };

        // Applied items come in their own order. An item that only live has stays after what it followed there.
        let mut shared: VecDeque<_> = (0..new.len()).filter(|at| by_element.contains_key(&new[*at].element)).collect();
        let (mut merged, mut done) = (Vec::new(), 0);
        for member in &own {
            match position.get(&member.element).and_then(Option::as_ref) {
                None => merged.push((member.step.clone(), member.typed.value.clone())),
                Some(at) if shared.pop_front_if(|next| next == at).is_some() => {
                    merged.extend(new[done..=*at].iter().map(|member| (member.step.clone(), merge(member))));
                    done = at + 1;
                }
                Some(_) => {}
            }
        }
        merged.extend(new[done..].iter().map(|member| (member.step.clone(), merge(member))));
        self.rebuilt(merged)
    }

    /// The value without what was in `dropped` and is not in `owned`. A struct goes with the last field that is owned in it.
    pub(super) fn pruned(&self, dropped: &FieldSet, owned: &FieldSet) -> Value {
        let prune = |Member { element, step, typed, is_declared }: Member<'_>| {
            let Some(dropped) = dropped.child(&element) else { return Some((step, typed.value.clone())) };
            let holds = |set: &FieldSet| set.is_member || is_declared;
            let owned = owned.child(&element);
            if holds(dropped) && !owned.is_some_and(holds) {
                return None;
            }
            Some((step, typed.pruned(dropped, owned.unwrap_or(&FieldSet::default()))))
        };
        if self.is_leaf() || !dropped.has_children() {
            self.value.clone()
        } else {
            self.rebuilt(self.members().into_iter().filter_map(prune))
        }
    }

    /// The value with only what a set has, and the collections and list keys that lead there.
    pub fn only(&self, owned: &FieldSet) -> Value {
        self.restricted(owned, &Value::Null)
    }

    fn restricted(&self, owned: &FieldSet, key: &Value) -> Value {
        let keep = |Member { element, step, typed, is_declared }: Member<'_>| {
            let inner_key = if let PathElement::Key(key) = &element { key } else { &Value::Null };
            let is_only_a_way = is_declared && !typed.is_leaf() && typed.value.members().next().is_some();
            let kept = match owned.child(&element) {
                Some(below) => typed.restricted(below, inner_key),
                None if step.key().is_some_and(|name| key.get(name).is_some()) => typed.value.clone(),
                None if is_only_a_way || typed.value.as_list().is_some_and(|_| !typed.is_leaf()) => {
                    typed.restricted(&FieldSet::default(), inner_key)
                }
                None => return None,
            };
            Some((step, kept))
        };
        if self.is_leaf() { self.value.clone() } else { self.rebuilt(self.members().into_iter().filter_map(keep)) }
    }
}
