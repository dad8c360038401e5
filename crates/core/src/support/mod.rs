//! What every stage uses, and what knows nothing of Argo CD's settings.

pub(crate) mod cache;
pub(crate) mod common_kinds;
pub(crate) mod glob;
pub(crate) mod identity;
pub(crate) mod placement;
pub(crate) mod route;
pub(crate) mod sensitive;
pub(crate) mod text_diff;
pub(crate) mod words;
