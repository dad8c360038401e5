//! What a value looks like, and how it merges.

use std::{cell::OnceCell, fmt, rc::Rc};

use driftlens_manifest::{Step, Text, Value, same_text};

use super::named;

/// Up to here, looking at each name's length is quicker than a binary search, which compares their bytes.
const MOST_SCANNED: usize = 48;

/// What a value looks like, and how it merges.
#[derive(Clone, Debug)]
pub enum Type {
    /// Anything. Its maps merge by key, and its lists are replaced.
    Any,
    /// A scalar.
    Scalar(Scalar),
    /// A list.
    List(Rc<List>),
    /// A struct or a map.
    Map(Rc<Struct>),
    /// A built-in struct that has not been looked up yet. [`Type::resolved`] does that.
    Named(Rc<Reference>),
}

/// The types of scalars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are OpenAPI's own words")]
pub enum Scalar {
    String,
    Integer,
    Number,
    Boolean,
    Bytes,
    Quantity,
    IntOrString,
    Time,
}

/// A list's type.
#[derive(Debug)]
pub struct List {
    /// Its items' type.
    pub item: Type,
    /// How server-side apply tells its items apart.
    pub identity: ItemIdentity,
}

/// `x-kubernetes-list-type`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ItemIdentity {
    /// It does not: the list is one value.
    Atomic,
    /// By their own value.
    Set,
    /// By these fields.
    Keys(Vec<Text>),
}

/// A struct's or a map's type.
#[derive(Clone, Debug, Default)]
pub struct Struct {
    /// The name of a built-in struct, such as `core/v1/PodSpec`.
    pub name: &'static str,
    /// In the order of their names.
    pub fields: Vec<Field>,
    /// The type under any other key, if other keys are allowed.
    pub others: Option<Type>,
    /// Whether server-side apply treats it as one value.
    pub is_atomic: bool,
    /// Whether its fields were only inferred, and are to be treated as a map's keys.
    pub is_inferred: bool,
}

/// A field of a struct.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its key.
    pub name: Text,
    /// Its type.
    pub value_type: Type,
    /// The default that the schema states.
    pub default: Option<Value>,
    /// Whether the API server refuses an object without it.
    pub is_required: bool,
    /// What becomes of its zero value.
    pub zero: Zero,
    /// How strategic merge treats it.
    pub patch: PatchStrategy,
}

/// What becomes of a field that is zero, empty or null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zero {
    /// It is dropped.
    Dropped,
    /// It is kept where it was given. In a custom resource, this is a field that can be null.
    Kept,
    /// It is written even where it was not given.
    Always,
}

/// `x-kubernetes-patch-strategy`.
#[derive(Clone, Debug, Default)]
pub struct PatchStrategy {
    /// The key by which a list's items merge. Empty for a list of scalars that merges.
    pub merge_key: Option<Text>,
    /// Whether keys that the patch does not have are cleared.
    pub retains_keys: bool,
    /// Whether a map is replaced whole.
    pub replaces: bool,
}

impl Field {
    pub(super) fn new(name: impl Into<Text>, value_type: Type) -> Self {
        Self {
            name: name.into(),
            value_type,
            default: None,
            is_required: false,
            zero: Zero::Dropped,
            patch: PatchStrategy::default(),
        }
    }
}

impl Struct {
    /// Whether a Go struct defines it.
    pub fn is_built_in(&self) -> bool {
        !self.name.is_empty()
    }

    /// Whether it is the schema inside a CustomResourceDefinition. A few fields there hold either such a schema, or
    /// else a list or a boolean.
    pub(crate) fn is_json_schema(&self) -> bool {
        self.name.ends_with("/JSONSchemaProps")
    }

    /// The field with this key.
    pub fn field(&self, name: &str) -> Option<&Field> {
        if self.fields.len() <= MOST_SCANNED {
            return self.fields.iter().find(|field| same_text(&field.name, name));
        }
        self.fields.binary_search_by(|field| (*field.name).cmp(name)).ok().map(|at| &self.fields[at])
    }

    /// The type under a key, unless that key is not allowed.
    pub fn member(&self, name: &str) -> Option<Type> {
        self.field(name).map(|field| &field.value_type).or(self.others.as_ref()).map(Type::resolved)
    }
}

/// The name of a built-in struct, and that struct from the first time that it is needed.
pub struct Reference {
    pub(super) name: &'static str,
    target: OnceCell<Type>,
}

/// A struct can hold itself, so only its name is shown.
impl fmt::Debug for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Type {
    pub(super) fn reference(name: &'static str) -> Self {
        Self::Named(Rc::new(Reference { name, target: OnceCell::new() }))
    }

    /// This type, looked up if it is only a name.
    #[must_use]
    pub fn resolved(&self) -> Self {
        match self {
            Self::Named(reference) => {
                reference.target.get_or_init(|| named(reference.name).unwrap_or(Self::Any)).clone()
            }
            other => other.clone(),
        }
    }

    /// The struct or map, if this is a resolved one.
    pub fn as_struct(&self) -> Option<&Struct> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }

    /// The declared field with this key.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.as_struct()?.field(name)
    }

    /// The resolved type under a key. Below what has no type, anything goes.
    #[must_use]
    pub fn member(&self, name: &str) -> Self {
        self.as_struct().and_then(|map| map.member(name)).unwrap_or(Self::Any)
    }

    /// The resolved type of a list's items.
    #[must_use]
    pub fn item(&self) -> Self {
        if let Self::List(list) = self { list.item.resolved() } else { Self::Any }
    }

    /// The resolved type at the end of a path.
    #[must_use]
    pub fn at(&self, path: &[Step]) -> Self {
        path.iter().fold(self.clone(), |outer, step| step.key().map_or_else(|| outer.item(), |key| outer.member(key)))
    }
}
