//! Sorts whatever people have into a scenario: rules, desired, live, definitions, and what Argo CD printed.
//!
//! Each paste is cut into segments, and each segment becomes one piece or more. What a piece does not say of itself is
//! settled by the others. All but commands, fences and empty documents is in some piece. The cost is linear in the text.

mod document;
mod draft;
mod fragment;
mod hint;
mod managed_resources;
mod masks;
mod notes;
mod sides;

use driftlens_manifest::{Source, paste};
use driftlens_model::{
    Input, MAX_INPUT_BYTES, Scenario,
    intake::{Correction, Paste, Sorted},
};
use rustc_hash::FxHashSet;

use self::{
    draft::{Draft, EMPTY_LIST, Open},
    hint::Hint,
};
use super::{
    printed::{
        diff_text,
        lines::{self, Line},
        segments::{Segment, Sort, segments},
    },
    scenario_file,
};
use crate::support::words::count;

/// A paste can hold both sides and the rules.
const MAX_PASTE_BYTES: usize = 3 * MAX_INPUT_BYTES;

/// Sorts the pastes. A piece with a correction goes where that says, and the others are settled around it.
pub fn sort(pastes: &[Paste], corrections: &[Correction]) -> Sorted {
    let mut scenario = Scenario::default();
    let mut drafts = Vec::new();
    for (index, paste) in pastes.iter().enumerate() {
        for mut draft in drafts_of(paste, &mut scenario) {
            draft.piece.paste = index;
            drafts.push(draft);
        }
    }
    fragment::complete_all(&mut drafts);
    for correction in corrections {
        if let Some(draft) = drafts.get_mut(correction.piece) {
            draft.put(correction.input, "you said so");
            draft.piece.is_guess &= draft.is_piece;
            draft.open = Open::Nothing;
        }
    }
    sides::settle(&mut drafts);
    let has_masks = masks::make_comparable(&mut drafts);
    for input in Input::ALL {
        *scenario.text_mut(input) = assemble(&mut drafts, input);
    }
    let notes = notes::about(&drafts, has_masks);
    Sorted { scenario, pieces: drafts.into_iter().map(|draft| draft.piece).collect(), notes }
}

/// The pieces of one paste. A scenario file also gives `scenario` its other fields.
fn drafts_of(paste: &Paste, scenario: &mut Scenario) -> Vec<Draft> {
    let whole = |what: &str| {
        let mut draft = Draft::new(&[], what).with_text(String::new());
        draft.piece.end_line = paste.text.lines().count().max(1) as u32;
        draft
    };
    if paste.text.len() > MAX_PASTE_BYTES {
        return vec![whole("too much text").to(None, format!("one paste may hold {} MiB", MAX_PASTE_BYTES >> 20))];
    }
    if scenario_file::has_key(&paste.text, "version:") || paste.text.contains("\"version\"") {
        match scenario_file::is_scenario(&paste.text).then(|| scenario_file::read(&paste.text)) {
            Some(Ok(own)) => {
                *scenario = own;
                let inputs = Input::ALL.into_iter().filter(|input| !scenario.text(*input).is_empty());
                let part = |input| {
                    whole("part of a scenario").with_text(scenario.text(input).into()).to(input, "the scenario says so")
                };
                return inputs.map(part).collect();
            }
            Some(Err(error)) => return vec![whole("a scenario").to(None, error.to_string())],
            None => {}
        }
    }
    let drafts = merged(segment_drafts(paste));
    if drafts.is_empty() { vec![whole("nothing").to(None, "it is empty, or holds only a command")] } else { drafts }
}

fn segment_drafts(paste: &Paste) -> Vec<Draft> {
    let of_file = Hint::of_file(&paste.name);
    let mut of_caption = None;
    let mut drafts = Vec::new();
    for block in lines::blocks(&paste.text) {
        let of_command = Hint::of_command(&block.command);
        for Segment { sort, lines } in segments(&block.lines) {
            let hint = of_command.as_ref().or(of_caption.as_ref()).or(of_file.as_ref());
            match sort {
                Sort::Document => drafts.extend(document::drafts(&lines, hint)),
                Sort::Diff => drafts.extend(diff_drafts(&lines)),
                Sort::Table => drafts
                    .push(Draft::new(&lines, "an app's status").to(Input::Output, "`argocd app get` prints it so")),
                Sort::Error => drafts.push(Draft::new(&lines, "an error").to(Input::Output, "it reads like one")),
                Sort::Prose => drafts.push(document::prose(&lines)),
            }
            let is_caption = sort == Sort::Prose || lines.iter().all(|line| line.text.starts_with('#'));
            if is_caption && let Some(last) = lines.last() {
                of_caption = Hint::of_caption(&last.text);
            }
        }
    }
    drafts
}

