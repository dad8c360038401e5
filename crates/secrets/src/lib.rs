//! Keeps the values of Secrets out of what is stored, shared or printed.
//!
//! ```text
//! text ── outline ──► locate ──► Secrets ──┬─► redact: a scenario with stand-ins, which evaluates as before
//!                                          └─► mask: reports, excerpts and other outgoing text
//! ```
//!
//! Text in an editor is half-typed most of the time, so Secrets are located in an outline that any text has, and not
//! in parsed documents. A document with no sign of a Secret costs a few substring searches. The rest is linear in the
//! size of the text.

mod collection;
mod encoding;
mod forms;
mod locate;
mod mask;
mod outline;
mod piece;
mod redact;
mod scenario_texts;
mod search;
mod text;

pub use collection::Secrets;
pub use mask::MaskedText;
pub use redact::redact;
