//! An ApplicationSet's two template syntaxes: `{{name}}`, and Go templates with `goTemplate: true`.
//!
//! Go templates are run here, not by a library, since a rule's reader needs the place of each error and of each piece
//! of output, `missingkey`, and bounds on the work.

pub(crate) mod format;
mod functions;
mod parse;
mod run;

use std::{collections::HashMap, rc::Rc};

use driftlens_manifest::{Map, Text, Value};

pub(crate) use self::functions::{is_true, normalize};

/// For all generators and templates of one ApplicationSet together.
const MAX_STEPS: usize = 2_000_000;
pub(crate) const OUT_OF_STEPS: &str = "its generators and templates ran past the limit on steps";

/// Why a template gives no text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Error {
    /// The offset in the template.
    pub(crate) at: usize,
    pub(crate) message: String,
    /// Whether Argo CD refuses it too. If not, it is past a limit or needs something that is not run here.
    pub(crate) is_refusal: bool,
    /// Whether a field is not among the parameters, so that more of them might help.
    pub(crate) is_missing_key: bool,
}

impl Error {
    fn refused(at: usize, message: impl Into<String>) -> Self {
        Self { at, message: message.into(), is_refusal: true, is_missing_key: false }
    }

    fn unknown(at: usize, message: impl Into<String>) -> Self {
        Self { at, message: message.into(), is_refusal: false, is_missing_key: false }
    }
}

/// A template's output.
#[derive(Default)]
pub(crate) struct Rendered {
    pub(crate) text: String,
    /// Where each piece starts in the output and in the template, and whether it is the template's own text.
    pieces: Vec<(usize, usize, bool)>,
}

impl Rendered {
    fn push(&mut self, from: usize, text: &str, is_verbatim: bool) {
        self.pieces.extend((!text.is_empty()).then_some((self.text.len(), from, is_verbatim)));
        self.text.push_str(text);
    }