fn diff_drafts(lines: &[Line]) -> Vec<Draft> {
    let diffs = diff_text::read(lines);
    let draft = Draft::new(lines, "a diff");
    let is_named = diffs.iter().any(|diff| !diff.identity.kind.is_empty());
    if !is_named && document::mentions_rules(&draft.text) {
        let new_side = paste::clean(&Source::new(Input::Rules, &*draft.text)).source.text().to_owned();
        return vec![draft.with_text(new_side).to(Input::Rules, "its new side has rules")];
    }
    if draft.text.starts_with("diff --git") {
        return vec![draft.to(None, "it compares two commits, and not Git with the cluster")];
    }
    let because = match diffs.first() {
        Some(diff) if diff.is_from_kubectl => "`kubectl diff` prints it so",
        Some(_) if is_named => "`argocd app diff` prints it so",
        _ => "its lines have signs, and the old side is taken for live",
    };
    vec![draft.to(Input::Output, because)]
}

/// Joins neighbours that go to one place for one reason. A second copy of a resource starts another piece.
fn merged(mut drafts: Vec<Draft>) -> Vec<Draft> {
    // A `null` says something only where its side has nothing else.
    let sides =
        FxHashSet::from_iter(drafts.iter().filter(|draft| !draft.objects.is_empty()).map(|draft| draft.piece.input));
    drafts.retain(|draft| {
        draft.piece.what != document::NULL || (draft.piece.input.is_some() && !sides.contains(&draft.piece.input))
    });
    let mut all: Vec<Draft> = Vec::new();
    let mut resources = FxHashSet::default();
    for draft in drafts {
        let is_like = |last: &&mut Draft| {
            let is_same_sort = if draft.objects.is_empty() {
                draft.piece.input.is_none() && last.piece.what == draft.piece.what
            } else {
                !last.objects.is_empty() && last.is_verbatim && draft.is_verbatim
            };
            is_same_sort
                && last.open == draft.open
                && !matches!(draft.open, Open::Fragment(_) | Open::Definition)
                && last.piece.input == draft.piece.input
                && last.piece.because == draft.piece.because
                && last.piece.end_line < draft.piece.line
                && !draft.resources().any(|resource| resources.contains(&resource))
        };
        let Some(last) = all.last_mut().filter(is_like) else {
            resources = draft.resources().collect();
            all.push(draft);
            continue;
        };
        resources.extend(draft.resources());
        // The separator and blank lines stand for what was between the two, so that the lines keep their numbers.
        let gap = (draft.piece.line - last.piece.end_line - 1) as usize;
        last.is_verbatim &= gap > 0;
        last.text.extend(["\n".repeat(gap.saturating_sub(1)).as_str(), "---\n", &draft.text]);
        last.piece.end_line = draft.piece.end_line;
        last.objects.extend(draft.objects);
        if !last.objects.is_empty() {
            last.piece.what = count(last.objects.len(), "resource");
        }
    }
    all
}

fn assemble(drafts: &mut [Draft], input: Input) -> String {
    let mut own = Vec::from_iter(drafts.iter_mut().filter(|draft| draft.piece.input == Some(input)));
    if own.iter().any(|draft| draft.text != EMPTY_LIST) {
        own.retain(|draft| draft.text != EMPTY_LIST);
    }
    let mut text = String::new();
    let mut line = 1;
    for draft in own {
        if !text.is_empty() {
            text += if text.ends_with('\n') { "---\n" } else { "\n---\n" };
            line += 1;
        }
        draft.piece.input_line = draft.is_verbatim.then_some(line);
        text += &draft.text;
        line += draft.text.lines().count() as u32;
    }
    text
}
