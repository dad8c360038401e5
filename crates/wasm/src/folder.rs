//! Holds the folder that the user has picked, and audits it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use driftlens_audit::{
    Audit, CONFIGURATION_FILE, Checkout, Configuration, ConfigurationError, Content, File, Options, UpgradeQuestion,
    is_worth_reading,
};
use driftlens_model::folder::{FileContent, FolderAnswer, FolderFile, FolderQuery, Listing};
use driftlens_model::worker::{Message, Stage};
use driftlens_model::{ARGOCD_VERSION, Input, NotAVersion, Place};

/// Sends a message to the page.
pub type Post = Rc<dyn Fn(&Message)>;

thread_local! {
    /// An audit takes only a progress callback that threads can share, which a worker's port is not.
    static POST: RefCell<Option<Post>> = const { RefCell::new(None) };
}

fn announce(done: usize, total: usize) {
    if let Some(post) = POST.with_borrow(Clone::clone) {
        post(&Message::At(Stage::Documents { done, total }));
    }
}

/// Why a query about the folder is refused.
#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("`{CONFIGURATION_FILE}`, {0}")]
    Configuration(#[from] ConfigurationError),
    #[error("`{CONFIGURATION_FILE}` was not read. {0}")]
    UnreadConfiguration(String),
    #[error("This is no version: {0}.")]
    Version(#[from] NotAVersion),
    #[error("`{0}` has no rules there that the playground can open.")]
    NoScenario(String),
    #[error("The folder has no Application, ApplicationSet or argocd-cm.")]
    NothingToJudge,
}

/// The folder, as far as it has been handed over.
#[derive(Default)]
pub struct HeldFolder {
    id: Option<u32>,
    awaited: BTreeSet<String>,
    arrived: Vec<File>,
    remotes: Vec<String>,
    /// It is made when no file is awaited any more.
    checkout: Checkout,
}

impl HeldFolder {
    /// Holds no folder yet. The progress of audits on this thread goes to `post`.
    pub fn new(post: Post) -> Self {
        POST.set(Some(post));
        Self::default()
    }

    /// Answers a query about the folder with this id.
    pub fn answer(&mut self, id: u32, query: FolderQuery) -> Result<FolderAnswer, FolderError> {
        match query {
            FolderQuery::Begin(listing) => Ok(self.begin(id, listing)),
            _ if self.id != Some(id) => Ok(FolderAnswer::NotHeld),
            FolderQuery::Add(files) => Ok(self.add(files)),
            _ if !self.awaited.is_empty() => Ok(FolderAnswer::NotHeld),
            FolderQuery::Audit { version } => self.audit(&version),
            FolderQuery::Open { version, file, line } => self.open(&version, file, line),
            FolderQuery::Upgrade { from, to } => self.upgrade(&from, &to),
        }
    }

    fn begin(&mut self, id: u32, Listing { paths, unlisted, remotes }: Listing) -> FolderAnswer {
        *self = Self { id: Some(id), remotes, ..Self::default() };
        self.arrived.extend(unlisted.into_iter().map(file_of));
        for path in paths {
            if is_worth_reading(&path) || path == CONFIGURATION_FILE {
                self.awaited.insert(path);
            } else {
                self.arrived.push(File { path, content: Content::NotRead });
            }
        }
        self.finish_if_whole();
        FolderAnswer::Wanted(self.awaited.iter().cloned().collect())
    }

    fn add(&mut self, files: Vec<FolderFile>) -> FolderAnswer {
        for file in files {
            if self.awaited.remove(&file.path) {
                self.arrived.push(file_of(file));
                self.finish_if_whole();
            }
        }
        FolderAnswer::Added
    }

    fn finish_if_whole(&mut self) {
        if self.awaited.is_empty() {
            let files = std::mem::take(&mut self.arrived);
            self.checkout = Checkout::new(files).with_remotes(self.remotes.iter().map(String::as_str));
        }
    }

    fn options(&self, version: &str) -> Result<Options<'static>, FolderError> {
        let configuration = match self.checkout.file(CONFIGURATION_FILE).map(|file| &file.content) {
            Some(Content::Text(text)) => Configuration::read(text)?,
            Some(Content::Unreadable(why)) => return Err(FolderError::UnreadConfiguration(why.clone())),
            Some(Content::NotRead) | None => Configuration::default(),
        };
        let argocd_version = if version.is_empty() { configuration.argocd_version() } else { Some(version.parse()?) };
        Ok(Options { configuration, argocd_version, progress: Some(&announce), ..Options::default() })
    }

    fn audit(&self, version: &str) -> Result<FolderAnswer, FolderError> {
        let options = self.options(version)?;
        let version = options.argocd_version.map_or(ARGOCD_VERSION.to_owned(), |asked| asked.nearest().to_string());
        Ok(FolderAnswer::Audited { report: Audit::new(&self.checkout, &options).report(), version })
    }

    fn open(&self, version: &str, file: String, line: u32) -> Result<FolderAnswer, FolderError> {
        let options = self.options(version)?;
        let Some(scenario) = Audit::new(&self.checkout, &options).scenario(&file, line) else {
            return Err(FolderError::NoScenario(file));
        };
        let place = match self.checkout.file(&file).map(|file| &file.content) {
            Some(Content::Text(text)) => find_line(text, line, &scenario.rules),
            _ => None,
        };
        Ok(FolderAnswer::Opened { scenario: scenario.into(), place })
    }

    fn upgrade(&self, from: &str, to: &str) -> Result<FolderAnswer, FolderError> {
        let options = self.options(from)?;
        let question = UpgradeQuestion { from: from.parse()?, to: to.parse()?, shows_secret_values: false };
        let upgrade = Audit::new(&self.checkout, &options).upgrade(question);
        if upgrade.judged == 0 && upgrade.report.unjudged.is_empty() {
            return Err(FolderError::NothingToJudge);
        }
        Ok(FolderAnswer::Upgrade { report: upgrade.report, files: upgrade.files })
    }
}

