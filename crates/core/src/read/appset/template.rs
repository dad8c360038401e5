//! An ApplicationSet's two template syntaxes: `{{name}}`, and Go templates with `goTemplate: true`.

use driftlens_gotemplate::{
    self as go, CallError, ErrorKind, Functions, MAX_OUTPUT_BYTES, MissingKey, Rendered, with_floats,
};
use driftlens_manifest::{Text, Value, parse_value, to_yaml};

use crate::support::words::code;

/// For all generators and templates of one ApplicationSet together.
const MAX_STEPS: usize = 2_000_000;
pub(crate) const OUT_OF_STEPS: &str = "its generators and templates ran past the limit on steps";

/// Renders the templates of one ApplicationSet.
pub(crate) struct Renderer {
    pub(crate) is_go: bool,
    /// Its budget is that of the old syntax and of the generators too.
    pub(crate) go: go::Renderer,
}

impl Renderer {
    pub(crate) fn new(spec: &Value) -> Self {
        let mut go = go::Renderer::new(functions(), MAX_STEPS);
        let options = spec["goTemplateOptions"].items();
        go.missing_key = match options.iter().rev().find_map(|option| option.text().strip_prefix("missingkey=")) {
            Some("error") => MissingKey::Error,
            Some("zero") => MissingKey::Zero,
            _ => MissingKey::Invalid,
        };
        Self { is_go: spec["goTemplate"].as_bool() == Some(true), go }
    }

    pub(crate) fn render(&mut self, template: &Text, parameters: &Value) -> Result<Rendered, go::Error> {
        if self.is_go && template.contains("{{") {
            self.go.render(template, parameters)
        } else {
            self.substitute(template, parameters)
        }
    }

    /// The old syntax. A tag that names no parameter stays as it is.
    fn substitute(&mut self, template: &str, parameters: &Value) -> Result<Rendered, go::Error> {
        let mut output = Rendered::default();
        let mut at = 0;
        while let Some((before, rest)) = template[at..].split_once("{{")
            && let Some((name, _)) = rest.split_once("}}")
        {
            let tag_start = at + before.len();
            let tag = &template[tag_start..][..name.len() + "{{}}".len()];
            let value = parameters[name.trim()].as_str().unwrap_or(tag);
            self.spend(tag_start, 2 + (before.len() + tag.len() + value.len()) / 8)?;
            output.push_verbatim(at, before);
            output.push_result(tag_start, value);
            if output.text.len() > MAX_OUTPUT_BYTES {
                let kind = ErrorKind::Unsupported("its output is past the limit of 1 MiB".into());
                return Err(go::Error { at: tag_start, kind });
            }
            at = tag_start + tag.len();
        }
        self.spend(at, 1 + (template.len() - at) / 8)?;
        output.push_verbatim(at, &template[at..]);
        Ok(output)
    }

    fn spend(&mut self, at: usize, steps: usize) -> Result<(), go::Error> {
        if self.go.spend(steps) { Ok(()) } else { Err(go::Error { at, kind: ErrorKind::OutOfSteps }) }
    }
}

/// An error in the words of an ApplicationSet.
pub(crate) fn explain(error: &go::Error) -> String {
    match &error.kind {
        ErrorKind::OutOfSteps => OUT_OF_STEPS.into(),
        ErrorKind::Fail(why) => format!("it calls `fail`: {}", code(why)),
        ErrorKind::StringMap { function } => {
            format!(
                "`{function}` cannot read a cluster's labels or annotations, or a generator's `values`; use `index`"
            )
        }
        other => other.to_string(),
    }
}

/// Argo CD takes from sprig what reads the controller's surroundings, and adds five functions of its own.
fn functions() -> Functions {
    Functions::sprig()
        .without("env")
        .without("expandenv")
        .without("getHostByName")
        .with("normalize", |arguments| match arguments {
            [Value::String(name)] => Ok(normalize(name).into()),
            _ => Err(CallError::Arguments),
        })
        .with("slugify", |arguments| match arguments {
            [Value::String(name)] => Ok(slugify(name, 50, true)),
            [Value::Int(longest @ 0..), Value::String(name)] => Ok(slugify(name, *longest, true)),
            [Value::Int(longest @ 0..), Value::Bool(at_words), Value::String(name)] => {
                Ok(slugify(name, *longest, *at_words))
            }
            _ => Err(CallError::Unsupported),
        })
        .with("toYaml", |arguments| match arguments {
            [value] => Ok(to_yaml(&go::for_json(value)).trim_end_matches('\n').into()),
            _ => Err(CallError::Unsupported),
        })
        .with("fromYaml", from_yaml)
        .with("fromYamlArray", from_yaml)
}

fn from_yaml(arguments: &[Value]) -> Result<Value, CallError> {
    let [Value::String(text)] = arguments else { return Err(CallError::Unsupported) };
    match parse_value(text) {
        Ok(value) if !value.is_scalar() => Ok(with_floats(&value)),
        _ => Err(CallError::Unsupported),
    }
}

/// A name as Argo CD makes it fit for DNS.
pub(crate) fn normalize(name: &str) -> String {
    let fit = |character: char| if character.is_ascii_alphanumeric() || character == '.' { character } else { '-' };
    name.to_ascii_lowercase().chars().map(fit).take(253).collect::<String>().trim_matches(['-', '.']).into()
}

/// A length of zero cuts nothing.
fn slugify(name: &str, longest: i64, at_words: bool) -> Value {
    let slug = Vec::from_iter(normalize(name).split(['-', '.']).filter(|word| !word.is_empty())).join("-");
    let longest = usize::try_from(longest).unwrap_or(usize::MAX);
    if longest == 0 || slug.len() <= longest {
        return slug.into();
    }
    let end = if at_words { slug[..=longest].rfind('-').unwrap_or(longest) } else { longest };
    slug[..end].into()
}
