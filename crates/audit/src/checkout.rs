//! The files of a repository.

use std::collections::BTreeMap;

/// The size past which a file need not be read.
pub const MAX_FILE_BYTES: usize = driftlens_model::MAX_INPUT_BYTES;

/// The endings of files that are YAML or JSON.
const MANIFEST_ENDINGS: [&str; 3] = [".yaml", ".yml", ".json"];
/// The endings of files that make YAML, and may have rules in them.
const TEMPLATE_ENDINGS: [&str; 11] =
    [".tpl", ".tmpl", ".gotmpl", ".template", ".tftpl", ".j2", ".jinja", ".jsonnet", ".libsonnet", ".tf", ".cue"];
/// A kustomization can make a key of argocd-cm from a file of the key's name.
const KEY_NAMES: [&str; 4] =
    ["resource.customizations", "resource.compareoptions", "resource.exclusions", "resource.inclusions"];

pub(crate) const KUSTOMIZATIONS: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// A position in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Location<'a> {
    pub(crate) file: &'a str,
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl<'a> Location<'a> {
    pub(crate) fn start_of(file: &'a str) -> Self {
        Self { file, line: 1, column: 1 }
    }
}

/// Whether an audit looks into a file with this name. Of any other, it needs only the path.
pub fn is_worth_reading(path: &str) -> bool {
    is_manifest_file(path)
        || TEMPLATE_ENDINGS.iter().any(|ending| path.ends_with(ending))
        || KUSTOMIZATIONS.contains(&name_of(path))
        || KEY_NAMES.iter().any(|key| name_of(path).starts_with(key))
        || path.ends_with(".env")
}

pub(crate) fn is_manifest_file(path: &str) -> bool {
    MANIFEST_ENDINGS.iter().any(|ending| path.ends_with(ending))
}

pub(crate) fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub(crate) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Whether a path is a folder or file, or lies below it.
pub(crate) fn is_within(path: &str, outer: &str) -> bool {
    outer.is_empty() || path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// A path from a folder, without `.` and `..`. Nothing, if it leaves the checkout.
pub(crate) fn join(folder: &str, relative: &str) -> Option<String> {
    let mut names = Vec::new();
    for name in folder.split('/').chain(relative.split('/')) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()?),
            name => names.push(name),
        }
    }
    Some(names.join("/"))
}

/// One file.
#[derive(Clone, Debug)]
pub struct File {
    /// From the root of the checkout, with `/` between folders.
    pub path: String,
    /// What it holds.
    pub content: Content,
}

/// What is known of a file's contents.
#[derive(Clone, Debug)]
pub enum Content {
    /// All of it.
    Text(String),
    /// Nothing, since it is not [worth reading](is_worth_reading).
    NotRead,
    /// Why it could not be read, as a sentence. It is listed as skipped. The path may be that of a folder or a link.
    Unreadable(String),
}

impl File {
    /// A file that was read.
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), content: Content::Text(text.into()) }
    }

    /// Without a byte order mark.
    pub(crate) fn text(&self) -> Option<&str> {
        let Content::Text(text) = &self.content else { return None };
        Some(text.strip_prefix('\u{feff}').unwrap_or(text))
    }
}

/// The files of a repository.
#[derive(Clone, Debug, Default)]
pub struct Checkout {
    /// Sorted by path.
    files: Vec<File>,
    remotes: Vec<String>,
}

/// The host and path of a repository, whichever way its URL is written.
fn repository_name(url: &str) -> String {
    let url = url.trim().to_ascii_lowercase();
    let (has_scheme, rest) = url.split_once("://").map_or((false, &*url), |(_, rest)| (true, rest));
    let (host, path) = rest.split_once(if has_scheme { '/' } else { ':' }).unwrap_or((rest, ""));
    let host = host.rsplit('@').next().and_then(|host| host.split(':').next()).unwrap_or(host);
    format!("{host}/{}", path.trim_matches('/').trim_end_matches(".git"))
}

impl Checkout {
    /// The files come in any order.
    pub fn new(mut files: Vec<File>) -> Self {
        files.sort_by(|left, right| left.path.cmp(&right.path));
        files.dedup_by(|left, right| left.path == right.path);
        Self { files, remotes: Vec::new() }
    }

    /// With the URLs of its Git remotes. A source with another `repoURL` is then not looked for here.
    #[must_use]
    pub fn with_remotes<'a>(self, urls: impl IntoIterator<Item = &'a str>) -> Self {
        // A clone of a local folder does not show which repository it is.
        let is_remote = |url: &&str| url.contains(':') && !url.starts_with("file:") && !url.contains('\\');
        Self { remotes: urls.into_iter().filter(is_remote).map(repository_name).collect(), ..self }
    }

    /// Sorted by path.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// The file at a path.
    pub fn file(&self, path: &str) -> Option<&File> {
        self.files.binary_search_by(|file| file.path.as_str().cmp(path)).ok().map(|at| &self.files[at])
    }

    /// The file at a path that starts in a folder.
    pub(crate) fn file_in(&self, folder: &str, relative: &str) -> Option<&File> {
        self.file(&join(folder, relative)?)
    }

    /// The new path of each file that has moved, with its text unchanged, by its earlier path.
    pub fn moves_since<'a>(&'a self, earlier: &'a Self) -> BTreeMap<&'a str, &'a str> {
        let mut added = BTreeMap::<&str, Vec<&str>>::new();
        for (path, text) in self.texts_not_in(earlier).rev() {
            added.entry(text).or_default().push(path);
        }
        earlier.texts_not_in(self).filter_map(|(path, text)| Some((path, added.get_mut(text)?.pop()?))).collect()
    }

    /// The path and the text of each file at a path that another checkout lacks.
    fn texts_not_in(&self, other: &Self) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        let own = self.files.iter().filter(|file| other.file(&file.path).is_none());
        own.filter_map(|file| Some((file.path.as_str(), file.text()?)))
    }

    /// The files whose path starts with a text.
    pub(crate) fn starting_with(&self, start: &str) -> &[File] {
        let rest = &self.files[self.files.partition_point(|file| file.path.as_str() < start)..];
        &rest[..rest.partition_point(|file| file.path.starts_with(start))]
    }

    /// The files in a folder, at any depth.
    pub(crate) fn below(&self, folder: &str) -> &[File] {
        if folder.is_empty() { &self.files } else { self.starting_with(&format!("{folder}/")) }
    }

    /// Whether the remotes leave it open that a URL is this repository's.
    pub(crate) fn may_be(&self, url: &str) -> bool {
        let is_placeholder = !url.contains(':') || url.contains(['{', '<', '$']);
        self.remotes.is_empty() || is_placeholder || self.remotes.contains(&repository_name(url))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repository_is_the_same_however_its_url_is_written() {
        let checkout = Checkout::default().with_remotes(["git@git.example.com:Team/platform.git"]);
        for url in
            ["https://git.example.com/team/platform", "ssh://git@git.example.com:22/team/platform.git/", "{{ .url }}"]
        {
            assert!(checkout.may_be(url), "{url}");
        }
        assert!(!checkout.may_be("https://git.example.com/team/other.git"));
    }

    #[test]
    fn a_path_cannot_leave_the_checkout() {
        assert_eq!(join("a/b", "../c/./d/").as_deref(), Some("a/c/d"));
        assert_eq!(join("a", "../../c"), None);
    }
}
