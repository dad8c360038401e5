//! The checks that a line of the table cannot state, most of them between several fields.

mod changes;
mod context;
mod data;
mod limits;
mod metadata;
mod network;
mod pod;
mod resources;
mod schedule;
mod structural;
mod workload;

pub(crate) use self::changes::sends_empty_parameters;
pub(super) use self::context::Context;
pub use self::metadata::{ANNOTATION_LIMIT, annotation_bytes};
use crate::validation::{field::Field, refusal::Violation};

/// Gets the field that its line names, even if that is absent.
pub(super) type Relation = fn(&Field<'_>, &mut Context<'_>) -> Vec<Violation>;

/// The function that the table calls by this name.
pub(super) fn named(name: &str) -> Option<Relation> {
    Some(match name {
        "account-namespace" => metadata::account_namespace,
        "address-block" => network::address_block,
        "annotations" => metadata::annotations,
        "api-group" => metadata::api_group,
        "claim-change" => changes::claim,
        "cluster-ip-change" => changes::cluster_ip,
        "config-map" => data::config_map,
        "containers" => pod::containers,
        "conversion-certificate" => changes::conversion_certificate,
        "daemon-pace" => workload::daemon_pace,
        "definition" => metadata::definition,
        "deployment-pace" => workload::deployment_pace,
        "empty-parameters" => changes::empty_parameters,
        "indexed-completions" => changes::indexed_completions,
        "ingress-class" => network::ingress_class,
        "job-template-change" => changes::job_template,
        "labels" => metadata::labels,
        "limit" => limits::limit,
        "mounted" => pod::mounted,
        "note-volumes" => pod::note_volumes,
        "object-name" => metadata::object_name,
        "owners" => metadata::owners,
        "pod-change" => changes::pod,
        "pod-field" => pod::exposed_field,
        "port-range" => network::port_range,
        "priority" => limits::priority,
        "progress-deadline" => workload::progress_deadline,
        "propagation" => pod::propagation,
        "quota-names" => limits::quota_names,
        "replica-bounds" => workload::replica_bounds,
        "resources" => resources::check,
        "role-change" => changes::role,
        "schedule" => schedule::check,
        "schemas" => structural::schemas,
        "secret" => data::secret,
        "selects-template" => workload::selects_template,
        "service-ports" => network::service_ports,
        "stateful-set-change" => changes::stateful_set,
        "volume-source" => changes::has_volume_source,
        "volume-source-change" => changes::volume_source,
        _ => return None,
    })
}
