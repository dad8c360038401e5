//! Small parts that any view can use.

mod buttons;
mod dialog;
mod headline;
mod icon;
mod long_list;
mod pill;
mod side_by_side;
mod text;
mod text_form;
mod version;

pub use buttons::{
    CopyButton, FileButton, FixButton, PasteBoxButton, PlaceLink, RuleButton, ShowMore, Switch, ViewLink,
};
pub use dialog::{Dialog, TextToCopy};
pub use headline::{Headline, Invitation};
pub use icon::{Glyph, Icon};
pub use long_list::LongList;
pub use pill::{Pill, StatusBadge, Tone};
pub use side_by_side::SideBySide;
pub use text::{Caveat, CodeBlock, Paragraph, Prose};
pub use text_form::TextForm;
pub use version::{VersionPill, VersionSelect};
