//! What stands around the views and the lessons.

mod banners;
mod embed_bar;
mod examples_menu;
mod footer;
mod header;
mod messages;
mod paste_box;
mod recent;
mod release;
mod tabs;
mod work_actions;

pub use banners::Banners;
pub use embed_bar::EmbedBar;
pub use footer::Footer;
pub use header::Header;
pub use messages::{BrokenLink, CopyByHand, Toast};
pub use paste_box::PasteBox;
pub use release::ReleaseOffer;
