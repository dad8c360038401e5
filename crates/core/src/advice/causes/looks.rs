//! What a value looks like, where that is evidence or makes it unfit for Git.

use base64::{Engine, engine::general_purpose::STANDARD};
use driftlens_manifest::Value;

const PEM: &str = "-----BEGIN ";
const PEM_IN_BASE64: &str = "LS0tLS1CRUdJTi";

/// `redacted-`, which starts what stands in for a Secret's value that Argo CD masked, or that was withheld from a link.
const STAND_IN_IN_BASE64: &str = "cmVkYWN0ZWQt";

/// Kubernetes ends a generated name in five of these.
const GENERATED_LETTERS: &str = "bcdfghjklmnpqrstvwxz2456789";

/// A chart makes no shorter password.
const SHORTEST_RANDOM: usize = 6;

/// Docker Hub, which an image with no registry comes from.
const DOCKER_HUB: [&str; 4] = ["", "docker.io", "index.docker.io", "registry-1.docker.io"];

/// Where images are published. Nobody's mirror is there, so a move between these was made in Git.
const PUBLIC_REGISTRIES: [&str; 5] = ["ghcr.io", "quay.io", "k8s.gcr.io", "registry.k8s.io", "public.ecr.aws"];

fn is_pem(text: &str) -> bool {
    text.contains(PEM) || text.starts_with(PEM_IN_BASE64)
}

/// The start of a name that Kubernetes generated, such as `web-token-` of `web-token-x7k2p`.
pub(crate) fn generated_prefix(name: &str) -> Option<&str> {
    let (_, end) = name.rsplit_once('-')?;
    let is_generated = end.len() == 5 && end != "https" && end.chars().all(|own| GENERATED_LETTERS.contains(own));
    is_generated.then(|| &name[..name.len() - end.len()])
}

/// Whether a value holds a certificate, a key or a generated name.
pub(crate) fn is_unfit_for_git(value: &Value) -> bool {
    is_pem(value.text())
        || generated_prefix(value.text()).is_some()
        || value.text().contains("-dockercfg-")
        || !value["caBundle"].text().is_empty()
        || value.members().any(|(_, member)| is_unfit_for_git(member))
}

/// Whether Git only holds a field's place: with nothing, or with a line break in base64, as charts do.
pub(super) fn is_placeholder(value: &Value) -> bool {
    let is_blank = value.as_str().is_some_and(|text| matches!(text.trim(), "" | "Cg==" | "XG4=" | "IA=="));
    is_blank || value.is_null() || value.as_i64() == Some(0)
}

/// Whether a value is one that Go leaves out when it writes an object, or a map of nothing else.
pub(super) fn is_zero(value: &Value) -> bool {
    match value {
        Value::Map(_) => value.entries().iter().all(|(_, member)| is_zero(member)),
        Value::List(_) => value.items().is_empty(),
        _ => value.as_bool() == Some(false) || value.as_i64() == Some(0) || value.as_str() == Some(""),
    }
}

/// Whether two lists differ in their order at most.
pub(super) fn have_same_items(left: &Value, right: &Value) -> bool {
    let [mut left, mut right] = [left, right].map(|list| Vec::from_iter(list.items()));
    left.sort();
    right.sort();
    !left.is_empty() && left == right
}

/// Whether a text is a date with a time of day, or seconds since 1970, as a template's `now` gives them.
pub(super) fn is_time(text: &str) -> bool {
    let shape = String::from_iter(text.chars().take(16).map(|own| if own.is_ascii_digit() { '0' } else { own }));
    match shape.as_str() {
        "0000-00-00T00:00" | "0000-00-00 00:00" => true,
        "00000000000000" => text.starts_with("20"),
        "0000000000" => text.starts_with('1'),
        _ => false,
    }
}

/// Whether two values in base64 look like two draws of one generator: certificates, or runs of one length that have
/// little in common and do not read as words or addresses.
pub(super) fn are_random(left: &Value, right: &Value) -> bool {
    if is_pem(left.text()) && is_pem(right.text()) {
        return true;
    }
    let (Ok(left), Ok(right)) = (STANDARD.decode(left.text()), STANDARD.decode(right.text())) else { return false };
    let in_common = left.iter().zip(&right).filter(|(left, right)| left == right).count();
    let is_alike = left.len() == right.len() || (is_jumble(&left) && is_jumble(&right));
    let are_tokens = is_alike && in_common * 2 < left.len() && is_token(&left) && is_token(&right);
    are_tokens || differ_in_random_words(&left, &right)
}

