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

pub use banners::banners;
pub use broken::broken;
pub use copy_by_hand::copy_by_hand;
pub use embed_bar::embed_bar;
pub use footer::footer;
pub use header::header;
pub use link_bar::link_bar;
pub use toast::toast;
