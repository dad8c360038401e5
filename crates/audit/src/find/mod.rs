//! Finds the documents that matter. Most files fail a search for a few words, and are never parsed here.

mod config_map_generator;
pub(crate) mod excerpt;

use std::collections::BTreeSet;

use driftlens_core::{release::Release, repository::Installation};
use driftlens_model::FileId;

use crate::{
    Checkout, Content, File, Options,
    checkout::{KUSTOMIZATIONS, Location, is_manifest_file, is_within, join, name_of},
    document::Document,
    workers,
};

const COMPARE_OPTIONS: &str = "argocd.argoproj.io/compare-options";

const LIST_KINDS: [&str; 3] = ["List", "ApplicationList", "ApplicationSetList"];

/// Words of which Argo CD's settings have one, in any of their forms, if they bear on a comparison.
const SETTING_WORDS: [&str; 10] = [
    // In a Helm parameter, a backslash comes before each dot of a key.
    "resource\\",
    "resource.customizations",
    "resource.compareoptions",
    "resource.exclusions",
    "resource.inclusions",
    "resourceIgnoreDifferences",
    "resourceCustomizations",
    "resourceExclusions",
    "resourceTrackingMethod",
    "controller.diff.server.side",
];

/// What a document is looked at for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// An Application or an ApplicationSet.
    Applications,
    /// argocd-cm, or a part of it.
    Settings,
    /// Some other resource with compare options.
    Annotated,
    /// Anything else that mentions rules.
    Excerpts,
}

/// A file, or a part of one, that could not be read.
#[derive(Clone, Debug)]
pub(crate) struct Skip<'a> {
    pub(crate) location: Location<'a>,
    pub(crate) reason: String,
    pub(crate) has_unchecked_rules: bool,
}

impl<'a> Skip<'a> {
    pub(crate) fn new(location: Location<'a>, reason: impl Into<String>) -> Self {
        Self { location, reason: reason.into(), has_unchecked_rules: false }
    }
}

#[derive(Default)]
pub(crate) struct Found<'a> {
    pub(crate) documents: Vec<(Role, Document<'a>)>,
    pub(crate) skips: Vec<Skip<'a>>,
    pub(crate) compare_options: Vec<(&'a str, Location<'a>)>,
    /// The files from which a kustomization makes settings.
    generator_inputs: Vec<&'a str>,
}

pub(crate) struct Inventory<'a> {
    pub(crate) checkout: &'a Checkout,
    /// The folders and files to report on.
    pub(crate) paths: Vec<String>,
    /// What was found in those.
    pub(crate) found: Found<'a>,
    pub(crate) audited_files: usize,
    /// Argo CD's settings, from all of the checkout, in the order of their files.
    pub(crate) settings: Vec<Document<'a>>,
}

impl<'a> Inventory<'a> {
    pub(crate) fn of(checkout: &'a Checkout, options: &Options<'_>) -> Self {
        let paths = Vec::from_iter(options.paths.iter().filter_map(|path| join("", path)));
        let is_audited = |file: &str| options.paths.is_empty() || paths.iter().any(|path| is_within(file, path));
        let files = Vec::from_iter(checkout.files().iter().filter(|file| !options.configuration.excludes(&file.path)));
        let look_through = |(): &mut (), files: &[&'a File]| {
            let mut found = Found::default();
            files.iter().for_each(|file| found.add_file(file, checkout));
            found
        };
        let mut found = Found::default();
        let mut settings = Vec::new();
        let batches = workers::in_batches(&files, options.threads, || (), look_through);
        let inputs = BTreeSet::from_iter(batches.iter().flat_map(|batch| batch.generator_inputs.iter().copied()));
        for mut batch in batches {
            batch.documents.retain(|(_, document)| !inputs.contains(document.file));
            batch.skips.retain(|skip| !inputs.contains(skip.location.file));
            let of_settings = batch.documents.iter().filter(|(role, _)| *role == Role::Settings);
            settings.extend(of_settings.map(|(_, document)| document.clone()));
            found.documents.extend(batch.documents.into_iter().filter(|(_, document)| is_audited(document.file)));
            found.skips.extend(batch.skips.into_iter().filter(|skip| is_audited(skip.location.file)));
            found.compare_options.extend(batch.compare_options.into_iter().filter(|(_, at)| is_audited(at.file)));
        }
        let audited_files = files.iter().filter(|file| is_audited(&file.path)).count();
        Self { checkout, paths, found, audited_files, settings }
    }

    pub(crate) fn is_audited(&self, file: &str) -> bool {
        self.paths.is_empty() || self.paths.iter().any(|path| is_within(file, path))
    }
}

/// Whether a text has a `kind` of one of these names, at any depth.
fn has_kind(text: &str, kinds: &[&str], is_at_top: bool) -> bool {
    text.match_indices("kind").any(|(at, key)| {
        let before = &text[..at];
        let value = text[at + key.len()..].trim_start_matches('"').strip_prefix(':').unwrap_or_default();
        let name = value.trim_start_matches([' ', '"', '\'']).split(|c: char| !c.is_ascii_alphanumeric()).next();
        (!is_at_top || before.is_empty() || before.ends_with('\n')) && name.is_some_and(|name| kinds.contains(&name))
    })
}

/// An argocd-cm with none of those words counts too, since it shows that they are not set.
fn mentions_settings(text: &str) -> bool {
    let is_whole_name = |(at, name): (usize, &str)| !text[at + name.len()..].starts_with(char::is_alphanumeric);
    SETTING_WORDS.iter().any(|word| text.contains(word)) || text.match_indices("argocd-cm").any(is_whole_name)
}

