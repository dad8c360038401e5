//! Finds where in a kind's schema some lines of a manifest can stand, when the keys above them are not shown.
//!
//! Each key that is not shown is written as [`HIDDEN`]. The search visits at most [`MOST_VISITS`] fields.

use driftlens_kube::schema::{Scalar, Type};
use driftlens_manifest::{Text, Value};

/// Stands for a key that the text does not show.
pub(crate) const HIDDEN: &str = "…";

/// The schema of a CustomResourceDefinition holds itself, and so has no end of places.
const MOST_VISITS: usize = 4_000;

/// Fields that the manifests in a diff do not have, or that would fit any text.
const NEVER_HIDDEN: [&str; 4] = ["status", "ephemeralContainers", "fieldsV1", "stringData"];

/// What one hidden key may be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HiddenKey {
    pub(crate) name: Text,
    /// Whether it holds a list, although no dash is shown.
    pub(crate) hides_list: bool,
}

/// One way to fill in the hidden keys.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    /// The outermost first.
    pub(crate) keys: Vec<HiddenKey>,
    /// Whether further keys are hidden below these, of which the schema says nothing.
    pub(crate) is_open: bool,
    /// Whether any keys would have fitted there, as among labels.
    pub(crate) takes_any_key: bool,
    /// Whether the schema says nothing at all of that place.
    pub(crate) is_untyped: bool,
}

/// Every placement of a document with hidden keys. `is_sorted` says that its keys are in alphabetical order.
pub(crate) fn placements(root: &Type, document: &Value, is_sorted: bool) -> Vec<Placement> {
    let mut search = Search { is_sorted, keys: Vec::new(), visits: 0, found: Vec::new() };
    search.visit_map(&root.resolved(), document);
    if search.visits > MOST_VISITS {
        return vec![Placement { is_open: true, ..Placement::default() }];
    }
    search.found
}

struct Search {
    is_sorted: bool,
    keys: Vec<HiddenKey>,
    visits: usize,
    found: Vec<Placement>,
}

impl Search {
    fn add(&mut self, is_open: bool, takes_any_key: bool) {
        self.found.push(Placement { keys: self.keys.clone(), is_open, takes_any_key, is_untyped: false });
    }

    fn visit_map(&mut self, map_type: &Type, map: &Value) {
        let Some(structure) = map_type.as_struct() else {
            if matches!(map_type, Type::Any) {
                let is_open = map.get(HIDDEN).is_some();
                self.found.push(Placement { keys: self.keys.clone(), is_open, takes_any_key: false, is_untyped: true });
            }
            return;
        };
        let shown = Vec::from_iter(map.entries().iter().filter(|(key, _)| &**key != HIDDEN));
        if !shown.iter().all(|(key, value)| structure.member(key).is_some_and(|member| fits(&member, value))) {
            return;
        }
        let Some(below) = map.get(HIDDEN) else { return self.add(false, structure.fields.is_empty()) };
        if structure.others.as_ref().is_some_and(|others| !matches!(others, Type::Scalar(_))) {
            self.add(true, false);
        }
        for field in &structure.fields {
            self.visits += 1;
            // The hidden key stands above the text, and so before each key that is shown beside it.
            let is_in_order =
                shown.iter().all(|(key, _)| if self.is_sorted { field.name < *key } else { field.name != *key });
            if self.visits <= MOST_VISITS && is_in_order && can_be_hidden(&field.name, below) {
                self.visit_field(&field.name, &field.value_type.resolved(), below);
            }
        }
    }

    fn visit_field(&mut self, name: &Text, field_type: &Type, value: &Value) {
        let is_list = matches!(field_type, Type::List(_));
        self.keys.push(HiddenKey { name: name.clone(), hides_list: is_list && value.as_list().is_none() });
        match value.as_list() {
            None if is_list => self.visit_map(&field_type.item(), value),
            None => self.visit_map(field_type, value),
            Some([first, others @ ..]) if is_list || matches!(field_type, Type::Any) => {
                let item_type = field_type.item();
                if others.iter().all(|item| fits(&item_type, item)) {
                    if first.as_map().is_some() {
                        self.visit_map(&item_type, first);
                    } else if fits(&item_type, first) {
                        self.add(false, false);
                    }
                }
            }
            Some(_) => {}
        }
        self.keys.pop();
    }
}

fn can_be_hidden(name: &str, below: &Value) -> bool {
    // Many short words happen to be base64.
    let is_binary = |text: &str| {
        text.len() >= 16 && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte))
    };
    if name == "binaryData" {
        return below.entries().iter().all(|(_, value)| is_binary(value.text()));
    }
    !NEVER_HIDDEN.contains(&name)
}

/// Whether a value can be of a type. One that is cut off, and so null, can be of any.
fn fits(value_type: &Type, value: &Value) -> bool {
    match (value_type, value) {
        (Type::Any | Type::Named(_), _) | (_, Value::Null) => true,
        (Type::List(_), Value::List(items)) => items.iter().all(|item| fits(&value_type.item(), item)),
        (Type::Map(structure), Value::Map(_)) => {
            let is_member = |(key, member): &(Text, Value)| structure.member(key).is_some_and(|own| fits(&own, member));
            value.entries().iter().all(is_member)
        }
        (Type::Scalar(scalar), _) => fits_scalar(*scalar, value),
        _ => false,
    }
}

fn fits_scalar(scalar: Scalar, value: &Value) -> bool {
    let is_number = value.as_f64().is_some();
    match scalar {
        Scalar::String | Scalar::Bytes | Scalar::Time => value.as_str().is_some(),
        Scalar::Integer | Scalar::Number => is_number,
        Scalar::Boolean => value.as_bool().is_some(),
        Scalar::IntOrString => is_number || value.as_str().is_some(),
        Scalar::Quantity => is_number || value.text().starts_with(|first: char| first.is_ascii_digit() || first == '.'),
    }
}
