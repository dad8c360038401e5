//! A Service's ports, an Ingress's class, and a NetworkPolicy's ranges.

use std::collections::BTreeMap;

use super::Context;
use crate::validation::{
    field::Field,
    formats,
    refusal::{Cause, Violation},
};

pub(super) fn service_ports(ports: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let ports = ports.members();
    let mut found = Vec::new();
    let mut node_ports = BTreeMap::new();
    let mut numbers = BTreeMap::new();
    for (position, port) in ports.iter().enumerate() {
        let protocol = port.value["protocol"].text();
        let name = port.key("name");
        if ports.len() > 1 && !name.is_set() {
            let other = &ports[usize::from(position == 0)];
            let paths = vec![port.path.clone(), other.path.clone()];
            found.push(Violation { paths, ..name.required("").because(Cause::Invalid) });
        }
        let node_port = port.key("nodePort");
        if node_port.is_set()
            && let Some(first) = node_ports.insert((protocol, node_port.value), node_port.clone())
        {
            found.push(node_port.duplicate_of(&first));
        }
        if let Some(first) = numbers.insert((protocol, &port.value["port"]), port) {
            found.push(port.duplicate_of(first));
        }
    }
    found
}

pub(super) fn ingress_class(ingress: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let annotation = ingress.get("metadata.annotations").key("kubernetes.io/ingress.class");
    let class = ingress.get("spec.ingressClassName");
    if annotation.is_set() && class.is_set() && annotation.value != class.value {
        let violation = annotation.invalid("must match `ingressClassName` when both are specified");
        return vec![violation.named("annotations.kubernetes.io/ingress.class").beside(&class.path)];
    }
    Vec::new()
}

pub(super) fn port_range(port: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let [first, last] = ["port", "endPort"].map(|key| port.key(key));
    let violation = match (first.value.as_i64(), last.value.as_i64()) {
        (Some(start), Some(end)) if end < start => first.invalid("must be greater than or equal to `port`"),
        (None, Some(_)) if first.is_set() => last.invalid("may not be specified when `port` is non-numeric"),
        _ => return Vec::new(),
    };
    vec![violation.named(last.name()).beside(&first.path).beside(&last.path)]
}

pub(super) fn address_block(block: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let Some(whole) = formats::leading_bits(block.value["cidr"].text()) else { return Vec::new() };
    let is_outside = |part: &Field<'_>| {
        formats::leading_bits(part.text()).is_some_and(|part| part == whole || !part.starts_with(&whole))
    };
    let outside = block.all("except[]").into_iter().filter(is_outside);
    outside.map(|part| part.invalid("must be a strict subset of `cidr`")).collect()
}