fn file_of(FolderFile { path, content }: FolderFile) -> File {
    match content {
        FileContent::Text(text) => File::new(path, text),
        FileContent::Unreadable(why) => File { path, content: Content::Unreadable(why) },
    }
}

/// How many lines above a line tell it from its copies.
const CONTEXT_LINES: usize = 40;

/// Where a file's line is in rules that were cut from it: the equal line with the most equal lines above it.
fn find_line(file: &str, line: u32, rules: &str) -> Option<Place> {
    let up_to_line = Vec::from_iter(file.lines().take(line as usize));
    let rules = Vec::from_iter(rules.lines());
    let equal_lines = |at: usize| {
        let pairs = rules[..=at].iter().rev().zip(up_to_line.iter().rev()).take(CONTEXT_LINES);
        pairs.take_while(|(left, right)| left.trim() == right.trim()).count()
    };
    let best = (0..rules.len()).rev().max_by_key(|at| equal_lines(*at)).filter(|at| equal_lines(*at) > 0)?;
    let indent = rules[best].bytes().take_while(|byte| *byte == b' ').count();
    Some(Place::point(Input::Rules, best as u32 + 1, indent as u32 + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_told_from_its_copy_by_those_above_it() {
        let rules = "- kind: A\n  - /spec\n- kind: B\n  - /spec\n";
        let file = format!("kind: Other\n---\n{rules}");
        assert_eq!(find_line(&file, 4, rules), Some(Place::point(Input::Rules, 2, 3)));
        assert_eq!(find_line(&file, 6, rules), Some(Place::point(Input::Rules, 4, 3)));
        assert_eq!(find_line(&file, 1, rules), None);
    }

    #[test]
    fn a_folder_is_not_audited_until_all_of_it_is_there() {
        let mut held = HeldFolder::default();
        let mut ask = |id, query| held.answer(id, query).unwrap();
        let audit = || FolderQuery::Audit { version: String::new() };
        assert_eq!(ask(1, audit()), FolderAnswer::NotHeld);

        let listing = Listing { paths: vec!["a.yaml".into(), "b.png".into()], unlisted: vec![], remotes: vec![] };
        assert_eq!(ask(1, FolderQuery::Begin(listing)), FolderAnswer::Wanted(vec!["a.yaml".into()]));
        assert_eq!(ask(1, audit()), FolderAnswer::NotHeld);

        ask(1, FolderQuery::Add(vec![FolderFile { path: "a.yaml".into(), content: FileContent::Text("a: 1".into()) }]));
        assert!(matches!(ask(1, audit()), FolderAnswer::Audited { report, .. } if report.summary.files == 2));
        assert_eq!(ask(2, audit()), FolderAnswer::NotHeld);
    }
}
