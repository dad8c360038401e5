//! Links: what a URL's fragment says. A browser never sends the fragment to a server.
//!
//! ```text
//! #v=1&scenario=eNqr…           a scenario: JSON, deflated in zlib's format, in base64
//! #v=1&bytes=61&text=anNv…      a code block's text in base64, for site generators; `bytes` is optional
//! #example=whole-spec           a built-in example
//! #lesson=basics/replicas       a step of a course that the page has; the step is optional
//! #course=lab.yaml&step=first   a step of a course on the page's own site; the step is optional
//! ```
//!
//! Each form may have `view=NAME`. A fragment without its `#` is also the code that an offline copy shares.

use std::fmt;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{deflate, inflate};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::{MAX_INPUT_BYTES, SCENARIO_VERSION, Scenario};

/// The newest link format that this release reads, and the one that it writes.
pub const LINK_VERSION: u32 = 1;

/// The length, in characters of the whole URL, above which chats and mail programs start to cut links.
pub const LONG_LINK: usize = 2000;

/// The most that a link may hold once it is unpacked, in bytes.
pub const MAX_LINK_BYTES: usize = MAX_INPUT_BYTES;

/// What a link opens, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// What it opens.
    pub target: Target,
    /// The name of the view, such as `erased`. Empty for the default, which a page also shows for a name it lacks.
    pub view: String,
}

/// What a link opens.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// A whole scenario.
    Scenario(Box<Scenario>),
    /// A code block's text, which [`Query::ReadBlock`](crate::worker::Query::ReadBlock) turns into a scenario.
    Block(String),
    /// The built-in example whose file has this name, without `.yaml`.
    Example(String),
    /// A course.
    Lesson {
        /// Which one.
        course: CourseSource,
        /// The step's id. Empty for the course as a whole.
        step: String,
    },
}

/// Where a course comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CourseSource {
    /// The page has it under this id: it is built in, inside the offline file, or was loaded before.
    Id(String),
    /// It is at this URL, relative to the page. The page must refuse any other origin than its own.
    Url(String),
}

/// Why a link cannot be opened or made. Its `Display` is for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkError {
    /// It was cut short or altered.
    Damaged,
    /// It is in a link format of this version.
    NewerLink(u32),
    /// It holds a scenario of this version.
    NewerScenario(u64),
    /// It holds more than [`MAX_LINK_BYTES`].
    TooLarge,
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut newer = |what: &str, version: u64, newest: u32| {
            write!(
                f,
                "This {what} is of version {version}, and this copy of Driftlens reads up to version {newest}. \
                 Open it in a newer copy."
            )
        };
        match self {
            Self::NewerLink(version) => newer("link", u64::from(*version), LINK_VERSION),
            Self::NewerScenario(version) => newer("link's scenario", *version, SCENARIO_VERSION),
            Self::Damaged => f.write_str(
                "This link is damaged. Chats and mail programs often cut long links short: \
                 copy all of it, or ask for the scenario as a file.",
            ),
            Self::TooLarge => {
                write!(f, "A link can hold {} MiB, and this scenario is larger. Use a file.", MAX_LINK_BYTES >> 20)
            }
        }
    }
}

impl std::error::Error for LinkError {}

impl Link {
    /// A link to the default view.
    pub fn to(target: Target) -> Self {
        Self { target, view: String::new() }
    }

