//! What stands around the views and the lessons.

mod banners;
mod broken;
mod copy_by_hand;
mod embed_bar;
mod footer;
mod header;
mod link_bar;
mod tabs;
mod toast;
mod work_actions;

pub use banners::Banners;
pub use broken::Broken;
pub use copy_by_hand::CopyByHand;
pub use embed_bar::EmbedBar;
pub use footer::Footer;
pub use header::Header;
pub use link_bar::LinkBar;
pub use toast::Toast;