    /// The offset in the template that an offset of the output comes from.
    pub(crate) fn origin(&self, offset: usize) -> usize {
        let piece = self.pieces[..self.pieces.partition_point(|(start, ..)| *start <= offset)].last();
        piece.map_or(0, |(start, from, is_verbatim)| from + if *is_verbatim { offset - start } else { 0 })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MissingKey {
    Invalid,
    Zero,
    Error,
}

/// Go decodes every number of the parameters as a float.
pub(crate) fn as_go(value: &Value) -> Value {
    match value {
        Value::Int(number) => Value::Float(*number as f64),
        Value::List(items) => items.iter().map(as_go).collect(),
        Value::Map(_) => value.entries().iter().map(|(key, member)| (key.clone(), as_go(member))).collect(),
        other => other.clone(),
    }
}

/// The maps that Go holds as `map[string]string`, each kept alive under its address.
#[derive(Default)]
pub(crate) struct StringMaps(Map);

impl StringMaps {
    pub(crate) fn add(&mut self, map: &Value) {
        if let Some(address) = map.identity() {
            self.0.insert(address.to_string(), map.clone());
        }
    }

    pub(crate) fn has(&self, map: &Value) -> bool {
        map.identity().is_some_and(|address| self.0.get(&address.to_string()).is_some())
    }
}

/// Renders the templates of one ApplicationSet.
pub(crate) struct Renderer {
    pub(crate) is_go: bool,
    pub(crate) missing_key: MissingKey,
    pub(crate) string_maps: StringMaps,
    parsed: HashMap<Text, Result<Rc<[parse::Part]>, Error>>,
    steps: usize,
}

impl Renderer {
    pub(crate) fn new(spec: &Value) -> Self {
        let missing_key = match spec["goTemplateOptions"]
            .items()
            .iter()
            .rev()
            .find_map(|option| option.text().strip_prefix("missingkey="))
        {
            Some("error") => MissingKey::Error,
            Some("zero") => MissingKey::Zero,
            _ => MissingKey::Invalid,
        };
        Self {
            is_go: spec["goTemplate"].as_bool() == Some(true),
            missing_key,
            string_maps: StringMaps::default(),
            parsed: HashMap::new(),
            steps: MAX_STEPS,
        }
    }

    /// Counts work, and tells whether the limit still allows it.
    pub(crate) fn spend(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_sub(steps);
        self.steps > 0
    }

    pub(crate) fn render(&mut self, template: &Text, parameters: &Value) -> Result<Rendered, Error> {
        if !self.is_go || !template.contains("{{") {
            let output = substitute(template, parameters).inspect_err(|_| _ = self.spend(run::MAX_OUTPUT_BYTES))?;
            let is_allowed = self.spend(output.pieces.len() + (template.len() + output.text.len()) / 16);
            return if is_allowed { Ok(output) } else { Err(Error::unknown(0, OUT_OF_STEPS)) };
        }
        let parts =
            self.parsed.entry(template.clone()).or_insert_with(|| parse::parse(template).map(Rc::from)).clone()?;
        run::Run {
            missing_key: self.missing_key,
            string_maps: &self.string_maps,
            variables: Vec::new(),
            output: Rendered::default(),
            steps: &mut self.steps,
        }
        .finish(&parts, parameters)
    }
}

/// The old syntax. A tag that names no parameter stays as it is.
fn substitute(template: &str, parameters: &Value) -> Result<Rendered, Error> {
    let (mut output, mut at) = (Rendered::default(), 0);
    while let Some((before, (tag, _))) =
        template[at..].split_once("{{").and_then(|(before, rest)| Some((before, rest.split_once("}}")?)))
    {
        let (start, end) = (at + before.len(), at + before.len() + tag.len() + 4);
        output.push(at, before, true);
        output.push(start, parameters[tag.trim()].as_str().unwrap_or(&template[start..end]), false);
        if output.text.len() > run::MAX_OUTPUT_BYTES {
            return Err(Error::unknown(start, "its output is past the limit of 1 MiB"));
        }
        at = end;
    }
    output.push(at, &template[at..], true);
    Ok(output)
}

#[cfg(test)]
mod tests {
    use driftlens_manifest::parse_value;

    use super::*;

    fn render(template: &str) -> Result<String, Error> {
        let parameters = as_go(
            &parse_value("{name: Shop_Front, count: 3, big: 1000000, l: [a, b], m: {z: 1, a: 2}, nil: null}").unwrap(),
        );
        Renderer::new(&parse_value("goTemplate: true").unwrap())
            .render(&template.into(), &parameters)
            .map(|output| output.text)
    }

    #[test]
    fn output_is_that_of_go() {
        for (template, output) in [
            ("a {{- /* gone */ -}} b {{ `\\n{{}}` }}", "ab \\n{{}}"),
            (
                "{{ range $k, $v := .m }}{{ $k }}={{ $v }} {{ end }}{{ range .nope }}x{{ else }}none{{ end }}",
                "a=2 z=1 none",
            ),
            ("{{ int \"010\" }} {{ int \"3.0\" }} {{ 0x1F }} {{ 1_000 }} {{ \"\\u00e9\" }}", "8 3 31 1000 é"),
            ("{{ \"\" | sha256sum | trunc 8 }} {{ slice .l 1 }} {{ keys .m | sortAlpha }}", "e3b0c442 [b] [a z]"),
            ("{{ $x := 1 }}{{ with .name }}{{ $x = len . }}{{ end }}{{ $x }} {{ $.count }}", "10 3"),
            ("{{ (index .m \"q\").r }} {{ $x := .nil }}{{ $x.r }}", "<no value> <no value>"),
            ("{{ range -1 }}x{{ else }}e{{ end }} {{ add 9007199254740993 0 }}", "e 9007199254740993"),
            ("{{ float64 true }} {{ int \"1.\" }} {{ trunc (int (add 1 1)) .name }}", "1 0 Sh"),
            ("{{ range .l }}{{ if eq . \"b\" }}{{ break }}{{ end }}{{ . }}{{ end }}", "a"),
            (
                "{{ .nope.deeper }} {{ .nil }} {{ .big }} {{ .l }} {{ .m }}",
                "<no value> <no value> 1e+06 [a b] map[a:2 z:1]",
            ),
            (
                "{{ or .nope (dig \"m\" \"q\" \"d\" .) }} {{ (split \"_\" .name)._1 }} {{ and .nope (fail \"no\") | not }}",
                "d Front true",
            ),
            (
                "{{ printf \"%03d %d\" (int .count) .count }}{{ .m | toYaml | nindent 2 }}",
                "003 %!d(float64=3)\n  a: 2\n  z: 1",
            ),
        ] {
            assert_eq!(render(template).as_deref(), Ok(output));
        }
    }

    #[test]
    fn what_go_refuses_is_an_error_at_its_place() {
        for (template, at) in [
            ("ab{{ name }}", 5),
            ("{{ eq .count 3 }}", 3),
            ("{{ .nil.x }}", 3),
            ("x{{ if .name }}", 4),
            ("{{ .a-b }}", 5),
            ("{{ nil }}", 3),
            ("{{ break }}", 3),
            ("{{ .name | trunc (sub 9 1) }}", 11),
            ("{{ $a, $b := .l }}", 3),
            ("{{ range $a, $b := 3 }}{{ end }}", 9),
            ("{{ .m. }}", 6),
            ("{{ /* c */ }}", 5),
            ("{{ .nope | lower }}", 11),
        ] {
            assert_eq!(render(template).map_err(|error| (error.at, error.is_refusal)), Err((at, true)), "{template}");
        }
    }

    #[test]
    fn what_is_not_run_or_does_not_end_is_unknown() {
        let doubling = "{{ $x := \"x\" }}{{ range 99 }}{{ $x = print $x $x }}{{ end }}";
        for template in [
            "{{ now }}",
            "{{ set . \"a\" 1 }}",
            "{{ range 9999999999 }}{{ end }}",
            "{{ indent 70 .name }}",
            "{{ trunc 1 \"é\" }}",
            "{{ upper \"ß\" }}",
            "{{ printf \"%300s\" .name }}",
            "{{ regexMatch \"(?i)é\" .name }}",
            "{{ $s := repeat 1000 (repeat 500 \"a\") }}{{ range 9999 }}{{ $_ := contains \"b\" $s }}{{ end }}",
            "{{ regexMatch \"(a{99}){99}b\" (repeat 9999 \"aaaa\") }}",
            doubling,
            &"{{ if 1 }}".repeat(9999),
        ] {
            assert_eq!(render(template).map_err(|error| error.is_refusal), Err(false), "{template:.40}");
        }
    }
}
