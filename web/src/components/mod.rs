//! Parts of the page that any view can use.

mod anew;
mod copy_button;
mod dialog;
mod editor;
mod file_button;
mod findings;
mod fix_button;
mod icon;
mod inputs;
mod paged_list;
mod pane;
mod paste_help;
mod proposal;
mod prose;
mod rule_button;
mod rules_pane;
mod side_by_side;
mod status_badge;
mod text_form;

pub use anew::anew;
pub use copy_button::copy_button;
pub use dialog::{Dialog, text_to_copy};
pub use editor::Editor;
pub use file_button::FileButton;
pub use findings::Findings;
pub use fix_button::fix_button;
pub use icon::Icon;
pub use inputs::inputs;
pub use paged_list::{Listing, paged_list};
pub use pane::Pane;
pub use prose::prose;
pub use rule_button::rule_button;
pub use rules_pane::RulesPane;
pub use side_by_side::side_by_side;
pub use status_badge::status_badge;
pub use text_form::{TextForm, warning};
