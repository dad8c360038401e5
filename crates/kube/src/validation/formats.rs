//! The forms of names and other scalars in built-in kinds. Each gives the API server's complaints about a value.

use std::net::IpAddr;

use driftlens_manifest::Value;

pub(super) type Format = fn(&Value) -> Vec<String>;

const DNS_LABEL: &str = "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must \
    start and end with an alphanumeric character (e.g. 'my-name',  or '123-abc', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?')";
const DNS_SUBDOMAIN: &str = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or \
    '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')";
const DNS_1035_LABEL: &str = "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an \
    alphabetic character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for \
    validation is '[a-z]([-a-z0-9]*[a-z0-9])?')";
const WILDCARD: &str = "a wildcard DNS-1123 subdomain must start with '*.', followed by a valid DNS subdomain, which \
    must consist of lower case alphanumeric characters, '-' or '.' and end with an alphanumeric character (e.g. \
    '*.example.com', regex used for validation is '\\*\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')";
const NAME_PART: &str = "must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an \
    alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is \
    '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')";
const LABEL_VALUE: &str = "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', \
    and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', regex used for \
    validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')";
const DATA_KEY: &str = "a valid config key must consist of alphanumeric characters, '-', '_' or '.' (e.g. 'key.name',  \
    or 'KEY_NAME',  or 'key-name', regex used for validation is '[-._a-zA-Z0-9]+')";
const VARIABLE_NAME: &str =
    "a valid environment variable name must consist only of printable ASCII characters other than '='";
const PERCENT: &str = "a valid percent string must be a numeric string followed by an ending '%' (e.g. '1%',  or '93%', \
    regex used for validation is '[0-9]+%')";
const ADDRESS: &str = "must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)";
const CIDR: &str = "must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)";
const HEADER: &str = "a valid HTTP header must consist of alphanumeric characters or '-' (e.g. 'X-Header-Name', regex \
    used for validation is '[-A-Za-z0-9]+')";

const STANDARD_FINALIZERS: [&str; 3] = ["foregroundDeletion", "kubernetes", "orphan"];

/// The format with a name of `data/constraints.txt`.
pub(super) fn named(name: &str) -> Option<Format> {
    Some(match name {
        "absolute-name" => |value| dns_subdomain(value.text().strip_suffix('.').unwrap_or(value.text())),
        "absolute-path" => |value| complaints(&[(!value.text().starts_with('/'), "must be an absolute path")]),
        "address" => |value| complaints(&[(address_bits(value.text()).is_none(), ADDRESS)]),
        "cidr" => |value| complaints(&[(leading_bits(value.text().trim()).is_none(), CIDR)]),
        "cron-job-name" => |value| too_long(value.text(), 52),
        "data-key" => |value| data_key(value.text()),
        "dns-1035-label" => |value| dns_1035_label(value.text()),
        "dns-label" => |value| dns_label(value.text()),
        "dns-subdomain" => |value| dns_subdomain(value.text()),
        "finalizer" => |value| {
            let is_known = value.text().contains('/') || STANDARD_FINALIZERS.contains(&value.text());
            complaints(&[(!is_known, "name is neither a standard finalizer name nor is it fully qualified")])
        },
        "header-name" => |value| complaints(&[(!consists_of(value.text(), "-"), HEADER)]),
        "host" => |value| host(value.text()),
        "label-value" => |value| label_value(value.text()),
        "name-prefix" => |value| dns_subdomain(value.text().trim_end_matches('-')),
        "no-address" => {
            |value| complaints(&[(value.text().parse::<IpAddr>().is_ok(), "must be a DNS name, not an IP address")])
        }
        "path-segment" => |value| path_segment(value.text()),
        "plain-path" => |value| plain_path(value.text()),
        "port" => port,
        "port-name" => |value| port_name(value.text()),
        "qualified-name" => |value| qualified_name(value.text()),
        "relative-path" => |value| relative_path(value.text()),
        "share" => share,
        "time-zone" => |value| time_zone(value.text()),
        "trimmed" => {
            |value| complaints(&[(value.text().trim() != value.text(), "must not have leading or trailing whitespace")])
        }
        "variable-name" => |value| {
            complaints(&[(
                !value.text().bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'='),
                VARIABLE_NAME,
            )])
        },
        "webhook-name" => |value| {
            let is_short = value.text().split('.').count() < 3;
            complaints(&[(is_short, "should be a domain with at least three segments separated by dots")])
        },
        _ => return None,
    })
}

