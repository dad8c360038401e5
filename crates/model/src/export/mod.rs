//! Results as text to paste elsewhere. Whatever the user wrote stays text in Markdown, in CSV and in a shell.

mod causes;
mod command;
mod markdown;
mod summary;
mod table;

pub use command::{ArgocdCommand, Caveat, argocd_command};
pub use markdown::{fenced, plain_text};
pub use summary::result_as_markdown;
pub(crate) use table::csv_field;
pub use table::{table_as_csv, table_as_markdown};
