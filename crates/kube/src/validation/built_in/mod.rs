//! Walks an object along its type, and holds each struct against its lines of the table.

mod constraint;
mod relations;
mod table;

use driftlens_manifest::Value;
use rustc_hash::FxHashMap;

pub(crate) use self::relations::sends_empty_parameters;
pub use self::relations::{ANNOTATION_LIMIT, annotation_bytes};
use self::{
    relations::Context,
    table::{CONSTRAINTS, Constraint, Test},
};
use super::{field::Field, refusal::Violation, update::Update};
use crate::schema::{self, Kind, Scalar, Struct, Type};

/// Fields that the schema calls required, and that the server does without.
const NOT_REQUIRED: [&str; 7] = ["apiGroup", "endpoints", "limits", "rules", "serviceName", "status", "service"];

/// A write does not change the status, and only some metadata is checked, by lines of the type that holds it.
const NOT_WALKED: [&str; 2] = ["metadata", "status"];

/// Of a custom kind, this checks the metadata.
pub(super) fn check(update: Update<'_>, kind: &Kind) -> Vec<Violation> {
    CONSTRAINTS.with(|table| {
        let mut walk = Walk { table, context: Context::new(update) };
        let root = Field::root(update.object);
        if kind.is_built_in() {
            walk.apply_lines("built-in", &root, &Type::Any);
        } else if kind.origin == schema::Origin::Definition {
            walk.apply_lines("custom", &root, &Type::Any);
        }
        walk.apply_lines("any", &root, &Type::Any);
        // Another version's type may demand what this one did not.
        if kind.is_built_in() && kind.stand_in.is_none() {
            walk.visit(&root, &kind.root);
        }
        walk.context.found
    })
}

struct Walk<'a> {
    table: &'a FxHashMap<&'static str, Vec<Constraint>>,
    context: Context<'a>,
}

impl<'a> Walk<'a> {
    fn lines(&self, type_name: &str) -> &'a [Constraint] {
        self.table.get(type_name).map_or(&[], Vec::as_slice)
    }

    fn visit(&mut self, field: &Field<'_>, field_type: &Type) {
        match (field_type, field.value) {
            (Type::List(_), Value::List(_)) => {
                let item_type = field_type.item();
                if item_type.as_struct().is_some() {
                    field.members().iter().for_each(|item| self.visit(item, &item_type));
                }
            }
            (Type::Map(map), Value::Map(_)) if map.is_built_in() && !map.is_json_schema() => {
                self.apply_lines(map.name, field, field_type);
                self.require_declared(field, map);
                self.visit_remaining(field, field_type, self.lines(map.name));
            }
            _ => {}
        }
    }

    fn apply_lines(&mut self, type_name: &str, holder: &Field<'_>, holder_type: &Type) {
        for line in self.lines(type_name) {
            if matches!(line.test, Test::Walk) {
                for inner in holder.all(line.field) {
                    self.visit(&inner, &holder_type.at(&inner.path[holder.path.len()..]));
                }
            } else {
                let found = line.check(holder, holder_type, &mut self.context);
                self.context.found.extend(found);
            }
        }
    }

    fn visit_remaining(&mut self, holder: &Field<'_>, holder_type: &Type, lines: &[Constraint]) {
        for (key, _) in holder.value.entries().iter().filter(|(_, member)| !member.is_scalar()) {
            let was_walked =
                lines.iter().any(|line| matches!(line.test, Test::Walk) && line.field.split('[').next() == Some(key));
            if !was_walked && !NOT_WALKED.contains(&&**key) {
                self.visit(&holder.key(key), &holder_type.member(key));
            }
        }
    }

    /// What the schema calls required, unless the table has its own line for it.
    fn require_declared(&mut self, holder: &Field<'_>, map: &Struct) {
        let lines = self.lines(map.name);
        for declared in map.fields.iter().filter(|field| field.is_required && !NOT_REQUIRED.contains(&&*field.name)) {
            let name = &*declared.name;
            // Go writes an empty string for one that is left out, and a name is never empty.
            let is_name = name == "name" && matches!(declared.value_type, Type::Scalar(Scalar::String));
            let is_missing = holder.value[name].is_null() || (is_name && holder.value[name].text().is_empty());
            if is_missing && !lines.iter().any(|line| line.field == name && matches!(line.test, Test::Required)) {
                self.context.found.push(holder.key(name).required(""));
            }
        }
    }
}
