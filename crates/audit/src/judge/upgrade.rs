//! The upgrade report on every Application of a checkout.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::atomic::{AtomicUsize, Ordering},
};

use driftlens_core::{
    Engine,
    release::Release,
    repository::{Installation, RulesText},
};
use driftlens_model::{
    FileId, Input, Place, RequestedVersion, Scenario,
    upgrade::{Unjudged, UpgradeReport},
};

use super::Plan;
use crate::{
    File,
    document::Document,
    find::Role,
    manifests::{Charts, Manifests, Origin},
    workers,
};

/// Which upgrade to report on.
#[derive(Clone, Copy)]
pub struct UpgradeQuestion {
    /// The release that runs now.
    pub from: RequestedVersion,
    /// The release that is to run.
    pub to: RequestedVersion,
    /// Whether sentences may quote the values of Secrets.
    pub shows_secret_values: bool,
}

/// The upgrade report on a checkout.
#[derive(Default)]
pub struct CheckoutUpgrade {
    /// Each place is a point in a file. Its cures have snippets and no edits.
    pub report: UpgradeReport,
    /// A place's `file` is an index in these.
    pub files: Vec<String>,
    /// How many Applications and settings were looked at.
    pub judged: usize,
}

/// One scenario's report, with the file of each subject that has a place.
#[derive(Default)]
struct Part<'a> {
    report: UpgradeReport,
    files: Vec<&'a str>,
    rendered_charts: Charts,
}

/// Desired, live and the rules of one Application.
struct Texts<'a> {
    desired: Manifests<'a>,
    live: Manifests<'a>,
    rules: Manifests<'a>,
}

