//! For a caller with many documents and Applications, such as an audit: Argo CD's settings are read once, and each
//! Application gets its findings and its rules' outcomes, with no report around them.

use std::rc::Rc;

use driftlens_manifest::{Source, Value};
use driftlens_model::{
    FileId, Finding, FindingCode, Input, Outcome, Place, Purpose, RuleId, RuleSource, RuleType, Scenario, Selector,
};

use super::stages::Stages;
use crate::{
    checks::{self, Analysis, Context, Scope},
    erase::rule_path::RulePaths,
    read::{
        InputText, Inputs, ManifestInput,
        settings::{self, Configuration, Rule},
    },
    release::Release,
    support::{cache::CacheEvent, glob},
};

/// One of Argo CD's globs. A `*` also matches `/`, and a malformed pattern matches nothing.
#[derive(Clone, Debug)]
pub struct Glob(glob::Glob);

impl Glob {
    /// Compiles a pattern.
    pub fn new(pattern: &str) -> Self {
        Self(glob::Glob::new(pattern))
    }

    /// Whether all of a text matches.
    pub fn matches(&self, text: &str) -> bool {
        self.0.matches(text)
    }
}

/// Whether one rule erases all that another does, as far as their texts show.
pub fn rule_covers(wide: (RuleType, &str), narrow: (RuleType, &str)) -> bool {
    wide == narrow || RulePaths::of(wide.0, wide.1).covers(&RulePaths::of(narrow.0, narrow.1))
}

/// Whether a finding is the same for every Application of an ApplicationSet.
pub fn is_about_whole_set(code: FindingCode) -> bool {
    use FindingCode::*;
    matches!(
        code,
        ApplicationName
            | ApplicationReset
            | DuplicateApplication
            | GeneratesNothing
            | HelmEscaping
            | NeedsGoTemplate
            | PatchSurprise
            | SeveralApplications
            | TemplateError
            | TemplateUnsupported
            | UnknownApplication
    )
}

/// argocd-cm and argocd-cmd-params-cm, in any of their forms.
#[derive(Clone)]
pub struct Installation(Rc<settings::Installation>);

impl Installation {
    /// The places of its rules have the id of their text.
    pub fn read<'a>(texts: impl IntoIterator<Item = (FileId, &'a str)>, release: Release) -> Self {
        let read = |(file, text)| InputText::read(Source::of_file(Input::Rules, file, text));
        let texts = Vec::from_iter(texts.into_iter().map(read));
        Self(Configuration::read(&Vec::from_iter(&texts), None, &Value::Null, release).installation)
    }

    /// Whether the texts set nothing.
    pub fn is_empty(&self) -> bool {
        self.0.config_map.is_none() && self.0.parameters.is_empty()
    }
}

/// A text with an Application, an ApplicationSet, settings, or a part of one of these.
pub struct RulesText {
    text: Rc<InputText>,
    configuration: Rc<Configuration>,
}

/// One Application of a [`RulesText`].
pub struct ListedApplication {
    /// Nothing, where it has none or that is still a template.
    pub name: Option<String>,
    /// Its `spec`.
    pub spec: Value,
}

impl RulesText {
    /// A text that is judged with its own settings.
    pub fn alone(text: &str, release: Release) -> Self {
        let text = InputText::read(Source::new(Input::Rules, text));
        let configuration = Configuration::read(&[&text], None, &Value::Null, release);
        Self { text: Rc::new(text), configuration: Rc::new(configuration) }
    }

    /// A text that is judged with these settings in place of its own. `repository` is what generators find, as in a scenario.
    pub fn read(text: &str, repository: &Value, Installation(shared): &Installation) -> Self {
        let text = InputText::read(Source::new(Input::Rules, text));
        let mut configuration = Configuration::read(&[&text], None, repository, shared.release);
        configuration.installation = shared.clone();
        Self { text: Rc::new(text), configuration: Rc::new(configuration) }
    }

    /// Whether all of it is YAML.
    pub fn is_readable(&self) -> bool {
        !self.text.is_unreadable
    }

    /// Whether it is an ApplicationSet that makes no Application here, so that its template stands in.
    pub fn is_only_template(&self) -> bool {
        self.configuration.sets().any(|set| set.applications.is_empty())
    }

    /// Whether some generator gave nothing or failed, so that Argo CD may have more Applications from it.
    pub fn may_lack_applications(&self) -> bool {
        self.configuration.sets().any(|set| !set.idle.is_empty() || !set.problems.is_empty())
    }

    /// The name of the text's own resource.
    pub fn name(&self) -> Option<&str> {
        self.text.documents.first()?.value()["metadata"]["name"].as_str()
    }

    /// There is at least one.
    pub fn applications(&self) -> Vec<ListedApplication> {
        let named = self.configuration.named_applications();
        if named.is_empty() {
            return vec![ListedApplication {
                name: None,
                spec: self.configuration.settings(&[]).application.spec().clone(),
            }];
        }
        named.iter().map(|own| ListedApplication { name: Some(own.name.into()), spec: own.spec.clone() }).collect()
    }
}

