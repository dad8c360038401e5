//! A few words on a rounded ground.

use driftlens_model::{Severity, SyncStatus};
use leptos::prelude::*;

use super::{Glyph, Icon};

/// How good or bad something is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tone {
    /// Neither.
    #[default]
    Plain,
    /// All is well.
    Pass,
    /// It needs a look.
    Warning,
    /// It goes wrong.
    Fail,
}

impl Tone {
    /// Its CSS class.
    pub fn class(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Pass => "pass",
            Self::Warning => "warning",
            Self::Fail => "fail",
        }
    }

    /// The shape that says the same as its colour.
    pub fn glyph(self) -> Option<Glyph> {
        match self {
            Self::Plain => None,
            Self::Pass => Some(Glyph::Check),
            Self::Warning => Some(Glyph::Warning),
            Self::Fail => Some(Glyph::Error),
        }
    }
}

impl From<Option<Severity>> for Tone {
    fn from(severity: Option<Severity>) -> Self {
        match severity {
            Some(Severity::Error) => Self::Fail,
            Some(Severity::Warning) => Self::Warning,
            Some(Severity::Note) | None => Self::Plain,
        }
    }
}

impl From<SyncStatus> for Tone {
    fn from(status: SyncStatus) -> Self {
        match status {
            SyncStatus::Synced => Self::Pass,
            SyncStatus::OutOfSync => Self::Warning,
            SyncStatus::Unknown => Self::Plain,
        }
    }
}

/// A few words, with their tone's colour and shape.
#[component]
pub fn Pill(#[prop(into)] text: String, #[prop(optional, into)] tone: Tone) -> impl IntoView {
    view! {
        <span class=format!("pill {}", tone.class())>{tone.glyph().map(|glyph| view! { <Icon glyph /> })} {text}</span>
    }
}

/// Synced, OutOfSync or Unknown.
#[component]
pub fn StatusBadge(status: SyncStatus) -> impl IntoView {
    view! { <Pill text=status.to_string() tone=status /> }
}