/// Whether a document is an Application or an ApplicationSet.
pub(crate) fn is_application(text: &str) -> bool {
    const KINDS: [&str; 2] = ["Application", "ApplicationSet"];
    if !text.contains("argoproj.io/v1alpha1") || !has_kind(text, &KINDS, false) {
        return false;
    }
    if has_kind(text, &KINDS, true) {
        return true;
    }
    // JSON, flow style and an indented document have no key at the start of a line.
    let has_plain_kind = text.starts_with("kind:") || text.contains("\nkind:");
    !has_plain_kind && driftlens_manifest::parse_value(text).is_ok_and(|object| KINDS.contains(&object["kind"].text()))
}

/// A CRD or a JSON Schema, which has keys named like rules.
fn is_schema(text: &str) -> bool {
    let is_json_schema = || {
        let root = driftlens_manifest::parse_value(text).unwrap_or_default();
        root.get("$schema").is_some()
            && ["properties", "definitions", "$defs"].iter().any(|key| root[*key].has_members())
    };
    has_kind(text, &["CustomResourceDefinition"], true) || (text.contains("\"$schema\"") && is_json_schema())
}

/// Whether a file is one of a Helm chart's templates, and has actions.
fn is_chart_template(path: &str, text: &str) -> bool {
    let is_in_templates = path.starts_with("templates/") || path.contains("/templates/");
    let is_helm = || {
        [".Values", ".Release", ".Chart", ".Files", "include \"", "{{`", "{{ `"].iter().any(|word| text.contains(word))
    };
    is_in_templates && text.contains("{{") && is_helm()
}

impl<'a> Found<'a> {
    fn add_file(&mut self, file: &'a File, checkout: &'a Checkout) {
        let start = Location::start_of(&file.path);
        if let Content::Unreadable(reason) = &file.content {
            self.skips.push(Skip::new(start, reason));
        }
        let Some(text) = file.text() else { return };
        let is_kustomization = KUSTOMIZATIONS.contains(&name_of(&file.path));
        let is_yaml = is_kustomization || is_manifest_file(&file.path);
        let has_settings = mentions_settings(text) || (is_kustomization && text.contains("argocd-cmd-params-cm"));
        let is_relevant = has_settings || text.contains("argoproj.io/") || excerpt::mentions_rules(text);
        let is_template = is_chart_template(&file.path, text);
        if is_template && is_yaml {
            self.skips.push(Skip::new(start, "It is a Helm template that was not rendered."));
        } else if !is_yaml && (excerpt::mentions_rules(text) || is_application(text)) {
            self.skips.push(Skip::new(start, "It makes YAML, and is none itself."));
        }
        if !is_relevant {
            return;
        }
        if text.contains(COMPARE_OPTIONS) {
            self.add_compare_options(&file.path, text);
        }
        for document in Document::all_in(&file.path, text) {
            if is_template || !is_yaml {
                self.add_excerpts(document);
            } else if is_kustomization && let Some(generated) = config_map_generator::read(&document, checkout) {
                self.documents.extend(generated.config_maps.into_iter().map(|data| (Role::Settings, data)));
                self.generator_inputs.extend(generated.inputs);
                self.skips.extend(generated.skips);
                self.add_excerpts(generated.rest);
            } else {
                self.add_document(document, has_settings);
            }
        }
    }

    fn add_document(&mut self, document: Document<'a>, may_have_settings: bool) {
        if has_kind(&document.text, &LIST_KINDS, false)
            && let Some(items) = document.list_items()
        {
            return items.into_iter().for_each(|item| self.add_document(item, may_have_settings));
        }
        let text = &*document.text;
        if is_schema(text) {
            if text.contains(COMPARE_OPTIONS) {
                self.documents.push((Role::Annotated, document));
            }
            return;
        }
        let is_settings = may_have_settings
            && mentions_settings(text)
            && !Installation::read([(FileId(0), text)], Release::default()).is_empty();
        if is_settings {
            self.documents.push((Role::Settings, document.clone()));
        }
        if is_application(text) {
            if may_have_settings && !is_settings {
                self.add_setting_excerpts(&document);
            }
            self.documents.push((Role::Applications, document));
        } else if !is_settings {
            if text.contains(COMPARE_OPTIONS) {
                self.documents.push((Role::Annotated, document.clone()));
            }
            self.add_excerpts(document);
        }
    }

    fn add_excerpts(&mut self, document: Document<'a>) {
        if excerpt::mentions_rules(&document.text) {
            self.add_setting_excerpts(&document);
            self.documents.push((Role::Excerpts, document));
        }
    }

    /// Keys of argocd-cm count for every app, so they are cut out before any is judged.
    fn add_setting_excerpts(&mut self, document: &Document<'a>) {
        let settings = excerpt::all_in(document).into_iter().filter(|excerpt| excerpt.is_setting);
        let documents = settings.map(|excerpt| excerpt.document).filter(|part| !part.text.is_empty());
        self.documents.extend(documents.map(|part| (Role::Settings, part)));
    }

    fn add_compare_options(&mut self, file: &'a str, text: &'a str) {
        for (content, line) in text.lines().zip(1..) {
            let Some((before, after)) = content.split_once(COMPARE_OPTIONS) else { continue };
            let Some(value) = after.trim_start_matches(['"', '\'']).strip_prefix(':') else { continue };
            if before.contains('#') {
                continue;
            }
            let value = value
                .trim_start()
                .trim_start_matches(['"', '\''])
                .split(['"', '\'', '#', '}'])
                .next()
                .unwrap_or_default();
            let location = Location { file, line, column: before.encode_utf16().count() as u32 + 1 };
            let options = value.split(',').map(str::trim).filter(|option| option.starts_with(char::is_alphabetic));
            self.compare_options.extend(options.map(|option| (option, location)));
        }
    }
}
