//! The releases of Argo CD that a scenario can be answered for, and how a version is written.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize};

use crate::Place;

/// A release of Argo CD, such as 2.14.3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ArgocdVersion {
    major: u32,
    minor: u32,
    patch: u32,
}

/// A minor release that Driftlens knows.
#[derive(Clone, Copy, Debug)]
pub struct MinorRelease {
    /// The patch release that the minor's name alone stands for.
    pub default: ArgocdVersion,
    /// Whether that one was run. The others were only read.
    pub is_recorded: bool,
    /// The newest patch release whose source was read.
    pub newest: ArgocdVersion,
}

const fn minor_release(major: u32, minor: u32, default: u32, newest: u32, is_recorded: bool) -> MinorRelease {
    MinorRelease {
        default: ArgocdVersion::new(major, minor, default),
        is_recorded,
        newest: ArgocdVersion::new(major, minor, newest),
    }
}

/// The minor releases that Driftlens knows, the oldest first.
pub const MINOR_RELEASES: [MinorRelease; 9] = [
    minor_release(2, 12, 3, 13, true),
    minor_release(2, 13, 9, 9, false),
    minor_release(2, 14, 21, 21, false),
    minor_release(3, 0, 23, 23, false),
    minor_release(3, 1, 9, 16, true),
    minor_release(3, 2, 11, 11, false),
    minor_release(3, 3, 6, 14, true),
    minor_release(3, 4, 3, 7, true),
    minor_release(3, 5, 1, 1, true),
];

impl ArgocdVersion {
    /// The one that a scenario is answered for unless it names another.
    pub const NEWEST: Self = MINOR_RELEASES[MINOR_RELEASES.len() - 1].default;

    /// The release with these three numbers.
    pub const fn new(major: u32, minor: u32, patch: u32) -> Self {
        Self { major, minor, patch }
    }

    /// Its minor release, such as `2.14`.
    pub fn minor_name(self) -> String {
        format!("{}.{}", self.major, self.minor)
    }

    /// Whether the two differ at most in their patch number.
    pub fn is_same_minor(self, other: Self) -> bool {
        self.major == other.major && self.minor == other.minor
    }
}

impl fmt::Display for ArgocdVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.major, self.minor, self.patch)
    }
}

/// A version as someone asks for it, such as `3.1`, `v2.14.3` or `v3.4.3+1801122`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RequestedVersion {
    /// With patch number 0, where it has none.
    pub version: ArgocdVersion,
    has_patch: bool,
}

/// A text that is not a version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotAVersion;

impl fmt::Display for NotAVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a version of Argo CD is written like 2.14, 3.1.9 or v3.4.3")
    }
}

impl std::error::Error for NotAVersion {}

impl FromStr for RequestedVersion {
    type Err = NotAVersion;

    fn from_str(text: &str) -> Result<Self, NotAVersion> {
        let text = text.trim();
        let text = text.strip_prefix(['v', 'V']).unwrap_or(text);
        // What follows is a release candidate, a build or an image's digest.
        let numbers = text.split(['-', '+', '@']).next().unwrap_or_default();
        let (major, minor, patch) = match Vec::from_iter(numbers.split('.'))[..] {
            [major, minor] | [major, minor, "x" | "*"] => (major, minor, None),
            [major, minor, patch] => (major, minor, Some(patch)),
            _ => return Err(NotAVersion),
        };
        let number = |part: &str| part.parse().map_err(|_| NotAVersion);
        let version = ArgocdVersion::new(number(major)?, number(minor)?, number(patch.unwrap_or("0"))?);
        Ok(Self { version, has_patch: patch.is_some() })
    }
}

impl fmt::Display for RequestedVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_patch { self.version.fmt(f) } else { f.write_str(&self.version.minor_name()) }
    }
}

impl RequestedVersion {
    /// Whether its minor release is among [`MINOR_RELEASES`].
    pub fn is_known(self) -> bool {
        self.nearest().is_same_minor(self.version)
    }

    /// The release that it is answered for: itself, or the nearest that is known.
    pub fn nearest(self) -> ArgocdVersion {
        match MINOR_RELEASES.iter().find(|known| known.default.is_same_minor(self.version)) {
            Some(known) if self.has_patch => self.version.min(known.newest),
            Some(known) => known.default,
            None => {
                let older = MINOR_RELEASES.iter().rfind(|known| known.newest < self.version);
                older.map_or(MINOR_RELEASES[0].default, |known| known.newest)
            }
        }
    }
}

/// A version of Argo CD that pasted text shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ShownVersion {
    /// As a scenario's `argocdVersion` takes it.
    pub version: String,
    /// What shows it, such as "The image tag".
    pub evidence: String,
    /// Where that is.
    pub place: Place,
}

/// JSON may have a number here. JavaScript has made 3 of a 3.0 by then.
pub(crate) fn text_or_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text,
        whole if whole.is_u64() => format!("{whole}.0"),
        other => other.to_string(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;

    fn answered_for(text: &str) -> (String, bool) {
        let requested: RequestedVersion = text.parse().unwrap();
        (requested.nearest().to_string(), requested.is_known())
    }

    #[test]
    fn a_version_is_read_as_people_write_it() {
        for (text, release) in [
            ("3.4", "3.4.3"),
            ("3.4.x", "3.4.3"),
            (" v2.14.3 ", "2.14.3"),
            ("v3.0.0-rc2", "3.0.0"),
            ("v3.4.5+1801122.dirty", "3.4.5"),
            ("3.4.99", "3.4.7"),
        ] {
            assert_eq!(answered_for(text), (release.into(), true), "{text}");
        }
        for text in ["", "latest", "3", "3.", "3.1.2.4", "3,1", "99999999999.1"] {
            assert_eq!(text.parse::<RequestedVersion>(), Err(NotAVersion), "{text}");
        }
    }

    #[test]
    fn an_unknown_release_gets_the_nearest() {
        for (text, release) in [("2.9", "2.12.3"), ("2.15", "2.14.21"), ("3.10", "3.5.1"), ("4.0.1", "3.5.1")] {
            assert_eq!(answered_for(text), (release.into(), false), "{text}");
        }
        assert_eq!(ArgocdVersion::NEWEST.to_string(), crate::ARGOCD_VERSION);
    }

    #[test]
    fn json_may_have_a_number() {
        for (written, read) in [("2.14", "2.14"), ("3", "3.0"), ("3.0", "3.0"), ("\"3.10\"", "3.10"), ("null", "")] {
            let json = format!("{{\"version\": 1, \"argocdVersion\": {written}}}");
            assert_eq!(serde_json::from_str::<Scenario>(&json).unwrap().argocd_version, read);
        }
    }
}
