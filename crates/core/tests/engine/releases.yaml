# For each row of the table of releases, a scenario whose answer it changes. Model-written.
#
# `at` is a JSON pointer into the report, and `before` and `after` are what stands there. A manifest or a document of
# rules is written as a list of itself and of JSON merge patches to it.
parts:
  - &app {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: shop}, spec: {destination: {namespace: shop}}}
  - &server-side {spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}}
  - &server-side-diff {metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}}}
  - &respect {spec: {syncPolicy: {syncOptions: [RespectIgnoreDifferences=true]}}}
  - &settings {apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}}
  - &by-label [*settings, {data: {application.resourceTrackingMethod: label}}]
  - &by-annotation [*settings, {data: {application.resourceTrackingMethod: annotation}}]
  - &meta {name: web, namespace: shop, labels: {app.kubernetes.io/instance: shop}}
  - &config {apiVersion: v1, kind: ConfigMap, metadata: *meta, data: {a: x}}
  - &owned {manager: argocd-controller, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {f:data: {f:a: {}}}}
  - &extra {data: {b: z}, metadata: {managedFields: [{<<: *owned, manager: kubectl-client-side-apply, operation: Update, fieldsV1: {f:data: {f:b: {}}}}]}}
  - &service {apiVersion: v1, kind: Service, metadata: {<<: *meta, managedFields: [{<<: *owned, manager: someone, fieldsV1: {f:spec: {f:type: {}}}}]}, spec: {ports: [{name: a, port: 80}, {name: b, port: 81}, {name: c, port: 82}]}}
  - &in-git {metadata: {managedFields: null}}
  - &binding {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {<<: *meta, managedFields: [*owned]}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: view}}
  - &definition {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: queues.example.com}, spec: {group: example.com, names: {kind: Queue}}}
  - &queue {apiVersion: example.com/v1, kind: Queue, metadata: *meta, spec: {size: 1}}
  - &pruning {spec: {syncPolicy: {automated: {prune: true}}}}
  - &set {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: shops}, spec: {goTemplate: true, template: {metadata: {name: '{{ .name }}'}}}}
  - &clusters {clusters: [{name: east, server: "https://kubernetes.default.svc", project: sales, labels: {stage: prod}}]}
  - &one {list: {elements: [{stage: prod}]}}
  - &status /resources/0/comparison/status
  - &action /resources/0/sync/action

