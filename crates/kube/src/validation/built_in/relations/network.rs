//! A Service's ports, and an Ingress's class.

use std::collections::BTreeMap;

use super::Context;
use crate::validation::{
    field::Field,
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
