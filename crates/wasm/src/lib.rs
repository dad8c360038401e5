//! The engine for the browser. [`Worker`] holds all the logic, and the `worker` binary ties it to `postMessage`.

mod answer;
mod courses;
mod folder;
pub mod vocabulary;
mod worker;

pub use worker::Worker;
