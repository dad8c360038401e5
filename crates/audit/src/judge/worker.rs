//! Judges one document after another, on one thread.

use std::{cell::OnceCell, collections::BTreeMap};

use driftlens_core::repository::{Installation, Judge, Judgement, Question, RulesText};
use driftlens_manifest::parse_value;
use driftlens_model::{FileId, FindingCode, RuleSource, Severity, audit::Level};

use super::{
    Plan, Tally,
    generators::Generators,
    record::{Record, Subject, is_templated},
};
use crate::{
    document::Document,
    find::{Role, Skip, is_application},
    manifests::{Manifests, Origin},
    policy::RENDER_FAILED,
};

pub(crate) struct Worker<'a, 'p> {
    plan: &'p Plan<'a>,
    pub(super) judge: Judge,
    /// By the start and the end of their documents among the settings.
    installations: BTreeMap<(usize, usize), Installation>,
    no_manifests: Manifests<'a>,
}

/// A name that a template has yet to fill in is none.
fn shown_name(name: &str) -> &str {
    if is_templated(name) { "" } else { name }
}

impl<'a, 'p> Worker<'a, 'p> {
    pub(crate) fn new(plan: &'p Plan<'a>) -> Self {
        Self { plan, judge: Judge::default(), installations: BTreeMap::new(), no_manifests: Manifests::unknown() }
    }

    pub(crate) fn judge(&mut self, role: Role, document: &Document<'a>) -> Tally<'a> {
        let mut tally = Tally::default();
        match role {
            Role::Applications => self.judge_applications(document, &mut tally),
            Role::Settings => self.judge_settings(document, &mut tally),
            Role::Annotated => self.judge_annotations(document, &mut tally),
            Role::Excerpts => self.judge_excerpts(document, &mut tally),
        }
        tally
    }

    pub(super) fn installation(&mut self, file: &str) -> &Installation {
        let documents = &self.plan.inventory.settings;
        let chosen = self.plan.settings_for(file);
        self.installations.entry((chosen.start, chosen.end)).or_insert_with(|| {
            Installation::read(chosen.map(|at| (FileId(at as u32), &*documents[at].text)), self.plan.options.release())
        })
    }

    /// A record for a judgement that had no manifests.
    pub(super) fn record<'b>(
        &'b self,
        judgement: &'b Judgement,
        document: &'b Document<'a>,
        app: &'b str,
    ) -> Record<'a, 'b> {
        Record {
            judgement,
            subject: Subject::Application,
            document,
            settings: &self.plan.inventory.settings,
            app: shown_name(app),
            desired: &self.no_manifests,
            live: &self.no_manifests,
            is_template: document.offset.is_none(),
            lacks_parameters: false,
            secrets: OnceCell::new(),
        }
    }

    fn judge_settings(&mut self, document: &Document<'a>, tally: &mut Tally<'a>) {
        tally.summary.installations += 1;
        self.judge_as_settings(document, tally);
        self.judge_other_settings(document, tally);
        // The values of a chart can hold Applications beside the settings.
        if !is_application(&document.text) {
            self.judge_other_lists(document, "", tally);
        }
    }

    pub(super) fn judge_as_settings(&mut self, document: &Document<'a>, tally: &mut Tally<'a>) {
        let rules = RulesText::alone(&document.text, self.plan.options.release());
        let judgement = self.judge.judge(&rules, Question::default());
        Record { subject: Subject::Settings, lacks_parameters: true, ..self.record(&judgement, document, "") }
            .enter(tally);
    }

    fn judge_annotations(&mut self, document: &Document<'a>, tally: &mut Tally<'a>) {
        let mut desired = Manifests::unknown();
        desired.add(&document.text, Origin::From(document.location(1, 1)));
        let question = Question { desired: &desired.text, ..Question::default() };
        let mut judgement = self.judge.judge(&RulesText::alone("", self.plan.options.release()), question);
        judgement.findings.retain(|finding| finding.code == FindingCode::UnknownCompareOption);
        Record { desired: &desired, ..self.record(&judgement, document, "") }.enter(tally);
    }

    fn judge_applications(&mut self, document: &Document<'a>, tally: &mut Tally<'a>) {
        let generators = self.plan.generators(document);
        let rules = RulesText::read(&document.text, &generators.repository, self.installation(document.file));
        if !rules.is_readable() {
            return self.judge_unreadable(document, &rules, tally);
        }
        self.judge_each_application(document, &rules, &generators, tally);
        // Rules can also stand in a chart's values, or in a templatePatch that no Application here got.
        let has_own_rules = tally.rules.keys().any(|(_, rule)| rule.source == RuleSource::Application);
        let has_more_rules = document.text.matches("ignoreDifferences").count() > usize::from(has_own_rules);
        if has_more_rules {
            self.judge_other_lists(document, rules.name().unwrap_or_default(), tally);
        }
    }

    fn judge_each_application(
        &mut self,
        document: &Document<'a>,
        rules: &RulesText,
        generators: &Generators,
        tally: &mut Tally<'a>,
    ) {
        let applications = rules.applications();
        let is_set = !generators.repository.is_null();
        let is_template = rules.is_only_template() || (!is_set && is_templated(&document.text));
        let lacks_parameters = generators.looks_outside || rules.may_lack_applications();
        for (number, application) in applications.iter().enumerate() {
            let name = application.name.as_deref().or(rules.name()).unwrap_or_default();
            let [mut desired, live] = self.plan.manifests(application, name, applications.len() == 1);
            // The Applications that are not known may have other manifests.
            desired.is_partial |= lacks_parameters && generators.has_templated_source;
            let judgement = self.judge.judge(
                rules,
                Question {
                    application: application.name.as_deref().unwrap_or_default(),
                    desired: &desired.text,
                    live: &live.text,
                    skips_idle_global_rules: true,
                    skips_whole_set: number > 0,
                },
            );
            Record {
                desired: &desired,
                live: &live,
                is_template,
                lacks_parameters,
                ..self.record(&judgement, document, name)
            }
            .enter(tally);
            tally.summary.applications += 1;
            tally.summary.with_manifests += usize::from(desired.is_whole() && judgement.has_read_manifests);
            tally.summary.need_rendering += usize::from(desired.needs_rendering);
            tally.rendered_charts.absorb(desired.rendered_charts);
            for message in desired.render_errors {
                tally.remark(
                    (RENDER_FAILED, message, document.location(1, 1)),
                    Severity::Warning,
                    Level::Warn,
                    shown_name(name),
                );
            }
        }
    }

    /// A template is skipped. Anything else that is no YAML is an error too, since Argo CD would refuse it.
    fn judge_unreadable(&mut self, document: &Document<'a>, rules: &RulesText, tally: &mut Tally<'a>) {
        let line = parse_value(&document.text).err().map_or(1, |error| error.place().line);
        let is_template = ["{{", "{%", "%{", "${", "#@"].iter().any(|mark| document.text.contains(mark));
        let reason = if is_template { "It is a template that was not rendered." } else { "It is not valid YAML." };
        tally.skips.push(Skip::new(document.location(line, 1), reason));
        if !is_template {
            let judgement = self.judge.judge(rules, Question { skips_idle_global_rules: true, ..Question::default() });
            self.record(&judgement, document, "").enter(tally);
        }
        self.judge_excerpts(document, tally);
    }
}
