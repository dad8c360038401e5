//! Parts of the page that any view can use.

mod banners;
mod copy_by_hand;
mod dialog;
mod editor;
mod findings;
mod fix_button;
mod footer;
mod header;
mod icon;
mod pane;
mod proposal;
mod prose;
mod toast;

pub use banners::Banners;
pub use copy_by_hand::CopyByHand;
pub use dialog::Dialog;
pub use editor::Editor;
pub use findings::Findings;
pub use fix_button::fix_button;
pub use footer::Footer;
pub use header::Header;
pub use icon::Icon;
pub use pane::Pane;
pub use prose::prose;
pub use toast::Toast;
