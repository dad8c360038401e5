//! Sorts documents into one installation and any number of Applications.

use std::rc::Rc;

use driftlens_manifest::{Node, Style, Value};
use driftlens_model::{Place, Reading};
use rustc_hash::FxHashSet;

use super::{
    Application, Installation, Settings, config_map,
    helm_values::ChartSettings,
    installation::{CUSTOMIZATIONS, Sources},
    key_values,
    reader::Reader,
    shape::{Shape, shape},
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
    /// Overrides for the default waves, from Helm values.
    pub(crate) sync_waves: Value,
    readings: Vec<Reading>,
    /// The documents that cannot have comments: JSON, and what the web UI or the API server printed.
    pub(crate) commentless: Vec<Place>,
    pub(crate) problems: Vec<Problem>,
    is_incomplete: bool,
}

/// A document that is an Application, part of one, or an ApplicationSet.
struct ApplicationSource {
    /// For a set, its template, which stands in if the set makes nothing.
    written: Rc<Application>,
    set: Option<Rc<ApplicationSet>>,
    /// The index of its reading.
    reading: usize,
}

impl ApplicationSource {
    /// For a set, the one with this name, or else the first.
    fn application(&self, name: Option<&str>) -> Rc<Application> {
        let made = self.set.as_ref().and_then(|set| {
            let index = set.applications.iter().position(|application| Some(application.name()) == name);
            Application::made_by(set, index.unwrap_or(0))
        });
        made.map_or_else(|| self.written.clone(), Rc::new)
    }

    fn named(&self, document: usize) -> Vec<NamedApplication<'_>> {
        let installs_argocd = self.written.installs_argocd;
        let named = |metadata, spec| NamedApplication::new(metadata, spec, document, installs_argocd);
        match &self.set {
            Some(set) if !set.applications.is_empty() => {
                set.applications.iter().filter_map(|made| named(&made.value["metadata"], &made.value["spec"])).collect()
            }
            _ => Vec::from_iter(named(self.written.metadata(), self.written.spec())),
        }
    }
}

/// An Application that can be chosen, written or generated.
pub(crate) struct NamedApplication<'a> {
    pub(crate) name: &'a str,
    pub(crate) metadata: &'a Value,
    pub(crate) spec: &'a Value,
    /// The same for those that one ApplicationSet makes.
    pub(crate) document: usize,
    pub(crate) installs_argocd: bool,
}

impl<'a> NamedApplication<'a> {
    fn new(metadata: &'a Value, spec: &'a Value, document: usize, installs_argocd: bool) -> Option<Self> {
        let name = metadata["name"].as_str().filter(|name| !name.is_empty() && !name.contains("{{"))?;
        Some(Self { name, metadata, spec, document, installs_argocd })
    }
}

/// A configuration while its documents are read.
struct Sorter<'a> {
    /// The resource that a rule with no selector is taken to be for.
    resource: Option<&'a Identity>,
    /// What an ApplicationSet's generators find.
    repository: &'a Value,
    sources: Sources,
    applications: Vec<ApplicationSource>,
    sync_waves: Value,
    readings: Vec<Reading>,
    commentless: Vec<Place>,
    reader: Reader,
}