impl<'a> Plan<'a> {
    pub(crate) fn upgrade(&self, question: UpgradeQuestion) -> CheckoutUpgrade {
        let documents = &self.inventory.found.documents;
        let has_applications = documents.iter().any(|(role, _)| *role == Role::Applications);
        let new_engine = || if question.shows_secret_values { Engine::with_secret_values() } else { Engine::default() };
        let done = AtomicUsize::new(0);
        let tell_progress = || {
            if let Some(progress) = self.options.progress {
                progress(done.load(Ordering::Relaxed), documents.len());
            }
        };
        let judge_batch = |engine: &mut Engine, batch: &[(Role, Document<'a>)]| {
            let mut parts = Vec::new();
            for (role, document) in batch {
                // Settings are judged with each Application, where there is one.
                if *role == Role::Applications || (*role == Role::Settings && !has_applications) {
                    parts.extend(self.upgrade_document(engine, document, question, &tell_progress));
                }
                done.fetch_add(1, Ordering::Relaxed);
                tell_progress();
            }
            parts
        };
        let mut all = CheckoutUpgrade::default();
        let mut ids = BTreeMap::new();
        let mut rendered = Charts::default();
        for mut part in
            workers::in_batches(documents, self.options.threads, new_engine, judge_batch).into_iter().flatten()
        {
            rendered.absorb(std::mem::take(&mut part.rendered_charts));
            all.absorb(part, &mut ids);
        }
        all.report.from = question.from.nearest().to_string();
        all.report.to = question.to.nearest().to_string();
        all.report
            .unjudged
            .extend(self.unread(&rendered).into_iter().map(|reason| Unjudged { application: None, reason }));
        all.report.finish();
        all
    }

    /// A sentence for each file that may hold an Application or a manifest, and could not be read.
    fn unread(&self, rendered: &Charts) -> Vec<String> {
        // The Applications that a chart makes are not judged, even where it is rendered.
        let is_covered = |file: &str| {
            let text = self.inventory.checkout.file(file).and_then(File::text);
            rendered.has_template(file) && text.is_some_and(|text| !text.contains("kind: Application"))
        };
        let skips = Vec::from_iter(self.inventory.found.skips.iter().filter(|skip| !is_covered(skip.location.file)));
        let skipped_files = BTreeSet::from_iter(skips.iter().map(|skip| skip.location.file));
        let mut unread =
            Vec::from_iter(skips.iter().map(|skip| format!("`{}` was skipped. {}", skip.location.file, skip.reason)));
        for (role, document) in &self.inventory.found.documents {
            let is_skipped = skipped_files.contains(document.file);
            if *role == Role::Excerpts && document.text.contains("kind: Application") && !is_skipped {
                unread.push(format!("`{}` has an Application in a template or in other text.", document.file));
            }
        }
        unread.dedup();
        unread
    }

    fn rules_with_settings(&self, document: &Document<'a>) -> Manifests<'a> {
        let settings = self.inventory.settings[self.settings_for(document.file)].iter();
        let others = settings.filter(|other| other.location(1, 1) != document.location(1, 1));
        let mut rules = Manifests::default();
        for part in [document].into_iter().chain(others) {
            let start = part.location(1, 1);
            rules.add(&part.text, if part.is_put_together() { Origin::MadeFrom(start) } else { Origin::From(start) });
        }
        rules
    }

    fn upgrade_document(
        &self,
        engine: &mut Engine,
        document: &Document<'a>,
        question: UpgradeQuestion,
        tell_progress: &dyn Fn(),
    ) -> Vec<Part<'a>> {
        let generators = self.generators(document);
        let installation = Installation::read([], Release::new(question.from.nearest()));
        let rules = RulesText::read(&document.text, &generators.repository, &installation);
        if !rules.is_readable() {
            let reason = format!("`{}` is a template, or not valid YAML.", document.file);
            let report =
                UpgradeReport { unjudged: vec![Unjudged { application: None, reason }], ..UpgradeReport::default() };
            return vec![Part { report, ..Part::default() }];
        }
        let applications = rules.applications();
        let mut parts = Vec::new();
        for application in &applications {
            let name = application.name.as_deref().or(rules.name()).unwrap_or_default();
            let [desired, live] = self.manifests(application, name, applications.len() == 1);
            let texts = Texts { desired, live, rules: self.rules_with_settings(document) };
            let scenario = Scenario {
                application: application.name.clone().unwrap_or_default(),
                rules: texts.rules.text.clone(),
                desired: texts.desired.text.clone(),
                live: texts.live.text.clone(),
                repository: (!generators.repository.is_null()).then(|| (&generators.repository).into()),
                ..Scenario::default()
            };
            let mut report = engine.upgrade(&scenario, question.from, question.to);
            let open = texts.what_is_missing().map(str::to_owned);
            report.unjudged.extend(open.map(|reason| Unjudged { application: application.name.clone(), reason }));
            parts.push(texts.locate(report));
            // One set can take long, and silence looks like a hang.
            tell_progress();
        }
        parts
    }
}

impl<'a> Texts<'a> {
    fn what_is_missing(&self) -> Option<&'static str> {
        if !self.desired.render_errors.is_empty() {
            Some("Rendering its source failed. `driftlens audit --render` prints the error.")
        } else if self.desired.needs_rendering {
            Some("Its Helm chart or kustomization was not rendered. `--render` does that.")
        } else if self.desired.is_partial && !self.desired.text.is_empty() {
            Some("Only some of its desired manifests are known.")
        } else if self.live.is_partial {
            Some("Its live manifests were told only by their namespace.")
        } else {
            None
        }
    }

    /// Turns places in these texts into places in files.
    fn locate(self, mut report: UpgradeReport) -> Part<'a> {
        let mut files = Vec::new();
        for change in &mut report.changes {
            // What only live has may be in the part of Git that is not known.
            if self.desired.is_partial {
                change.subjects.retain(|subject| subject.place.is_none_or(|place| place.input != Input::Live));
            }
            change.cures.iter_mut().for_each(|offered| offered.cure.edits.clear());
            for subject in &mut change.subjects {
                let Some(place) = subject.place.take() else { continue };
                let text = match place.input {
                    Input::Desired => &self.desired,
                    Input::Live => &self.live,
                    _ => &self.rules,
                };
                if let Some(location) = text.location(place.line, place.column) {
                    subject.place = Some(Place::point(place.input, location.line, location.column));
                    files.push(location.file);
                }
            }
        }
        report.changes.retain(|change| !change.subjects.is_empty());
        Part { report, files, rendered_charts: self.desired.rendered_charts }
    }
}

impl CheckoutUpgrade {
    fn absorb<'a>(&mut self, Part { mut report, files, .. }: Part<'a>, ids: &mut BTreeMap<&'a str, FileId>) {
        let subjects = report.changes.iter_mut().flat_map(|change| &mut change.subjects);
        for (place, file) in subjects.filter_map(|subject| subject.place.as_mut()).zip(files) {
            place.file = Some(*ids.entry(file).or_insert_with(|| {
                self.files.push(file.into());
                FileId(self.files.len() as u32 - 1)
            }));
        }
        self.report.absorb(report);
        self.judged += 1;
    }
}
