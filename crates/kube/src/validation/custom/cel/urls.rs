//! Kubernetes' functions for URLs. They follow Go's `url.ParseRequestURI`, which takes other texts than a browser does.

use std::sync::Arc;

use cel::{Context, DeclarationError, ExecutionError, ResolveResult, Value, extractors::This, objects::Opaque};

use super::functions::{Text, opaque, unfit, unsupported};

#[derive(Debug, Default, PartialEq, Eq)]
struct Url {
    text: String,
    scheme: String,
    /// With its port.
    host: String,
    path: String,
}

impl Opaque for Url {
    fn runtime_type_name(&self) -> &str {
        "kubernetes.URL"
    }
}

pub(super) fn add_to(context: &mut Context<'_, '_>) -> Result<(), DeclarationError> {
    context.add_function("isURL", |text: Text| parse(&text).map(|url| Value::Bool(url.is_some())))?;
    context.add_function("url", to_url)?;
    context.add_function("getScheme", |This(url): This<Value>| part(&url, |url| &url.scheme))?;
    context.add_function("getHost", |This(url): This<Value>| part(&url, |url| &url.host))?;
    context.add_function("getHostname", |This(url): This<Value>| {
        part(&url, |url| split_port(&url.host).0.trim_matches(['[', ']']))
    })?;
    context.add_function("getPort", |This(url): This<Value>| part(&url, |url| split_port(&url.host).1))?;
    context.add_function("getEscapedPath", escaped_path)
}

/// Unlike `isURL`, this takes a fragment off first.
fn to_url(text: Text) -> ResolveResult {
    parse(&text)?.ok_or_else(|| unfit("URL parse error during conversion from string: …"))?;
    let url = parse(text.split('#').next().unwrap_or_default())?.ok_or_else(unsupported)?;
    Ok(Value::Opaque(Arc::new(url)))
}

fn part(value: &Value, pick: fn(&Url) -> &str) -> ResolveResult {
    Ok(pick(opaque(value)?).into())
}

fn escaped_path(This(value): This<Value>) -> ResolveResult {
    let path = &opaque::<Url>(&value)?.path;
    if has_only(path, "/-._~!$&'()*+,;=:@[]%") { Ok(path.as_str().into()) } else { Err(unsupported()) }
}

/// Whether a text has only ASCII letters, digits and these marks.
fn has_only(text: &str, marks: &str) -> bool {
    text.chars().all(|character| character.is_ascii_alphanumeric() || marks.contains(character))
}

fn split_port(host: &str) -> (&str, &str) {
    host.rsplit_once(':').filter(|(_, port)| !port.contains(']')).unwrap_or((host, ""))
}

fn has_broken_escape(text: &str) -> bool {
    text.split('%').skip(1).any(|rest| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() < 2)
}

/// Nothing, for a text that is no URL. It fails where that cannot be told.
fn parse(text: &str) -> Result<Option<Url>, ExecutionError> {
    let is_scheme = |word: &str| word.starts_with(|first: char| first.is_ascii_alphabetic()) && has_only(word, "+-.");
    let (scheme, rest) = text.split_once(':').filter(|(word, _)| is_scheme(word)).unwrap_or(("", text));
    let mut path = rest.split('?').next().unwrap_or_default();
    let is_relative = scheme.is_empty() && !path.starts_with('/') && text != "*";
    if is_relative || text.contains(|character: char| character.is_ascii_control()) {
        return Ok(None);
    }
    let mut host = "";
    if !scheme.is_empty() && !path.starts_with('/') {
        // As in `mailto:ann`.
        path = "";
    } else if !scheme.is_empty()
        && let Some(rest) = path.strip_prefix("//")
    {
        let authority;
        (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        host = authority.rsplit('@').next().unwrap_or_default();
        if authority.contains(' ') || !split_port(host).1.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(None);
        }
        let is_bracketed = host.starts_with('[') && split_port(host).0.ends_with(']');
        if !has_only(authority, if is_bracketed { "-._~:@[]" } else { "-._~:@!$&'()*+,;=" }) {
            return Err(unsupported());
        }
    }
    if has_broken_escape(path) {
        return Ok(None);
    }
    Ok(Some(Url { text: text.into(), scheme: scheme.to_ascii_lowercase(), host: host.into(), path: path.into() }))
}
