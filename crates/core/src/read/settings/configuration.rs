//! One installation and any number of Applications, from which the settings of one app are chosen.

use std::{cell::OnceCell, rc::Rc};

use driftlens_manifest::{Node, Value};
use driftlens_model::{Place, Reading};
use rustc_hash::FxHashSet;

use super::{
    Application, Installation, Settings,
    application_source::{self, ApplicationSource, NamedApplication},
    sorter::Sorter,
};
use crate::{
    read::{InputText, Problem, appset::ApplicationSet},
    release::Release,
    support::{identity::Identity, words::code},
};

/// Everything that some texts configure.
pub(crate) struct Configuration {
    pub(crate) installation: Rc<Installation>,
    /// In the order of the texts.
    applications: Vec<ApplicationSource>,
    /// Their names, from when they are first asked for. An audit asks once for each.
    names: OnceCell<Vec<String>>,
    /// The copies from the cluster of Applications that a set here makes. Their rules are the set's to say.
    pub(crate) live_applications: Vec<Node>,
    /// Overrides for the default waves, from Helm values.
    pub(crate) sync_waves: Value,
    readings: Vec<Reading>,
    /// The documents that cannot have comments: JSON, and what the web UI or the API server printed.
    pub(crate) commentless: Vec<Place>,
    pub(crate) problems: Vec<Problem>,
    is_incomplete: bool,
}

impl Configuration {
    pub(crate) fn read(
        texts: &[&InputText],
        resource: Option<&Identity>,
        repository: &Value,
        release: Release,
    ) -> Self {
        let mut sorter = Sorter::new(resource, repository, release);
        for text in texts {
            sorter.reader.is_incomplete |= text.is_unreadable;
            for document in text.objects() {
                sorter.add(&document, text);
            }
        }
        let Sorter { sources, applications, sync_waves, readings, commentless, reader, .. } = sorter;
        let (applications, live_applications) = application_source::part_live_copies(applications);
        Self {
            installation: Rc::new(Installation::read(sources, release)),
            applications,
            names: OnceCell::new(),
            live_applications,
            sync_waves,
            readings,
            commentless,
            problems: reader.problems,
            is_incomplete: reader.is_incomplete,
        }
    }

    pub(crate) fn sets(&self) -> impl Iterator<Item = &ApplicationSet> {
        self.applications.iter().filter_map(|source| source.set.as_deref())
    }

    /// Each name once. One that installs Argo CD comes last, as it is seldom the one meant.
    pub(crate) fn named_applications(&self) -> Vec<NamedApplication<'_>> {
        let mut named = Vec::from_iter(self.applications.iter().enumerate().flat_map(|(at, source)| source.named(at)));
        let mut seen = FxHashSet::default();
        named.retain(|application| seen.insert(application.name));
        named.sort_by_key(|application| application.installs_argocd);
        named
    }

    pub(crate) fn application_names(&self) -> Vec<&str> {
        let find_all = || self.named_applications().iter().map(|application| application.name.to_owned()).collect();
        self.names.get_or_init(find_all).iter().map(String::as_str).collect()
    }

    /// The settings of the first of the `wanted` Applications that is here, or else of the first of all.
    pub(crate) fn settings(&self, wanted: &[&str]) -> Settings {
        let names = self.application_names();
        let chosen = wanted.iter().find(|name| names.contains(name)).or(names.first()).copied();
        let listed = Vec::from_iter(self.applications.iter().map(|source| source.application(chosen)));
        let in_use = match chosen {
            Some(_) => listed.iter().find(|application| application.name() == chosen),
            None => listed.iter().find(|application| application.spec.is_some()).or(listed.first()),
        };
        let in_use = in_use.cloned().unwrap_or_else(|| Rc::new(Application::absent(self.installation.release)));
        let mut settings = Settings::new(self.installation.clone(), in_use, listed);
        let lacks_wanted = wanted.first().is_some_and(|name| !names.contains(name));
        settings.is_incomplete |= self.is_incomplete || (lacks_wanted && self.sets().any(ApplicationSet::may_lack_one));
        settings
    }

    /// What each document was taken for, where these are the settings in use.
    pub(crate) fn readings(&self, settings: &Settings) -> Vec<Reading> {
        let mut readings = self.readings.clone();
        for (source, application) in self.applications.iter().zip(&settings.listed) {
            if let Some((_, made)) = application.generated() {
                let taken_for = &mut readings[source.reading].taken_for;
                let as_made = format!("an ApplicationSet, with its Application {}", code(made.name()));
                *taken_for = taken_for.replacen("an ApplicationSet's template", &as_made, 1);
            }
        }
        readings
    }
}

#[cfg(test)]
mod tests {
    use driftlens_manifest::Source;
    use driftlens_model::{FileId, Input, Purpose};

    use super::*;

    #[test]
    fn one_installation_serves_the_apps_of_many_files() {
        let file = |number, text: String| InputText::read(Source::of_file(Input::Rules, FileId(number), text));
        let read = |text: &InputText| Configuration::read(&[text], None, &Value::Null, Release::default());
        let shared =
            read(&file(0, "resource.customizations.ignoreDifferences.all: 'jsonPointers: [/a]'".into())).installation;
        for number in 1..=1_000 {
            let text = file(number, format!("ignoreDifferences: [{{kind: Pod, jsonPointers: [/b{number}]}}]"));
            let application = read(&text).settings(&[]).application;
            let settings = Settings::new(shared.clone(), application.clone(), vec![application]);
            let rules = settings
                .in_order(Purpose::IgnoreDifferences)
                .map(|rule| (&*rule.text, rule.place.and_then(|place| place.file)));
            let own = format!("/b{number}");
            assert_eq!(
                Vec::from_iter(rules),
                [(&*own, Some(FileId(number))), ("/a", Some(FileId(0))), ("/status", None)]
            );
        }
    }
}
