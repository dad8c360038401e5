//! The values of `format` that Kubernetes checks in a custom resource. It passes over any other.

use std::net::{IpAddr, Ipv6Addr};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::cel;
use crate::{duration, validation::formats};

const DATE: &str = r"^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$";
const DATE_TIME: &str =
    r"(?i)^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(Z|[+-]\d\d:\d\d)$";
const UUID: &str = r"(?i)^[0-9a-f]{8}-?[0-9a-f]{4}-?[0-9a-f]{4}-?[0-9a-f]{4}-?[0-9a-f]{12}$";
const URI: &str = r"^(/|[A-Za-z][A-Za-z0-9+.-]*:|\*$)";
const PLAIN_EMAIL: &str = r"^[\w+-]+(\.[\w+-]+)*@[\w-]+(\.[\w-]+)*$";

const NOT_SIMULATED: [&str; 12] = [
    "bsonobjectid",
    "creditcard",
    "hexcolor",
    "isbn",
    "isbn10",
    "isbn13",
    "mac",
    "rgbcolor",
    "ssn",
    "uuid3",
    "uuid4",
    "uuid5",
];

/// Whether a text has a format, unless that cannot be told.
pub(super) fn fits(format: &str, text: &str) -> Option<bool> {
    let matches = |pattern| cel::is_match(pattern, text).ok();
    match format {
        "byte" => Some(BASE64_STANDARD.decode(text).is_ok()),
        "cidr" => Some(is_cidr(text)),
        "date" => matches(DATE),
        "date-time" | "datetime" => matches(DATE_TIME),
        "ipv4" => Some(is_ipv4(text)),
        "ipv6" => Some(text.parse::<Ipv6Addr>().is_ok()),
        "k8s-long-name" => Some(formats::dns_subdomain(text).is_empty()),
        "k8s-short-name" => Some(formats::dns_label(text).is_empty()),
        "uri" => matches(URI),
        "uuid" => matches(UUID),
        // These have rare forms, such as `3 days` or `Ann <ann@example.com>`, so only a plain yes or no is given.
        "duration" if duration::parse(text).is_some() => Some(true),
        "duration" if !text.contains(|letter: char| letter.is_ascii_digit()) => Some(false),
        "email" if !text.contains('@') => Some(false),
        "email" if matches(PLAIN_EMAIL)? => Some(true),
        "hostname" if formats::dns_subdomain(&text.to_lowercase()).is_empty() => Some(true),
        "duration" | "email" | "hostname" => None,
        _ if NOT_SIMULATED.contains(&format) => None,
        _ => Some(true),
    }
}

/// Kubernetes takes leading zeros, and an IPv6 address that ends in an IPv4 one.
fn is_ipv4(text: &str) -> bool {
    let is_plain = text.split('.').count() == 4 && text.split('.').all(|part| part.parse::<u8>().is_ok());
    is_plain || (text.contains('.') && text.parse::<IpAddr>().is_ok())
}

fn is_cidr(text: &str) -> bool {
    let Some((address, bits)) = text.split_once('/') else { return false };
    let Ok(bits) = bits.parse::<u8>() else { return false };
    if address.parse::<Ipv6Addr>().is_ok() { bits <= 128 } else { is_ipv4(address) && bits <= 32 }
}