/// Whether two texts, such as addresses or files, are the same but for a password in them.
fn differ_in_random_words(left: &[u8], right: &[u8]) -> bool {
    let is_gap = |byte: &u8| !byte.is_ascii_alphanumeric();
    let words = left.split(is_gap).zip(right.split(is_gap));
    let differing = Vec::from_iter(words.filter(|(left, right)| left != right));
    let is_password = |word: &[u8]| word.len() >= SHORTEST_RANDOM && is_jumble(word);
    left.len() == right.len()
        && !differing.is_empty()
        && differing.iter().all(|(left, right)| is_password(left) && is_password(right))
}

/// Whether two values of a Secret are stand-ins, which show only if the real ones are equal.
pub(super) fn are_masked(left: &Value, right: &Value) -> bool {
    left.text().starts_with(STAND_IN_IN_BASE64) && right.text().starts_with(STAND_IN_IN_BASE64)
}

fn is_token(bytes: &[u8]) -> bool {
    let Ok(text) = std::str::from_utf8(bytes) else { return true };
    let vowels = text.matches(['a', 'e', 'i', 'o', 'u']).count();
    let is_words = text.chars().all(|own| own.is_ascii_lowercase() || "-_.".contains(own))
        && (vowels * 3 >= text.len() || text.contains(['-', '_', '.']));
    text.len() >= SHORTEST_RANDOM && !is_words && !text.trim().contains([' ', '\n']) && !text.contains("://")
}

/// Letters and digits that switch between capitals, small letters and digits at least every third character.
fn is_jumble(bytes: &[u8]) -> bool {
    let class = |byte: u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let switches = bytes.windows(2).filter(|pair| class(pair[0]) != class(pair[1])).count();
    bytes.iter().all(u8::is_ascii_alphanumeric) && switches * 3 >= bytes.len()
}

struct Image<'a> {
    registry: &'a str,
    /// The repository without its registry.
    path: &'a str,
    tag: &'a str,
    digest: &'a str,
}

impl<'a> Image<'a> {
    fn read(text: &'a str) -> Self {
        let (name, digest) = text.split_once('@').unwrap_or((text, ""));
        let (repository, tag) = name.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).unwrap_or((name, ""));
        let with_registry = repository.split_once('/').filter(|(host, _)| host.contains(['.', ':']));
        let (registry, path) = with_registry.unwrap_or(("", repository));
        if DOCKER_HUB.contains(&registry) {
            return Self { registry: "", path: path.trim_start_matches("library/"), tag, digest };
        }
        Self { registry, path, tag, digest }
    }

    fn has_repository_of(&self, other: &Self) -> bool {
        self.registry == other.registry && self.path == other.path
    }

    fn is_mirror_of(&self, original: &Self) -> bool {
        let is_public = self.registry.is_empty() || PUBLIC_REGISTRIES.contains(&self.registry);
        !is_public && (self.path == original.path || self.path.ends_with(&format!("/{}", original.path)))
    }

    fn version(&self) -> Option<Vec<u64>> {
        self.tag.trim_start_matches('v').split('.').map(|number| number.parse().ok()).collect()
    }
}

/// An image's repository, with the sign that starts its tag or digest, if it has either.
pub(crate) fn before_version(image: &str) -> Option<&str> {
    let name = image.rfind('/').unwrap_or(0);
    Some(&image[..=name + image[name..].find([':', '@'])?])
}

/// Whether the live image is Git's, with a digest or from a mirror.
pub(super) fn is_same_image(live: &str, in_git: &str) -> bool {
    let live = Image::read(live);
    let in_git = Image::read(in_git);
    let is_pinned = in_git.digest.is_empty() && !live.digest.is_empty();
    let is_same_version = (live.tag == in_git.tag && live.digest == in_git.digest)
        || (is_pinned && (live.tag == in_git.tag || live.tag.is_empty() || in_git.tag.is_empty()));
    !in_git.path.is_empty() && is_same_version && (live.has_repository_of(&in_git) || live.is_mirror_of(&in_git))
}

/// Whether Git has a higher version of the live image.
pub(super) fn is_newer_image(live: &str, in_git: &str) -> bool {
    let live = Image::read(live);
    let in_git = Image::read(in_git);
    live.has_repository_of(&in_git) && live.version().zip(in_git.version()).is_some_and(|(old, new)| new > old)
}
