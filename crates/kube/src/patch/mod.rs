//! Client-side apply's three-way merge: what the last applied, the new and the live object make together.
//!
//! kubectl sends a patch and the server applies it. Here the result is worked out directly. A field is removed when
//! it was applied before and is no longer wanted, set when it is wanted, and otherwise left as it is live.

mod json;
mod strategic;
mod twins;

use driftlens_manifest::Value;

pub use self::{json::json_merge, strategic::strategic_merge, twins::lists_with_shared_keys};

/// The three objects of a merge, or the same part of each. What one lacks is null.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    /// What was applied last.
    pub applied: &'a Value,
    /// What is applied now.
    pub wanted: &'a Value,
    /// What the cluster has.
    pub live: &'a Value,
}

impl Sides<'_> {
    fn member(self, key: &str) -> Self {
        Self { applied: &self.applied[key], wanted: &self.wanted[key], live: &self.live[key] }
    }

    /// Whether a key is neither wanted nor was applied, so that it stays as it is live.
    fn is_foreign(self, key: &str) -> bool {
        self.wanted.get(key).is_none() && self.applied.get(key).is_none()
    }
}

/// In a patch, null means remove, so nulls never arrive.
pub fn without_nulls(value: &Value) -> Value {
    let is_map = value.as_map().is_some();
    value.map_members(&mut |_, _, member| if is_map && member.is_null() { None } else { Some(without_nulls(member)) })
}
