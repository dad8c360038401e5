//! The globs that a rule's group and kind are: `*`, `?`, `[a-z]`, `[!abc]`, `{a,b}` and `\`.
//!
//! No character is a separator, so `*` spans dots. A malformed pattern matches nothing.

use regex::Regex;

/// A compiled pattern.
#[derive(Clone, Debug)]
pub(crate) enum Glob {
    Any,
    Exact(String),
    Pattern(Regex),
    Malformed,
}

impl Glob {
    pub(crate) fn new(pattern: &str) -> Self {
        match pattern {
            "*" => Self::Any,
            _ if !pattern.contains(['*', '?', '[', '{', '\\']) => Self::Exact(pattern.into()),
            _ => translate(pattern).and_then(|regex| Regex::new(&regex).ok()).map_or(Self::Malformed, Self::Pattern),
        }
    }

    pub(crate) fn matches(&self, text: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Exact(exact) => exact == text,
            Self::Pattern(regex) => regex.is_match(text),
            Self::Malformed => false,
        }
    }
}

fn literal(character: char) -> String {
    format!("\\x{{{:x}}}", u32::from(character))
}

fn translate(pattern: &str) -> Option<String> {
    let mut regex = String::from("^");
    let mut braces = 0;
    let mut characters = pattern.chars();
    while let Some(character) = characters.next() {
        regex += &match character {
            '*' => ".*".into(),
            '?' => ".".into(),
            '{' => {
                braces += 1;
                "(?:".into()
            }
            ',' if braces > 0 => "|".into(),
            '}' if braces > 0 => {
                braces -= 1;
                ")".into()
            }
            '[' => {
                let (class, rest) = characters.as_str().split_once(']')?;
                characters = rest.chars();
                translate_class(class)?
            }
            '\\' => characters.next().map(literal).unwrap_or_default(),
            other => literal(other),
        };
    }
    // A brace that is never closed ends with the pattern.
    Some(regex + &")".repeat(braces) + "$")
}

/// A class is one range or one list of characters, never both.
fn translate_class(class: &str) -> Option<String> {
    let (negation, members) = class.strip_prefix('!').map_or(("", class), |members| ("^", members));
    let members = match Vec::from_iter(members.chars())[..] {
        [low, '-', high] => format!("{}-{}", literal(low), literal(high)),
        [] | [_, '-', ..] => return None,
        ref listed => listed.iter().copied().map(literal).collect(),
    };
    Some(format!("[{negation}{members}]"))
}

#[cfg(test)]
mod tests {
    use super::Glob;

    #[test]
    fn patterns_match_as_in_argo_cd() {
        for (pattern, text, matches) in [
            ("*.io", "networking.istio.io", true),
            ("**", "", true),
            ("", "apps", false),
            ("Deploymen?", "Deployment", true),
            ("{Deployment,Stateful*}", "StatefulSet", true),
            ("[A-D]eployment", "Deployment", true),
            ("[!D]eployment", "Deployment", false),
            ("[A-Za-z]eployment", "Deployment", false),
            ("[Deployment", "Deployment", false),
            ("Deploy.*", "Deployment", false),
        ] {
            assert_eq!(Glob::new(pattern).matches(text), matches, "{pattern}");
        }
    }
}
