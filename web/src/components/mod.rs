//! Parts of the page that any view can use.

mod banners;
mod editor;
mod findings;
mod footer;
mod header;
mod icon;
mod pane;
mod prose;
mod toast;

pub use banners::Banners;
pub use editor::Editor;
pub use findings::Findings;
pub use footer::Footer;
pub use header::Header;
pub use icon::Icon;
pub use pane::Pane;
pub use prose::prose;
pub use toast::Toast;
