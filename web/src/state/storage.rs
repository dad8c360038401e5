//! The only way to the browser's storage. For an embed it is empty, and takes nothing.

use super::Store;
use crate::glue;

/// The record under a key. Blocked storage has none; that is reported once there is something to save.
pub(super) async fn load(store: Store, key: &str) -> Option<String> {
    if store.is_embed() { None } else { glue::load_record(key).await.ok()?.as_string() }
}

/// Stores a record, or with none removes it. The error is for the user.
pub(super) async fn save(store: Store, key: &str, json: Option<String>) -> Result<(), String> {
    if store.is_embed() {
        return Ok(());
    }
    let saved = glue::save_record(key, json).await;
    saved.map_err(|error| format!("Storage is blocked or full ({}).", glue::describe(&error)))
}