/// What to judge.
#[derive(Clone, Copy, Default)]
pub struct Question<'a> {
    /// The Application's name. Empty for the first.
    pub application: &'a str,
    /// Its manifests in Git.
    pub desired: &'a str,
    /// Its manifests in the cluster.
    pub live: &'a str,
    /// Whether to leave out findings about global rules that erase nothing here. They are the same for every app.
    pub skips_idle_global_rules: bool,
    /// Whether to leave out the findings that are [about a whole set](is_about_whole_set), which take a pass over it.
    pub skips_whole_set: bool,
}

/// A rule that the user wrote, and what it did.
#[allow(missing_docs, reason = "they are those of `driftlens_model::Rule`")]
pub struct JudgedRule {
    pub id: RuleId,
    pub rule_type: RuleType,
    pub purpose: Purpose,
    pub source: RuleSource,
    pub selector: Selector,
    pub text: String,
    pub place: Place,
    pub outcome: Outcome,
    /// Whether it selects a resource, or would if that were in the right namespace, which is not known.
    pub may_select: bool,
}

/// What comes of one Application.
pub struct Judgement {
    /// In the order of their ids.
    pub rules: Vec<JudgedRule>,
    /// Their fixes have not been tried, and their messages may quote the values of Secrets.
    pub findings: Vec<Finding>,
    /// Whether every manifest could be read.
    pub has_read_manifests: bool,
}

/// Judges one Application after another. Like an [`Engine`](crate::Engine), it stays on one thread.
#[derive(Default)]
pub struct Judge {
    stages: Stages,
    /// The last manifests of each input. The Applications of a set often share them.
    recent: Vec<(Input, Rc<ManifestInput>)>,
}

impl Judge {
    /// Runs every stage and check for one Application of a text.
    pub fn judge(&mut self, rules: &RulesText, question: Question<'_>) -> Judgement {
        self.stages.notify(CacheEvent::NextCall);
        let scenario = Scenario {
            application: question.application.into(),
            argocd_version: rules.configuration.installation.release.version.to_string(),
            desired: question.desired.into(),
            live: question.live.into(),
            ..Scenario::default()
        };
        let inputs = Inputs {
            scenario,
            rules: rules.text.clone(),
            configuration: rules.configuration.clone(),
            live: self.manifests(Input::Live, question.live),
            desired: self.manifests(Input::Desired, question.desired),
            crds: self.manifests(Input::Crds, ""),
            output: InputText::unparsed(Source::new(Input::Output, "")),
        };
        let analysis = self.stages.analyse(Rc::new(inputs), &[question.application], false);
        let app = analysis.app();
        Judgement {
            rules: app.settings.rules.iter().filter_map(|rule| judged_rule(&analysis, rule)).collect(),
            findings: self.findings(&analysis, question),
            has_read_manifests: app.load_failure().is_none(),
        }
    }

    fn manifests(&mut self, input: Input, text: &str) -> Rc<ManifestInput> {
        let is_it =
            |(own, manifests): &&(Input, Rc<ManifestInput>)| *own == input && manifests.text.pasted.text() == text;
        if let Some((_, manifests)) = self.recent.iter().find(is_it) {
            return manifests.clone();
        }
        let manifests = Rc::new(ManifestInput::read(InputText::read(Source::new(input, text)), None));
        self.recent.retain(|(own, _)| *own != input);
        self.recent.push((input, manifests.clone()));
        manifests
    }

    fn findings(&self, analysis: &Analysis, question: Question<'_>) -> Vec<Finding> {
        let Stages { runner, search, .. } = &self.stages;
        let mut context = Context::new(analysis, runner, search, 0);
        context.skips_idle_global_rules = question.skips_idle_global_rules;
        let is_wanted = |code| {
            let lacks_desired = checks::scope(code) == Scope::Sync && question.desired.is_empty();
            let is_repeat = question.skips_whole_set && is_about_whole_set(code);
            !lacks_desired && !is_repeat
        };
        let found = runner.budget.for_stage(analysis.is_over_budget, || checks::run_codes(&context, is_wanted));
        let with_fix = found.into_iter().map(|pending| match pending.untried_fix {
            Some(fix) => Finding { fix: Some(fix.edits), fix_title: Some(fix.title), ..pending.finding },
            None => pending.finding,
        });
        with_fix.collect()
    }
}

fn judged_rule(analysis: &Analysis, rule: &Rule) -> Option<JudgedRule> {
    let place = rule.place?;
    let erased = &analysis.compared.erased;
    let lacks_namespace = || {
        let mut identities = analysis.app().resources.iter().map(|resource| &resource.identity);
        identities.any(|identity| identity.namespace.is_empty() && rule.entry.selects_in_some_namespace(identity))
    };
    Some(JudgedRule {
        id: rule.id,
        rule_type: rule.rule_type,
        purpose: rule.entry.purpose,
        source: rule.entry.source,
        selector: rule.entry.selector.clone(),
        text: rule.text.to_string(),
        place,
        outcome: erased.outcome(rule),
        may_select: erased.selects_something(rule) || (!rule.entry.selector.namespace.is_empty() && lacks_namespace()),
    })
}
