//! Line icons on a 16-unit grid. They only ever stand beside words or under a label.

use driftlens_model::Severity;
use leptos::prelude::*;

/// An icon, in the colour and size of the text around it.
#[component]
pub fn Icon(glyph: Glyph) -> impl IntoView {
    view! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=glyph.path() /></svg> }
}

/// The shapes that the page has.
#[derive(Clone, Copy)]
pub enum Glyph {
    Back,
    Book,
    Bulb,
    Check,
    Chevron,
    Clock,
    Close,
    Code,
    Copy,
    Download,
    Error,
    External,
    Lens,
    Link,
    Lock,
    Maximise,
    More,
    Next,
    Note,
    Open,
    Paste,
    Pending,
    Plus,
    Reset,
    Restore,
    Theme,
    Undo,
    Wand,
    Warning,
}

impl Glyph {
    /// The icon for a finding.
    pub fn of(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Error,
            Severity::Warning => Self::Warning,
            Severity::Note => Self::Note,
        }
    }

    fn path(self) -> &'static str {
        match self {
            Self::Back => "M13 8H3m4-4L3 8l4 4",
            Self::Book => "M8 4C6.5 3 4.5 2.8 2 3v9c2.5-.2 4.5 0 6 1 1.5-1 3.5-1.2 6-1V3c-2.5-.2-4.5 0-6 1v9",
            Self::Bulb => "M6 11.5V10a4 4 0 1 1 4 0v1.5zm.5 2.5h3",
            Self::Check => "m3 8.5 3.2 3.2L13 4.5",
            Self::Chevron => "m4 6 4 4 4-4",
            Self::Clock => "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8M8 4.8V8l2.2 1.6",
            Self::Close => "m4 4 8 8m0-8-8 8",
            Self::Code => "m5 4.5-3.5 3.5L5 11.5m6-7L14.5 8 11 11.5",
            Self::Copy => "M5.5 5.5h8v8h-8zM10.5 3v-.5h-8v8H3",
            Self::Download => "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
            Self::Error => "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8M6 6l4 4m0-4-4 4",
            Self::External => "M6.5 3.5H3V13h9.5V9.5M9.5 2.5h4v4m0-4L8 8",
            Self::Lens => "M7 2a5 5 0 1 0 0 10A5 5 0 0 0 7 2m3.7 8.7L14 14M4.8 7h4.4",
            Self::Link => "m6.5 9.5 3-3M7 4.5l1-1A3.2 3.2 0 0 1 12.5 8l-1 1m-7-2-1 1A3.2 3.2 0 0 0 8 12.5l1-1",
            Self::Lock => "M3.5 7h9v6.5h-9zm2 0V5a2.5 2.5 0 0 1 5 0v2",
            Self::Maximise => "M9.5 2.5h4v4m0-4-4 4m-3 7h-4v-4m0 4 4-4",
            Self::More => "M2.5 4h11m-11 4h11m-11 4h11",
            Self::Next => "M3 8h10M9 4l4 4-4 4",
            Self::Note => "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8M8 7.5V11m0-6v.1",
            Self::Open => "M2 3.5h4L7.5 5H14v7.5H2z",
            Self::Paste => "M5.5 3H3v11h10V3h-2.5m-5-1h5v2.5h-5zm0 5.5h5m-5 3h3",
            Self::Pending => "M8 3a5 5 0 1 0 0 10A5 5 0 0 0 8 3",
            Self::Plus => "M8 3v10M3 8h10",
            Self::Reset => "M3.5 3v10m9-9.5L6 8l6.5 4.5z",
            Self::Restore => "M13.5 6.5h-4v-4m0 4 4-4m-11 7h4v4m0-4-4 4",
            Self::Theme => "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12m0-9h5M8 8h6m-6 3h5",
            Self::Undo => "M5.5 3 2.5 6l3 3m-3-3h7.5a3.5 3.5 0 0 1 0 7H7",
            Self::Wand => "m2.5 13.5 7-7M11.5 2v2m0 4v1M14 5.5h-1M7 3v1.5M13.5 11v2m-1-1h2",
            Self::Warning => "M8 2 1.5 13.5h13zm0 4.5v3m0 2v.1",
        }
    }
}
