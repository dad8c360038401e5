//! Records in the browser's storage. For an embed it is empty, and takes nothing.

use serde::de::DeserializeOwned;

use super::Store;
use crate::glue::{self, BrowserError};

impl Store {
    /// The record under a key. Blocked storage has none; that is reported once there is something to save.
    pub(super) async fn load_record(self, key: &str) -> Option<String> {
        if self.is_embed() {
            return None;
        }
        glue::load_record(key).await.ok()?.as_string()
    }

    /// What the record under a key holds, if it can be read.
    pub(super) async fn load_json<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        serde_json::from_str(&self.load_record(key).await?).ok()
    }

    /// Stores a record, or with none removes it.
    pub(super) async fn save_record(self, key: &str, json: Option<String>) -> Result<(), BrowserError> {
        if !self.is_embed() {
            glue::save_record(key, json).await?;
            glue::tell_other_tabs(key);
        }
        Ok(())
    }
}
