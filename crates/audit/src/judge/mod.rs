//! Has the engine judge each document, with its manifests and the settings nearest to it.

mod codes;
mod excerpts;
mod generators;
mod record;
mod sources;
mod tally;
pub(crate) mod upgrade;
mod worker;

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering},
};

use driftlens_core::repository::{Installation, ListedApplication, RulesText};
use driftlens_model::Scenario;
use driftlens_secrets::Secrets;

use self::{generators::Generators, sources::Sources};
pub(crate) use self::{
    tally::{Candidate, Evidence, Reason, Tally, Written},
    worker::Worker,
};
use crate::{
    File, GivenManifests, Options,
    document::Document,
    find::{Inventory, Role, excerpt, is_application},
    manifests::Manifests,
    workers,
};

/// All that the threads share.
pub(crate) struct Plan<'a> {
    pub(crate) inventory: Inventory<'a>,
    pub(crate) options: &'a Options<'a>,
    sources: Sources<'a>,
    has_one_application: bool,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(inventory: Inventory<'a>, options: &'a Options<'a>) -> Self {
        Self {
            sources: Sources::new(inventory.checkout, &inventory.paths, options.render),
            has_one_application: inventory
                .found
                .documents
                .iter()
                .filter(|(role, _)| *role == Role::Applications)
                .count()
                == 1,
            inventory,
            options,
        }
    }

    pub(crate) fn judge_all(&self) -> Tally<'a> {
        let documents = &self.inventory.found.documents;
        let done = AtomicUsize::new(0);
        let judge_batch = |worker: &mut Worker<'a, '_>, batch: &[(Role, Document<'a>)]| {
            let mut tally = Tally::default();
            for (role, document) in batch {
                tally.absorb(worker.judge(*role, document));
            }
            if let Some(progress) = self.options.progress {
                progress(done.fetch_add(batch.len(), Ordering::Relaxed) + batch.len(), documents.len());
            }
            tally
        };
        let mut all = Tally::default();
        all.skips.clone_from(&self.inventory.found.skips);
        for tally in workers::in_batches(documents, self.options.threads, || Worker::new(self), judge_batch) {
            all.absorb(tally);
        }
        all
    }

    /// The indices of the settings that hold for a file. Of several installations, they are those that share the most
    /// folders with it.
    fn settings_for(&self, file: &str) -> Range<usize> {
        let settings = &self.inventory.settings;
        let below = |folder: &str| {
            let start = settings.partition_point(|document| document.file < folder);
            start..start + settings[start..].partition_point(|document| document.file.starts_with(folder))
        };
        let mut in_folders = file.rmatch_indices('/').map(|(slash, _)| below(&file[..=slash]));
        in_folders.find(|found| !found.is_empty()).unwrap_or(0..settings.len())
    }

    /// The values of the Secrets in the checkout and in the manifests that came with it.
    pub(crate) fn secrets(&self) -> Secrets {
        let given = [self.options.desired, self.options.live].into_iter().flatten().flat_map(GivenManifests::files);
        let files = self.inventory.checkout.files().iter().chain(given);
        Secrets::in_texts(files.filter_map(File::text).filter(|text| text.contains("Secret")))
    }

    fn generators(&self, document: &Document<'_>) -> Generators {
        Generators::of(&document.text, self.inventory.checkout, self.sources.roots())
    }

    /// Desired and live.
    fn manifests(&self, application: &ListedApplication, name: &str, is_alone_in_text: bool) -> [Manifests<'a>; 2] {
        let spec = &application.spec;
        let is_only_app = self.has_one_application && is_alone_in_text;
        let among = |given: Option<&'a GivenManifests>| given?.manifests(name, spec, is_only_app);
        let desired = match among(self.options.desired) {
            Some(given) if given.is_whole() => given,
            given => {
                let own = self.sources.manifests(name, spec);
                if own.text.is_empty() { given.unwrap_or(own) } else { own }
            }
        };
        [desired, among(self.options.live).unwrap_or_default()]
    }

    pub(crate) fn scenario(&self, file: &str, line: u32) -> Option<Scenario> {
        let mut documents = self.inventory.found.documents.iter();
        let (role, document) =
            documents.find(|(role, own)| *role != Role::Annotated && own.has_line_of_file(file, line))?;
        let mut scenario =
            Scenario { title: format!("{file}:{line}"), rules: document.text.to_string(), ..Scenario::default() };
        scenario.argocd_version =
            self.options.requested_version().map(|version| version.to_string()).unwrap_or_default();
        let excerpt = excerpt::all_in(document).into_iter().find(|own| own.document.has_line_of_file(file, line));
        let is_beside_settings = excerpt.as_ref().is_some_and(|own| !own.is_setting) && !is_application(&document.text);
        if *role == Role::Settings && !is_beside_settings {
            return Some(scenario);
        }
        let generators = self.generators(document);
        let rules =
            RulesText::read(&document.text, &generators.repository, &Installation::read([], self.options.release()));
        if *role == Role::Applications && rules.is_readable() {
            let applications = rules.applications();
            let name = applications[0].name.as_deref().unwrap_or_default();
            let [desired, live] = self.manifests(&applications[0], name, applications.len() == 1);
            scenario.desired = desired.text.trim_end_matches("---\n").into();
            scenario.live = live.text.trim_end_matches("---\n").into();
            scenario.repository = (!generators.repository.is_null()).then(|| (&generators.repository).into());
        } else {
            scenario.rules = excerpt?.document.text.into_owned();
        }
        for at in self.settings_for(file) {
            scenario.rules = format!("{}\n---\n{}", scenario.rules.trim_end(), self.inventory.settings[at].text);
        }
        Some(scenario)
    }
}
