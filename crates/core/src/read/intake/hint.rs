//! What a command, a caption or a file's name says about the manifests that go with it.

use driftlens_model::Input;

use super::masks::MASKED_ALONE;

const LIVE_WORDS: [&str; 3] = ["live", "actual", "deployed"];
const DESIRED_WORDS: [&str; 4] = ["desired", "git", "target", "rendered"];

/// What a command holds, the side that it prints, and its name in a sentence. The first that matches counts.
const COMMANDS: [(&[&str], Input, &str); 9] = [
    (&["helm", "template"], Input::Desired, "helm template"),
    (&["helm", "manifest"], Input::Desired, "helm get manifest"),
    (&["kustomize"], Input::Desired, "kustomize"),
    (&["git", "show"], Input::Desired, "git show"),
    (&["view-last-applied"], Input::Desired, "kubectl apply view-last-applied"),
    (&["apply"], Input::Desired, "kubectl apply"),
    (&["kubectl", "get"], Input::Live, "kubectl get"),
    (&["k", "get"], Input::Live, "kubectl get"),
    (&["oc", "get"], Input::Live, "oc get"),
];

#[derive(Clone, Debug)]
pub(super) struct Hint {
    pub(super) side: Input,
    pub(super) because: String,
    /// Whether it beats what a document says of itself. An Application is then a manifest too.
    pub(super) is_firm: bool,
}

fn words(text: &str) -> Vec<String> {
    text.split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// The side that some words name, unless they name both.
fn named_side(words: &[String]) -> Option<Input> {
    let has_any = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    match (has_any(&LIVE_WORDS), has_any(&DESIRED_WORDS)) {
        (true, false) => Some(Input::Live),
        (false, true) => Some(Input::Desired),
        _ => None,
    }
}

impl Hint {
    pub(super) fn of_file(path: &str) -> Option<Self> {
        let name = path.rsplit(['/', '\\']).next()?;
        let mut words = words(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        words.retain(|word| !word.starts_with("manifest"));
        // `git-sync.yaml` is named after a program.
        let side = named_side(&words[words.len().saturating_sub(1)..]).or_else(|| {
            words.retain(|word| word != "git" && word != "target");
            named_side(&words)
        })?;
        Some(Self { side, because: "the file's name says so".into(), is_firm: words.len() == 1 })
    }

    /// A command can hold a password, so none is quoted.
    pub(super) fn of_command(command: &str) -> Option<Self> {
        let words = Vec::from_iter(command.split([' ', '=']));
        let has = |word: &&str| words.contains(word);
        if ["app", "manifests"].iter().all(has) || command.starts_with("# --source ") {
            // The line that collects everything prints a comment before each side.
            if command.contains("$side") {
                return None;
            }
            if command.contains("--revision") || command.contains("--local") {
                let because = format!("`argocd app manifests` printed it {MASKED_ALONE}");
                return Some(Self { side: Input::Desired, because, is_firm: true });
            }
            let (side, source) = if has(&"live") { (Input::Live, "live") } else { (Input::Desired, "git") };
            return Some(Self {
                side,
                because: format!("`argocd app manifests --source {source}` printed it"),
                is_firm: true,
            });
        }
        if let ["cat", path] = words[..] {
            return Self::of_file(path);
        }
        let (_, side, name) = COMMANDS.iter().find(|(wanted, ..)| wanted.iter().all(has))?;
        Some(Self { side: *side, because: format!("it comes with `{name}`"), is_firm: false })
    }

    /// For a sentence or a comment above a manifest.
    pub(super) fn of_caption(caption: &str) -> Option<Self> {
        let caption = caption.to_lowercase().replace("in the cluster", "live").replace("from the cluster", "live");
        Some(Self { side: named_side(&words(&caption))?, because: "the line above it says so".into(), is_firm: false })
    }
}
