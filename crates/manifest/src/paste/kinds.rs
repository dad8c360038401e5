//! What can be done to a paste before it is read.

/// What surrounded the YAML.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrapper {
    /// A `>` before every line.
    Quotation,
    /// Three backticks or tildes.
    Fence,
    /// `<<EOF`.
    Heredoc,
    /// A shell prompt.
    Prompt,
    /// The `+` and `-` of a diff.
    Diff,
}

impl Wrapper {
    /// A phrase that follows what the text was taken for.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Quotation => "in a quotation",
            Self::Fence => "in a Markdown fence",
            Self::Heredoc => "in a heredoc",
            Self::Prompt => "from a terminal",
            Self::Diff => "from the new side of a diff",
        }
    }
}

/// A change that made a paste readable, and that Argo CD would not make.
///
/// What Kubernetes' own reader accepts is no repair: CRLF, a byte order mark before a document, indentation that
/// all lines share, a `...` that ends a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    /// No-break and other special spaces became plain ones.
    Spaces,
    /// A `...` that stands for lines left out was dropped.
    Ellipsis,
    /// What surrounded the YAML was taken off: a [`Wrapper`], a `...` above or below it, or a byte order mark
    /// inside a document. Or a `---` was read that Kubernetes refuses: indented, with content, or after a directive.
    Unwrapped,
    /// Warnings, log lines or progress messages of helm, kubectl or kustomize were skipped.
    ToolOutput,
    /// A line says that one of those tools failed. It was skipped, but what is left may be incomplete.
    ToolError,
}

/// What a [`Repair`] says about the text as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RepairKind {
    /// Argo CD would refuse the text, or read something else from it.
    NotAsWritten,
    /// The manifests are whole. Only a tool's messages were caught along with them.
    Chatter,
    /// The tool that printed the text failed, so no answer can rest on it.
    ToolFailed,
}

impl Repair {
    /// What it says about the text as it stands.
    pub fn kind(self) -> RepairKind {
        match self {
            Self::Spaces | Self::Ellipsis | Self::Unwrapped => RepairKind::NotAsWritten,
            Self::ToolOutput => RepairKind::Chatter,
            Self::ToolError => RepairKind::ToolFailed,
        }
    }
}
