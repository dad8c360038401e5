//! Lists a checkout as Git would, and reads the files that an audit looks into.
//!
//! The `ignore` crate matches the patterns. Its own walker is not used, since it cannot run on WebAssembly.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::thread;

use driftlens_audit::{Content, File, MAX_FILE_BYTES, is_worth_reading};
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{Repository, git_folder, text};
use crate::machine::{Entry, FileKind};

/// The ignore files of a folder and of those above it, the outermost first.
type Ignores = Vec<Rc<Gitignore>>;

struct Folder {
    /// From the root.
    path: String,
    ignores: Ignores,
    /// Whether it is entered only because a given path lies in it.
    is_only_on_the_way: bool,
}

pub(super) struct Walk<'a> {
    repository: &'a Repository<'a>,
    given: BTreeSet<&'a str>,
    /// The folders that have a given path in them, at any depth.
    on_the_way: BTreeSet<&'a str>,
    pending: Vec<Folder>,
    files: Vec<File>,
    /// Each with where its bytes are.
    to_read: Vec<(String, PathBuf)>,
}

impl<'a> Walk<'a> {
    pub fn new(repository: &'a Repository<'a>) -> Self {
        let given = BTreeSet::from_iter(repository.paths.iter().map(String::as_str));
        let on_the_way = given.iter().flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end])).collect();
        Self { repository, given, on_the_way, pending: Vec::new(), files: Vec::new(), to_read: Vec::new() }
    }

    pub fn files(mut self) -> Vec<File> {
        let Repository { machine, root, .. } = self.repository;
        let ignores = Vec::from_iter(git_folder::excludes(*machine, root).map(|lines| patterns(root, &lines)));
        let is_only_on_the_way = !self.repository.has_marked_root && !self.given.contains("");
        self.pending.push(Folder { path: String::new(), ignores, is_only_on_the_way });
        while let Some(folder) = self.pending.pop() {
            self.enter(folder);
        }
        let read = self.read_all();
        self.files.extend(read);
        self.files
    }

    fn enter(&mut self, mut folder: Folder) {
        let machine = self.repository.machine;
        let absolute = self.repository.root.join(&folder.path);
        let entries = match machine.list(&absolute) {
            Ok(entries) => entries,
            Err(error) => return self.skip(folder.path, format!("The folder cannot be read: {error}.")),
        };
        if entries.iter().any(|entry| entry.name == ".gitignore" && entry.kind == FileKind::File)
            && let Ok(bytes) = machine.read(&absolute.join(".gitignore"), MAX_FILE_BYTES)
        {
            folder.ignores.push(patterns(&absolute, &String::from_utf8_lossy(&bytes)));
        }
        for entry in entries.iter().filter(|entry| entry.name != ".git") {
            self.visit(&folder, absolute.join(&entry.name), entry);
        }
    }

    fn visit(&mut self, parent: &Folder, absolute: PathBuf, entry: &Entry) {
        let path = if parent.path.is_empty() { entry.name.clone() } else { format!("{}/{}", parent.path, entry.name) };
        let is_given = self.given.contains(path.as_str());
        let is_ignored =
            self.repository.honours_gitignore && is_ignored(&parent.ignores, &absolute, entry.kind == FileKind::Folder);
        let is_left_out = !is_given && (parent.is_only_on_the_way || is_ignored);
        if is_left_out && !self.on_the_way.contains(path.as_str()) {
            return;
        }
        if entry.name.contains(char::REPLACEMENT_CHARACTER) && self.repository.machine.kind(&absolute).is_err() {
            return self.skip(path, "Its name is not valid UTF-8.");
        }
        match entry.kind {
            FileKind::Folder => {
                // Whoever names an ignored folder means what is in it.
                let ignores = if is_ignored { Ignores::new() } else { parent.ignores.clone() };
                self.pending.push(Folder { path, ignores, is_only_on_the_way: is_left_out });
            }
            FileKind::Link => self.follow(path, &absolute),
            FileKind::File if is_given && !is_worth_reading(&path) => {
                self.skip(path, "Its name is not that of a manifest or a template.");
            }
            kind => self.add(path, absolute, kind),
        }
    }

    /// A link to a folder is not followed: what is there is audited under its own name.
    fn follow(&mut self, path: String, link: &Path) {
        let machine = self.repository.machine;
        let target = machine.resolve(link).and_then(|target| Ok((machine.kind(&target)?, target)));
        match target {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                self.skip(path, format!("It is a symbolic link that cannot be followed: {error}."));
            }
            Err(_) if is_worth_reading(&path) => self.skip(path, "It is a symbolic link to nothing."),
            Err(_) => self.files.push(File { path, content: Content::NotRead }),
            Ok((FileKind::Folder, target)) if link.starts_with(&target) => {
                self.skip(path, "It is a symbolic link to a folder above it, which makes a loop.");
            }
            Ok((kind, target)) => {
                let would_be_read = kind == FileKind::Folder || is_worth_reading(&path);
                if would_be_read && !self.repository.contains(&target) {
                    self.skip(path, "It is a symbolic link that leads out of the checkout.");
                } else {
                    self.add(path, target, kind);
                }
            }
        }
    }

    fn add(&mut self, path: String, absolute: PathBuf, kind: FileKind) {
        if kind == FileKind::Folder || !is_worth_reading(&path) {
            self.files.push(File { path, content: Content::NotRead });
        } else if kind == FileKind::File {
            self.to_read.push((path, absolute));
        } else {
            self.skip(path, text::TextError::Special.to_string());
        }
    }

    fn skip(&mut self, path: String, reason: impl Into<String>) {
        self.files.push(File { path, content: Content::Unreadable(reason.into()) });
    }

    fn read_all(&self) -> Vec<File> {
        let machine = self.repository.machine;
        let read = |share: &[(String, PathBuf)]| {
            Vec::from_iter(share.iter().map(|(path, absolute)| File {
                path: path.clone(),
                content: text::content(text::read_regular(machine, absolute, MAX_FILE_BYTES)),
            }))
        };
        let threads = machine.threads();
        if threads <= 1 || self.to_read.is_empty() {
            return read(&self.to_read);
        }
        let shares = self.to_read.chunks(self.to_read.len().div_ceil(threads));
        thread::scope(|scope| {
            let readers = Vec::from_iter(shares.map(|share| scope.spawn(move || read(share))));
            let join = |reader: thread::ScopedJoinHandle<'_, Vec<File>>| {
                reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            readers.into_iter().flat_map(join).collect()
        })
    }
}

/// As in Git, a line that is no pattern matches nothing.
fn patterns(folder: &Path, lines: &str) -> Rc<Gitignore> {
    let mut builder = GitignoreBuilder::new(folder);
    for line in lines.trim_start_matches('\u{feff}').lines() {
        let _ = builder.add_line(None, line);
    }
    Rc::new(builder.build().unwrap_or_else(|_| Gitignore::empty()))
}

/// The nearest file with a pattern for the path decides.
fn is_ignored(ignores: &Ignores, path: &Path, is_folder: bool) -> bool {
    let mut matches = ignores.iter().rev().map(|patterns| patterns.matched(path, is_folder));
    matches.find(|found| !found.is_none()).is_some_and(|found| found.is_ignore())
}