    /// The fragment, without its `#`. A scenario that no copy would open gets no link.
    pub fn fragment(&self) -> Result<String, LinkError> {
        let view = if self.view.is_empty() { String::new() } else { format!("&view={}", escape(&self.view)) };
        // The payload comes last, so that any cut falls into what can be verified.
        Ok(match &self.target {
            Target::Scenario(scenario) => {
                let json = within_limit(serde_json::to_vec(scenario).unwrap_or_default())?;
                let packed = URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(&json, 9));
                format!("v={LINK_VERSION}{view}&scenario={packed}")
            }
            Target::Block(text) => {
                let packed = URL_SAFE_NO_PAD.encode(within_limit(text)?);
                format!("v={LINK_VERSION}{view}&bytes={}&text={packed}", text.len())
            }
            Target::Example(id) => format!("example={}{view}", escape(id)),
            Target::Lesson { course, step } => {
                let (start, separator) = match course {
                    CourseSource::Id(id) => (format!("lesson={}", escape(id)), "/"),
                    CourseSource::Url(url) => (format!("course={}", escape(url)), "&step="),
                };
                format!("{start}{}{}{view}", if step.is_empty() { "" } else { separator }, escape(step))
            }
        })
    }

    /// The whole URL. `page` is the playground's address; its query and fragment are dropped.
    pub fn url(&self, page: &str) -> Result<String, LinkError> {
        Ok(format!("{}#{}", bare_address(page), self.fragment()?))
    }

    /// Reads a whole URL, a fragment or a shared code. White space, such as a mail's line breaks, is skipped.
    ///
    /// An empty fragment and a plain anchor such as `#findings` are no link.
    pub fn parse(text: &str) -> Result<Option<Self>, LinkError> {
        let fragment = match text.split_once('#') {
            Some((_, fragment)) => fragment,
            None if text.contains("://") => "",
            None => text,
        };
        let fragment: String = fragment.split_whitespace().collect();
        if !fragment.contains('=') && !fragment.contains("%3D") {
            return Ok(None);
        }
        let fields: Vec<_> = fragment.split('&').filter_map(|field| field.split_once('=')).collect();
        let field = |name: &str| fields.iter().find(|(key, _)| *key == name).map(|(_, value)| unescape(value));
        let version = field("v").map(|version| version.parse::<u32>().map_err(|_| LinkError::Damaged)).transpose()?;
        if let Some(newer) = version.filter(|version| *version > LINK_VERSION) {
            return Err(LinkError::NewerLink(newer));
        }
        let name = |name: &str| field(name).filter(|value| !value.is_empty());
        let payload = |key: &str| if version == Some(1) { name(key) } else { None };
        let target = if let Some(packed) = payload("scenario") {
            Target::Scenario(unpack_scenario(&packed)?.into())
        } else if let Some(packed) = payload("text") {
            Target::Block(unpack_text(&packed, field("bytes"))?)
        } else if let Some(id) = name("example") {
            Target::Example(id)
        } else if let Some(path) = name("lesson") {
            let (id, step) = path.split_once('/').unwrap_or((&path, ""));
            Target::Lesson { course: CourseSource::Id(id.into()), step: step.into() }
        } else if let Some(url) = name("course") {
            Target::Lesson { course: CourseSource::Url(url), step: field("step").unwrap_or_default() }
        } else {
            return Err(LinkError::Damaged);
        };
        Ok(Some(Self { target, view: field("view").unwrap_or_default() }))
    }
}

/// An address without its query and fragment.
pub(crate) fn bare_address(page: &str) -> &str {
    page.split(['?', '#']).next().unwrap_or_default()
}

fn within_limit<T: AsRef<[u8]>>(bytes: T) -> Result<T, LinkError> {
    if bytes.as_ref().len() > MAX_LINK_BYTES { Err(LinkError::TooLarge) } else { Ok(bytes) }
}

/// Takes both alphabets, with or without padding, since site generators differ.
fn from_base64(packed: &str) -> Result<Vec<u8>, LinkError> {
    let url_safe = packed.trim_end_matches('=').replace('+', "-").replace('/', "_");
    URL_SAFE_NO_PAD.decode(url_safe).map_err(|_| LinkError::Damaged)
}

fn unpack_scenario(packed: &str) -> Result<Scenario, LinkError> {
    // One byte of room tells a scenario at the limit from one past it.
    let inflated = inflate::decompress_to_vec_zlib_with_limit(&from_base64(packed)?, MAX_LINK_BYTES + 1);
    let json = within_limit(inflated.map_err(|error| match error.status {
        inflate::TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Damaged,
    })?)?;
    let json = String::from_utf8(json).map_err(|_| LinkError::Damaged)?;
    let whole: serde_json::Value = serde_json::from_str(&json).map_err(|_| LinkError::Damaged)?;
    match whole["version"].as_u64() {
        Some(newer) if newer > u64::from(SCENARIO_VERSION) => Err(LinkError::NewerScenario(newer)),
        _ => serde_json::from_str(&json).map_err(|_| LinkError::Damaged),
    }
}

fn unpack_text(packed: &str, length: Option<String>) -> Result<String, LinkError> {
    let bytes = within_limit(from_base64(packed)?)?;
    if length.is_some_and(|length| length.parse() != Ok(bytes.len())) {
        return Err(LinkError::Damaged);
    }
    String::from_utf8(bytes).map_err(|_| LinkError::Damaged)
}

fn escape(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'/').remove(b':');
    utf8_percent_encode(text, RESERVED).collect()
}

fn unescape(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