/// The complaints whose condition holds.
fn complaints(candidates: &[(bool, &str)]) -> Vec<String> {
    candidates.iter().filter(|(holds, _)| *holds).map(|(_, complaint)| (*complaint).to_owned()).collect()
}

fn too_long(text: &str, most: usize) -> Vec<String> {
    if text.len() > most { vec![format!("must be no more than {most} characters")] } else { Vec::new() }
}

fn consists_of(text: &str, punctuation: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_ascii_alphanumeric() || punctuation.contains(letter))
}

/// Letters and digits, with this punctuation between them.
fn is_word(text: &str, punctuation: &str) -> bool {
    consists_of(text, punctuation) && text.trim_matches(|letter| punctuation.contains(letter)) == text
}

fn is_label(text: &str) -> bool {
    is_word(text, "-") && !text.contains(char::is_uppercase)
}

fn is_subdomain(text: &str) -> bool {
    text.split('.').all(is_label)
}

pub(super) fn dns_label(text: &str) -> Vec<String> {
    let complaint = if is_subdomain(text) { "must not contain dots" } else { DNS_LABEL };
    [too_long(text, 63), complaints(&[(!is_label(text), complaint)])].concat()
}

fn dns_1035_label(text: &str) -> Vec<String> {
    let is_valid = is_label(text) && text.starts_with(char::is_alphabetic);
    [too_long(text, 63), complaints(&[(!is_valid, DNS_1035_LABEL)])].concat()
}

pub(super) fn dns_subdomain(text: &str) -> Vec<String> {
    [too_long(text, 253), complaints(&[(!is_subdomain(text), DNS_SUBDOMAIN)])].concat()
}

fn host(text: &str) -> Vec<String> {
    if !text.contains('*') {
        return dns_subdomain(text);
    }
    [too_long(text, 253), complaints(&[(!text.strip_prefix("*.").is_some_and(is_subdomain), WILDCARD)])].concat()
}

/// An address in binary digits. Kubernetes still takes leading zeros in IPv4.
fn address_bits(text: &str) -> Option<String> {
    if let Ok(IpAddr::V6(address)) = text.parse() {
        return Some(format!("{:0128b}", address.to_bits()));
    }
    let bytes = text.split('.').map(|part| part.parse::<u8>().ok().map(|byte| format!("{byte:08b}")));
    bytes.collect::<Option<String>>().filter(|bits| bits.len() == 32)
}

/// The binary digits that all addresses of a CIDR start with.
pub(super) fn leading_bits(cidr: &str) -> Option<String> {
    let (address, length) = cidr.split_once('/')?;
    address_bits(address)?.get(..length.parse().ok()?).map(str::to_owned)
}

/// There is no list of zones here, so this knows only the forms that none has.
fn time_zone(text: &str) -> Vec<String> {
    if text.eq_ignore_ascii_case("Local") {
        return vec!["timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones".into()];
    }
    let is_offset = !text.contains('/') && text.contains(['+', '-']) && !["GMT+0", "GMT-0"].contains(&text);
    let is_offset = is_offset && text.ends_with(|last: char| last.is_ascii_digit());
    complaints(&[(is_offset || !consists_of(text, "/_.+-"), &format!("unknown time zone {text}"))])
}