impl Configuration {
    pub(crate) fn read(
        texts: &[&InputText],
        resource: Option<&Identity>,
        repository: &Value,
        release: &'static Release,
    ) -> Self {
        let mut sorter = Sorter {
            resource,
            repository,
            sources: Sources::default(),
            applications: Vec::new(),
            sync_waves: Value::Null,
            readings: Vec::new(),
            commentless: Vec::new(),
            reader: Reader::default(),
        };
        for text in texts {
            sorter.reader.is_incomplete |= text.is_unreadable;
            for document in text.objects() {
                sorter.add(&document, text);
            }
        }
        let Sorter { sources, applications, sync_waves, readings, commentless, reader, .. } = sorter;
        Self {
            installation: Rc::new(Installation::read(sources, release)),
            applications,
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
        self.named_applications().iter().map(|application| application.name).collect()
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
        let mut settings = Settings::new(self.installation.clone(), in_use.cloned().unwrap_or_default(), listed);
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

impl Sorter<'_> {
    fn add(&mut self, document: &Node, text: &InputText) {
        let waves = document.find(&["integrations", "argocd", "syncWaves"]);
        if let Some(waves) = &waves {
            self.sync_waves = waves.value().clone();
            self.readings.push(Reading {
                place: waves.key_place(),
                taken_for: text.describe("Helm values with default sync waves"),
            });
        }
        let Some((shape, name)) = shape(document) else {
            if waves.is_none() {
                self.add_unknown(document);
            }
            return;
        };
        if let Some(list) = document.find(&["spec", "ignoreApplicationDifferences"]) {
            self.reader.problems.push(Problem::IgnoreApplicationDifferences(list));
        }
        if cannot_have_comments(document) {
            self.commentless.push(document.place());
        }
        let name = self.file(document, shape, text).unwrap_or_else(|| name.into());
        self.readings.push(Reading { place: document.key_place(), taken_for: text.describe(&name) });
    }

    /// Some other resource holds no rules. Anything else may hold rules that are not understood.
    fn add_unknown(&mut self, document: &Node) {
        if document.value().get("apiVersion").is_some() {
            self.reader.problems.push(Problem::NotRules(document.clone()));
        } else {
            self.reader.refuse(Problem::foreign(document).unwrap_or_else(|| Problem::NotRules(document.clone())));
        }
    }

    /// Puts a document where it belongs. Gives what it was taken for, if its shape's name does not say all.
    fn file(&mut self, document: &Node, shape: Shape, text: &InputText) -> Option<String> {
        let reading = self.readings.len();
        match shape {
            Shape::ConfigMap { data, is_resource } => {
                config_map::validate(document, data.as_ref(), is_resource, &mut self.reader.problems);
                self.sources.config_maps.push(key_values::of_map(data));
            }
            Shape::Parameters(data) => self.sources.parameters.push(key_values::of_map(data)),
            Shape::HelmValues(chart) => self.add_chart(chart),
            Shape::Operator(spec) => self.add_operator(spec),
            Shape::OldCustomizations => self.sources.old_customizations.push(document.clone()),
            Shape::Application { metadata, spec } => {
                let charts =
                    spec.as_ref().map(|spec| ChartSettings::in_application(spec, &mut self.reader)).unwrap_or_default();
                let mut written = Application::written(document, metadata, spec);
                written.installs_argocd = !charts.is_empty();
                let set = ApplicationSet::generate(document, &text.pasted, self.repository).map(Rc::new);
                self.reader.is_incomplete |=
                    set.as_ref().is_some_and(|set| set.applications.is_empty() && set.varies());
                let has_own_name = written.installs_argocd && set.is_none();
                self.applications.push(ApplicationSource { written: Rc::new(written), set, reading });
                charts.into_iter().for_each(|chart| self.add_chart(chart));
                if has_own_name {
                    return Some("an Application, with Argo CD's settings in its Helm values".into());
                }
            }
            Shape::Fragment(fragment) => {
                let lacks_selector = fragment.lacks_selector();
                let written = Rc::new(Application::of_fragment(fragment, self.resource));
                self.applications.push(ApplicationSource { written, set: None, reading });
                if lacks_selector {
                    let assumed =
                        self.resource.map_or("any resource".into(), |resource| format!("the pasted {}", resource.kind));
                    return Some(format!("rules with no group and kind, assumed to be for {assumed}"));
                }
            }
        }
        None
    }

    fn add_chart(&mut self, chart: ChartSettings) {
        if !chart.config_map.is_empty() {
            self.sources.config_maps.push(chart.config_map);
        }
        self.sources.parameters.push(chart.parameters);
    }

    fn add_operator(&mut self, spec: Node) {
        let mut data = key_values::of_map(spec.get("extraConfig"));
        if let Some(old) = spec.get("resourceCustomizations") {
            data.entry(CUSTOMIZATIONS.into()).or_insert(old);
        }
        self.sources.config_maps.push(data);
        self.sources.parameters.push(key_values::of_map(spec.get("cmdParams")));
        self.sources.operators.push(spec);
    }
}

fn cannot_have_comments(document: &Node) -> bool {
    let value = document.value();
    let is_json = document.style() == Style::Flow && document.source().text()[document.span()].contains("\":");
    let is_from_web_ui = value.get("project").is_some() || value.get("destination").is_some();
    // The API server keeps comments only inside strings, as in argocd-cm.
    let is_from_cluster = value["metadata"].get("uid").is_some() && value["kind"].text() != "ConfigMap";
    is_json || is_from_web_ui || is_from_cluster
}

#[cfg(test)]
mod tests {
    use driftlens_manifest::Source;
    use driftlens_model::{FileId, Input, Purpose};

    use super::*;

    #[test]
    fn one_installation_serves_the_apps_of_many_files() {
        let file = |number, text: String| InputText::read(Source::of_file(Input::Rules, FileId(number), text));
        let read = |text: &InputText| Configuration::read(&[text], None, &Value::Null, Release::CURRENT);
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