cases:
  ManagerRulesTolerateMisfits:
    rules: [[*app, {spec: {ignoreDifferences: [{kind: ConfigMap, managedFieldsManagers: [someone]}]}}]]
    live: [[*config, {metadata: {managedFields: [*owned]}}]]
    desired: [[*config, {colour: red}]]
    answer: {at: *status, before: Unknown, after: OutOfSync}
  InstallationId:
    rules: [[*app], [*settings, {data: {application.resourceTrackingMethod: annotation, installationID: east}}]]
    live: [[*config]]
    desired: [[*config]]
    answer: {at: *status, before: Synced, after: OutOfSync}
  DefinitionsKeepTheirLabel:
    rules: [[*app], *by-annotation]
    live: [[*definition, {metadata: {labels: {app.kubernetes.io/instance: shop}, annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"labels": {"app.kubernetes.io/instance": "shop"}}}'}}}]]
    desired: [[*definition]]
    answer: {at: *status, before: Synced, after: OutOfSync}
  ResourceUpdatesIgnored:
    rules: [[*settings, {data: {resource.customizations.ignoreResourceUpdates.ConfigMap: "jsonPointers: [/data/a]"}}]]
    live: [[*config]]
    answer: {at: /rules/0/erases/0/input, before: null, after: live}
  ResourceOptsOutOfServerSideApply:
    rules: [[*app, *server-side]]
    desired: [[*config, {metadata: {annotations: {argocd.argoproj.io/sync-options: ServerSideApply=false}}}]]
    answer: {at: /resources/0/sync/method, before: serverSide, after: clientSide}
  Confirmations:
    rules: [[*app, *pruning], *by-label]
    live: [[*config, {metadata: {annotations: {argocd.argoproj.io/sync-options: Prune=confirm}}}]]
    desired: [[*service, *in-git]]
    answer: {at: /plan/steps/0/note, before: null, after: "It has `Prune=confirm`, so the sync waits here for a confirmation."}
  ClusterGeneratorAdditions:
    rules: [[*set, {spec: {generators: [{clusters: {}}], template: {metadata: {name: '{{ default "none" .project }}'}}}}]]
    repository: *clusters
    answer: {at: /applicationNames, before: [none], after: [sales]}
  DryRunByOwnFields:
    rules: [[*app, *server-side-diff], *by-label]
    live: [[*config, {data: {b: z}, metadata: {managedFields: [{<<: *owned, fieldsV1: {f:data: {f:a: {}, f:b: {}}}}]}}]]
    desired: [[*config]]
    answer: {at: *status, before: Synced, after: OutOfSync}
  TrackingByAnnotation:
    rules: [[*app]]
    live: [[*config]]
    desired: [[*config, {metadata: {labels: {app.kubernetes.io/instance: chart}}}]]
    answer: {at: *status, before: Synced, after: OutOfSync}
  StatusIgnoredForAll:
    rules: [[*app]]
    live: [[*queue, {status: {length: 2}}]]
    desired: [[*queue, {status: {length: 0}}]]
    answer: {at: *status, before: OutOfSync, after: Synced}
  StockExclusions:
    rules: [[*app]]
    live: [[*config]]
    desired: [[{apiVersion: v1, kind: Endpoints, metadata: *meta}], [*config]]
    answer: {at: /app/status, before: OutOfSync, after: Synced}
  DifferencesCountForUpdates:
    rules: [[*settings, {data: {resource.customizations.ignoreDifferences.ConfigMap: "jsonPointers: [/data/a]"}}]]
    live: [[*config]]
    answer: {at: /resources/0/live/erasedForUpdates/0/pointer, before: null, after: /data/a}
  ClusterScopedIdsUseDestination:
    rules: [[*app], *by-annotation]
    desired: [[{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: web, namespace: other}}]]
    answer:
      at: /resources/0/sync/result/metadata/annotations/argocd.argoproj.io~1tracking-id
      before: shop:rbac.authorization.k8s.io/ClusterRole:other/web
      after: shop:rbac.authorization.k8s.io/ClusterRole:shop/web
  NestedSelectorsApply:
    rules: [[*set, {spec: {generators: [{matrix: {generators: [*one, {matrix: {generators: [*one, {list: {elements: [{name: a}, {name: b}]}, selector: {matchLabels: {name: a}}}]}}]}}]}}]]
    answer: {at: /applicationNames, before: [a, b], after: [a]}
  PreserveUnknownFieldsCompared:
    rules: [[*app], [*settings, {data: {resource.compareoptions: "ignoreResourceStatusField: crd"}}]]
    live: [[*definition]]
    desired: [[*definition, {spec: {preserveUnknownFields: false}}]]
    answer: {at: *status, before: Synced, after: OutOfSync}
  ForcedServerSideApplyFails:
    rules: [[*app, *server-side]]
    desired: [[*config, {metadata: {annotations: {argocd.argoproj.io/sync-options: Force=true}}}]]
    answer: {at: *action, before: create, after: fail}
  ClientSideApplyMigration:
    rules: [[*app, *server-side], *by-label]
    live: [[*config, *extra]]
    desired: [[*config]]
    answer: {at: /resources/0/sync/result/data/b, before: z, after: null}
  ApplicationSkipsDryRun:
    rules: [[*app, {spec: {syncPolicy: {syncOptions: [SkipDryRunOnMissingResource=true]}}}]]
    desired: [[*config]]
    answer: {at: /findings/0/code, before: needs-newer-argocd, after: null}
  AutomatedEnabled:
    rules: [[*app, {spec: {syncPolicy: {automated: {enabled: false}}}}]]
    desired: [[*config]]
    answer: {at: /plan/retryLimit, before: 5, after: 0}
  RulesRunOnLiveAfterDryRun:
    rules: [[*app, *server-side-diff, {spec: {ignoreDifferences: [{kind: Service, jsonPointers: [/spec/ports/0]}]}}], *by-label]
    live: [[*service]]
    desired: [[*service, *in-git]]
    answer: {at: *status, before: OutOfSync, after: Synced}
  FileGeneratorExcludes:
    rules: [[*set, {spec: {generators: [{git: {files: [{path: "*.yaml"}, {path: b.yaml, exclude: true}]}}]}}]]
    repository: {files: {a.yaml: {name: a}, b.yaml: {name: b}}}
    answer: {at: /applicationNames, before: [a, b], after: [a]}
  DryRunGetsWholeManifest:
    rules: [[*app, *server-side-diff, {spec: {ignoreDifferences: [{kind: Service, jqPathExpressions: [".spec.ports[].port"]}]}}], *by-label]
    live: [[*service, {spec: {ports: [{port: 80}]}}]]
    desired: [[*service, *in-git, {spec: {ports: [{port: 80}]}}]]
    answer: {at: *status, before: Unknown, after: Synced}
  OptionsReadFromLive:
    rules: [[*app]]
    live: [[*config, {metadata: {annotations: {argocd.argoproj.io/sync-options: Replace=true}}}]]
    desired: [[*config]]
    answer: {at: /resources/0/sync/method, before: clientSide, after: replace}
  PreDeleteHooks:
    rules: [[*app]]
    desired: [[*config, {metadata: {annotations: {argocd.argoproj.io/hook: PreDelete}}}]]
    answer: {at: /findings/0/code, before: needs-newer-argocd, after: null}
  MigrationByOwnership:
    rules: [[*app, *server-side], *by-label]
    live: [[*service, {spec: {ports: [{name: a, port: 80}]}, metadata: {managedFields: [{<<: *owned, manager: kubectl-client-side-apply, operation: Update, fieldsV1: {f:spec: {f:ports: {'k:{"port":80,"protocol":"TCP"}': {.: {}, f:name: {}, f:port: {}}}}}}]}}]]
    desired: [[*service, *in-git, {spec: {ports: [{name: a, port: 81}]}}]]
    answer: {at: *action, before: fail, after: update}
  RespectLeavesStatusOut:
    rules: [[*app, *respect], *by-label]
    live: [[*queue, {status: {length: 2}}]]
    desired: [[*queue]]
    answer:
      at: /resources/0/sync/result/metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration
      before: |
        {"apiVersion":"example.com/v1","kind":"Queue","metadata":{"annotations":{},"labels":{"app.kubernetes.io/instance":"shop"},"name":"web","namespace":"shop"},"spec":{"size":1},"status":{"length":2}}
      after: |
        {"apiVersion":"example.com/v1","kind":"Queue","metadata":{"annotations":{},"labels":{"app.kubernetes.io/instance":"shop"},"name":"web","namespace":"shop"},"spec":{"size":1}}
  RespectRestoresOtherFields:
    rules: [[*app, *respect]]
    live: [[{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: *meta, spec: {selector: {matchLabels: {app: old}}}}]]
    desired: [[{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: *meta, spec: {selector: {matchLabels: {app: new}}}}]]
    answer: {at: /resources/0/sync/result/spec/selector/matchLabels/app, before: old, after: new}
  ReplaceSkipsRoleReconciling:
    rules: [[*app, {spec: {syncPolicy: {syncOptions: [Replace=true]}}}]]
    desired: [[*binding, *in-git]]
    answer: {at: *action, before: fail, after: create}
  ServerSideApplySkipsRoleReconciling:
    rules: [[*app, *server-side]]
    live: [[*binding]]
    desired: [[*binding, *in-git, {roleRef: {name: edit}}]]
    answer: {at: *action, before: recreate, after: fail}
  ApplicationPruneOptions:
    rules: [[*app, *pruning, {spec: {syncPolicy: {syncOptions: [Prune=false]}}}], *by-label]
    live: [[*config]]
    desired: [[*service, *in-git]]
    answer: {at: /plan/steps/0/stays, before: false, after: true}
  SelectorsSeeLabelMaps:
    rules: [[*set, {spec: {generators: [{clusters: {}, selector: {matchLabels: {metadata.labels.stage: prod}}}]}}]]
    repository: *clusters
    answer: {at: /applicationNames, before: null, after: [east]}
  ValuesSeeOwnParameters:
    rules: [[*set, {spec: {generators: [{matrix: {generators: [*one, {clusters: {values: {own: '{{ default "none" .name }}'}}}]}}], template: {metadata: {name: '{{ .values.own }}'}}}}]]
    repository: *clusters
    answer: {at: /applicationNames, before: [none], after: [east]}
  ValuesSeeBothGenerators:
    rules: [[*set, {spec: {generators: [{matrix: {generators: [*one, {clusters: {values: {first: '{{ default "none" .stage }}'}}}]}}], template: {metadata: {name: '{{ .values.first }}'}}}}]]
    repository: *clusters
    answer: {at: /applicationNames, before: [none], after: [prod]}
  StaleTrackingIdCompared:
    rules: [[*app]]
    live: [[*config, {metadata: {annotations: {argocd.argoproj.io/tracking-id: "other:/ConfigMap:shop/web"}}}]]
    desired: [[*config]]
    answer: {at: *status, before: Synced, after: OutOfSync}
  DryRunSeesIntoOpenSchemas:
    rules: [[*app, *server-side-diff], *by-label]
    live:
      - [*queue, {metadata: {managedFields: [{<<: *owned, fieldsV1: {f:spec: {f:size: {}}}}]}}]
      - [*definition, {spec: {versions: [{name: v1, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {spec: {type: object, properties: {size: {type: integer}}}}}}}]}}]
    desired: [[*queue, {spec: {size: 2}}]]
    answer: {at: *status, before: Synced, after: OutOfSync}