/// A label's key: a name, with or without a domain and a slash before it.
pub(super) fn qualified_name(text: &str) -> Vec<String> {
    let (of_prefix, name) = match text.split_once('/') {
        Some((_, name)) if name.contains('/') => {
            let prefix = "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')";
            return vec![format!("a qualified name {NAME_PART} {prefix}")];
        }
        Some(("", name)) => (vec!["must be non-empty".to_owned()], name),
        Some((prefix, name)) => (dns_subdomain(prefix), name),
        None => (Vec::new(), text),
    };
    let of_form = complaints(&[(name.is_empty(), "must be non-empty"), (!is_word(name, "-_."), NAME_PART)]);
    let of_name = too_long(name, 63).into_iter().chain(of_form).map(|complaint| format!("name part {complaint}"));
    of_prefix.iter().map(|complaint| format!("prefix part {complaint}")).chain(of_name).collect()
}

pub(super) fn label_value(text: &str) -> Vec<String> {
    [too_long(text, 63), complaints(&[(!text.is_empty() && !is_word(text, "-_."), LABEL_VALUE)])].concat()
}

/// A key of a ConfigMap or a Secret, which becomes a file's name.
pub(super) fn data_key(text: &str) -> Vec<String> {
    let of_form = complaints(&[
        (!consists_of(text, "-_."), DATA_KEY),
        (text == ".", "must not be '.'"),
        (text == "..", "must not be '..'"),
        (text != ".." && text.starts_with(".."), "must not start with '..'"),
    ]);
    [too_long(text, 253), of_form].concat()
}

fn path_segment(text: &str) -> Vec<String> {
    complaints(&[
        (text == ".", "may not be '.'"),
        (text == "..", "may not be '..'"),
        (text.contains('/'), "may not contain '/'"),
        (text.contains('%'), "may not contain '%'"),
    ])
}

fn relative_path(text: &str) -> Vec<String> {
    complaints(&[
        (text.starts_with('/'), "must be a relative path"),
        (text.split('/').any(|segment| segment == ".."), "must not contain '..'"),
    ])
}

fn plain_path(text: &str) -> Vec<String> {
    let inside = ["//", "/./", "/../", "%2f", "%2F"].into_iter().filter(|part| text.contains(part));
    let at_end = ["/..", "/."].into_iter().filter(|part| text.ends_with(part));
    let inside = inside.map(|part| format!("must not contain '{part}'"));
    inside.chain(at_end.map(|part| format!("cannot end with '{part}'"))).collect()
}

/// A number or a name.
fn port(value: &Value) -> Vec<String> {
    match value.as_i64() {
        Some(number) => complaints(&[(!(1..=65535).contains(&number), "must be between 1 and 65535, inclusive")]),
        None => port_name(value.text()),
    }
}

fn port_name(text: &str) -> Vec<String> {
    let has_other_characters = !consists_of(text, "-") || text.contains(char::is_uppercase);
    let of_form = complaints(&[
        (has_other_characters, "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)"),
        (!text.bytes().any(|byte| byte.is_ascii_lowercase()), "must contain at least one letter (a-z)"),
        (text.contains("--"), "must not contain consecutive hyphens"),
        (text.starts_with('-') || text.ends_with('-'), "must not begin or end with a hyphen"),
    ]);
    [too_long(text, 15), of_form].concat()
}

/// The number in a text such as `25%`.
pub(super) fn percentage(value: &Value) -> Option<u64> {
    let digits = value.text().strip_suffix('%')?;
    if digits.starts_with('+') { None } else { digits.parse().ok() }
}

/// A number of pods, or a percentage of them.
pub(super) fn amount(value: &Value) -> Vec<String> {
    match value.as_i64() {
        Some(number) => complaints(&[(number < 0, "must be greater than or equal to 0")]),
        None => complaints(&[(percentage(value).is_none(), PERCENT)]),
    }
}

/// An [`amount`] that is at most all of them.
pub(super) fn share(value: &Value) -> Vec<String> {
    [amount(value), complaints(&[(percentage(value) > Some(100), "must not be greater than 100%")])].concat()
}
