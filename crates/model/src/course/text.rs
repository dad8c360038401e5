//! Lesson Markdown, as a tree that cannot express HTML, an image or a link to anything but HTTP.

use serde::{Deserialize, Serialize};

/// A part of a lesson's text that stands on lines of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Block {
    /// Running text.
    Paragraph(Vec<Inline>),
    /// A heading, one level below the step's title.
    Heading(Vec<Inline>),
    /// A list with bullets, item by item.
    Bullets(Vec<Vec<Inline>>),
    /// A list with numbers, item by item.
    Numbers(Vec<Vec<Inline>>),
    /// Lines of code, with no line break after the last.
    Code(String),
}

/// A part of running text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Inline {
    /// Plain text.
    Text(String),
    /// Code.
    Code(String),
    /// Bold text.
    Strong(Vec<Inline>),
    /// Italic text.
    Emphasis(Vec<Inline>),
    /// A link.
    Link {
        /// What it shows.
        label: Vec<Inline>,
        /// Where it leads. It starts with `https://` or `http://`.
        url: String,
    },
}
