# Stories for the entries of data/causes.yaml, and look-alikes that must get another. Model-written.
#
#   manifest, synced   what Git held at the last sync: a manifest, and pointers that are set in it (null removes)
#   writes             who changed the live object since, and how. `webhook` writes as part of Argo CD's own request
#   git                what Git changed since
#   only               `git` or `live`, for a resource that one side lacks; `madeBy` is its maker, if not Argo CD
#   beside             other resources of the app, which are in sync
#   application        pointers that are set in the Application; `byLabel` tracks by label; `definition` is a CRD
#   in                 csa, ssa, or bare, which is client-side and without managedFields
#   expect             each diagnosis: its entry, and the kind of its first cure
#   says, never        texts that the first diagnosis or its first cure has, and that no cure has
parts:
- &pod {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "shop/web:2.4.1", resources: {requests: {cpu: 100m}}}]}}
- &web {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2, selector: {matchLabels: {app: web}}, template: *pod}}
- &store
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: web}
  spec: {replicas: 2, serviceName: web, selector: {matchLabels: {app: web}}, template: *pod}
- &rollout {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: web}, spec: {replicas: 2, template: *pod}}
- &hpa {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
- &config {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: fast}}
- &helm {app.kubernetes.io/managed-by: Helm}
- &secret {apiVersion: v1, kind: Secret, metadata: {name: keys, labels: *helm}, data: {key: cTdMbTJ4VnA5S2Q0UnQ4Wg==}}
- &other-key SDNuQjZ3WXMxRmM1SmU3VQ==
- &pem LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCm9uZQo=
- &other-pem LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCnR3bwo=
- &hook {name: a.example.com, admissionReviewVersions: [v1], sideEffects: None, failurePolicy: Ignore, clientConfig: {caBundle: Cg==, service: {name: check, namespace: shop}}, namespaceSelector: {matchExpressions: [{key: skip, operator: DoesNotExist}]}}
- &webhook {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: check}, webhooks: [*hook, {<<: *hook, name: b.example.com}]}
- &account {apiVersion: v1, kind: ServiceAccount, metadata: {name: web}, imagePullSecrets: [{name: registry}]}
- &role {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: all}, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}
- &service {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{name: http, port: 80}]}}
- &claim {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
- &job {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: run, image: web}]}}}}
- &queue {apiVersion: example.com/v1, kind: Queue, metadata: {name: jobs}, spec: {size: 3, tier: small, ttl: 1h, lanes: [{name: a}]}}
- &queue-definition
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: queues.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Queue, plural: queues}
    versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [tier]
              properties:
                size: {type: integer}
                tier: {type: string}
                ttl: {type: string}
                lanes: {type: array, items: {type: object, properties: {name: {type: string}, depth: {type: integer, default: 5}}}}
- &traffic {apiVersion: networking.istio.io/v1, kind: VirtualService, metadata: {name: web}, spec: {http: [{name: main, timeout: 5s, route: [{destination: {host: stable}, weight: 100}, {destination: {host: canary}, weight: 0}]}]}}
- &shifted [{by: rollouts-controller, set: {/spec/http/0/route/0/weight: 80, /spec/http/0/route/1/weight: 20}}]
- &scaled [{by: kube-controller-manager, through: scale, set: {/spec/replicas: 7}}]
- &synced-already {/status: {sync: {revision: abc}, operationState: {phase: Succeeded, syncResult: {revision: abc}}}}

stories:
  # Autoscalers.
  hpa: {manifest: *web, writes: *scaled, beside: [*hpa], in: csa bare, expect: [autoscaler leave-out-of-git], says: [HorizontalPodAutoscaler `web`, from `7` to `1`], never: [DeclareInGit]}
  hpa, server-side: {manifest: *web, writes: *scaled, in: ssa, expect: [autoscaler leave-out-of-git], never: [The first sync]}
  hpa on a StatefulSet: {manifest: *store, writes: *scaled, in: csa ssa, expect: [autoscaler leave-out-of-git]}
  hpa on a custom kind: {manifest: *rollout, writes: *scaled, in: csa ssa, expect: [autoscaler leave-out-of-git]}
  keda: {manifest: *web, writes: [{by: keda, set: {/spec/replicas: 0}}], beside: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: s}, spec: {scaleTargetRef: {name: web}}}], in: csa ssa bare, expect: [autoscaler leave-out-of-git]}
  hpa under Replace: {manifest: *web, application: {/spec/syncPolicy: {syncOptions: [Replace=true]}}, writes: *scaled, in: csa, expect: [autoscaler ignore-field]}
  hpa and a release: {manifest: *web, writes: *scaled, beside: [*hpa], git: {/spec/template/spec/containers/0/image: "shop/web:2.5.0"}, in: csa bare, expect: [autoscaler leave-out-of-git, git-ahead sync]}
  hpa and replicas already gone from Git: {manifest: *web, writes: *scaled, git: {/spec/replicas: null}, in: csa, expect: [autoscaler sync], says: [from `7` to `1`]}
  an hpa for another workload: {manifest: *store, writes: *scaled, beside: [*hpa], in: bare, expect: [unknown sync], says: [--show-managed-fields]}
  scaled by hand beside an hpa: {manifest: *web, writes: [{by: kubectl, through: scale, set: {/spec/replicas: 7}}], beside: [*hpa], in: csa ssa, expect: [person sync]}
  new replicas in Git beside an hpa: {manifest: *web, git: {/spec/replicas: 3}, beside: [*hpa], in: csa bare, expect: [git-ahead sync]}
  new replicas in Git beside an hpa, server-side: {manifest: *web, git: {/spec/replicas: 3}, beside: [*hpa], in: ssa, expect: [git-probably-changed sync]}
  vpa: {manifest: *web, writes: [{by: vpa-updater, set: {/spec/template/spec/containers/0/resources/requests/cpu: 350m}}], in: csa ssa, expect: [vertical-autoscaler leave-out-of-git]}
  scaled by a script: {manifest: *web, writes: [{by: OpenAPI-Generator, through: scale, set: {/spec/replicas: 0}}], in: csa ssa, expect: [scaled-by-script sync]}
  scaled by something else: {manifest: *web, writes: [{by: nightshift, through: scale, set: {/spec/replicas: 0}}], in: csa ssa, expect: [unnamed-autoscaler leave-out-of-git]}
  scaled by Terraform: {manifest: *web, writes: [{by: Terraform, through: scale, set: {/spec/replicas: 0}}], in: csa, expect: [helm-or-terraform sync]}
  kube-downscaler: {manifest: *web, writes: [{by: pykube-ng, set: {/spec/replicas: 0, /metadata/annotations/downscaler~1original-replicas: '2'}}], in: csa ssa bare, expect: [autoscaler leave-out-of-git]}

  # People and other tools.
  edited in Rancher: {manifest: *config, writes: [{by: agent, set: {/data/mode: slow}}], in: csa ssa, expect: [person sync]}
  a Secret filled in by hand: {manifest: *secret, synced: {/data/key: ''}, writes: [{by: kubectl-edit, set: {/data/key: *other-key}}], in: csa ssa, expect: [person sync], says: [Save it first]}
  an edit beside an autoscaler's: {manifest: *web, writes: [{by: kubectl-edit, set: {/spec/minReadySeconds: 9}}, {by: keda, set: {/spec/replicas: 7}}], synced: {/spec/minReadySeconds: 5}, in: csa ssa, expect: [person sync, autoscaler leave-out-of-git], says: ['also overwrites `spec.replicas`']}
  the only key edited: {manifest: *config, writes: [{by: kubectl-edit, set: {/data/mode: slow}}], in: csa ssa, expect: [person sync]}
  edited in a browser, and in Git: {manifest: *config, writes: [{by: Mozilla, set: {/data/mode: slow}}], git: {/data/mode: safe}, in: csa ssa, expect: [person sync]}
  a Secret edited by hand: {manifest: *secret, writes: [{by: kubectl-patch, set: {/data/key: *other-key}}], in: csa ssa, expect: [person sync], never: [*other-key, DeclareInGit]}
  a certificate pasted by hand: {manifest: *webhook, writes: [{by: k9s, set: {/webhooks/0/clientConfig/caBundle: *pem}}], in: csa ssa, expect: [person sync], never: [*pem]}
  helm upgrade: {manifest: *config, writes: [{by: helm, set: {/data/mode: slow}}], in: csa ssa, expect: [helm-or-terraform sync]}
  flux: {manifest: *config, writes: [{by: kustomize-controller, set: {/data/mode: slow}}], in: csa ssa, expect: [gitops-controller manual]}
  a client with no telling name: {manifest: *config, writes: [{by: Go-http-client, set: {/data/mode: slow}}], in: csa ssa, expect: [unknown sync], says: [Go-http-client]}
  an image with no evidence: {manifest: *web, writes: [{by: kubectl-edit, set: {/spec/template/spec/containers/0/image: "shop/web:debug"}}], in: bare, expect: [unknown sync], never: [IgnoreField]}
  a label removed: {manifest: *config, synced: {/metadata/labels: {a: b, c: d}}, writes: [{by: kubectl-label, set: {/metadata/labels/a: null}}], in: csa bare, expect: [removed-in-cluster sync]}
  another app's mark: {manifest: *config, writes: [{by: argocd-controller, set: {/metadata/annotations/argocd.argoproj.io~1tracking-id: "blog:/ConfigMap:shop/settings"}}], in: csa, expect: [other-application manual], says: ['is `blog`']}
  made by kubectl, and not yet synced: {manifest: *config, writes: [{by: kubectl-annotate, set: {/metadata/annotations/argocd.argoproj.io~1tracking-id: null}}], in: csa ssa bare, expect: [not-adopted sync]}
  containers swapped: {manifest: *web, synced: {/spec/template/spec/containers: [&one {name: a, image: a}, &two {name: b, image: b}]}, writes: [{by: kubectl-edit, set: {/spec/template/spec/containers: [*two, *one]}}], in: csa, expect: [unknown sync]}
  a Secret's value pasted into a ConfigMap: {manifest: *config, writes: [{by: kubectl-edit, set: {/data/mode: q7Lm2xVp9Kd4Rt8Z}}], beside: [*secret], in: csa, expect: [person sync], never: [q7Lm2xVp9Kd4Rt8Z]}

  # Git.
  a move to another public registry: {manifest: *web, synced: {/spec/template/spec/containers/0/image: "k8s.gcr.io/pause:3.9"}, git: {/spec/template/spec/containers/0/image: "registry.k8s.io/pause:3.9"}, in: ssa, expect: [git-probably-changed sync]}
  a move to a mirror: {manifest: *web, git: {/spec/template/spec/containers/0/image: "mirror.example/shop/web:2.4.1"}, in: ssa, expect: [git-probably-changed sync]}
  a zero that is new in Git: {manifest: *queue, git: {/spec/paused: false}, in: ssa, expect: [added-or-removed sync]}
  a key added: {manifest: *config, git: {/data/size: big}, in: csa bare, expect: [git-ahead sync]}
  a default overridden in Git: {manifest: *web, git: {/spec/revisionHistoryLimit: 3}, in: csa bare, expect: [git-changed sync]}
  an empty value that is refused: {manifest: *queue, definition: *queue-definition, synced: {/spec: {tier: small, ttl: null}}, only: git, beside: [*config], in: ssa, expect: [missing mend-manifest], says: ['# remove spec.ttl']}
  a claim that Git shrinks: {manifest: *claim, git: {/spec/resources/requests/storage: 1Mi}, in: csa, expect: [git-ahead mend-manifest], says: ['storage: 1Gi']}
  a claim enlarged by hand: {manifest: *claim, writes: [{by: kubectl-edit, set: {/spec/resources/requests/storage: 5Gi}}], in: csa ssa, expect: [person declare-in-git]}
  a claim enlarged by a controller: {manifest: *claim, writes: [{by: pvc-autoresizer, set: {/spec/resources/requests/storage: 5Gi}}], in: csa ssa, expect: [controller-sets ignore-field], says: [RespectIgnoreDifferences=true, 'warning: None']}
  a key added, server-side: {manifest: *config, git: {/data/size: big}, in: ssa, expect: [added-or-removed sync]}
  a key removed by hand, server-side: {manifest: *config, synced: {/data/size: big}, writes: &size-gone [{by: kubectl-edit, set: {/data/size: null}}], in: ssa, expect: [added-or-removed sync]}
  a key removed at one revision: {manifest: *config, application: *synced-already, synced: {/data/size: big}, writes: *size-gone, in: csa ssa, expect: [removed-in-cluster sync]}
  a key added at a new revision: {manifest: *config, application: {/status: {sync: {revision: b}, operationState: {syncResult: {revision: a}}}}, git: {/data/size: big}, in: ssa, expect: [git-probably-changed sync]}
  a key added beside a change: {manifest: *config, git: {/data/size: big, /data/mode: slow}, in: ssa, expect: [git-probably-changed sync]}
  a field added to an untouched spec: {manifest: *web, writes: [{by: webhook, set: {/metadata/generation: 1}}], git: {/spec/minReadySeconds: 5}, in: ssa, expect: [git-probably-changed sync]}
  a duration respelt in Git: {manifest: *config, synced: {/data/mode: 60s}, git: {/data/mode: 1m}, in: ssa, expect: [git-probably-changed sync]}
  a pinned image released: {manifest: *web, synced: {/spec/template/spec/containers/0/image: "shop/web:2.4.1@sha256:aa"}, git: {/spec/template/spec/containers/0/image: "shop/web:2.4.1"}, in: csa bare, expect: [git-ahead sync]}
  a new selector: {manifest: *web, git: {/spec/selector/matchLabels/app: shop, /spec/template/metadata/labels/app: shop}, in: csa, expect: [git-ahead mend-manifest], says: [Put the selector back, 'status: Synced']}
  a label added to the selector: {manifest: *web, git: {/spec/selector/matchLabels/tier: a, /spec/template/metadata/labels/tier: a}, in: csa bare, expect: [git-ahead mend-manifest], says: ['# remove spec.selector.matchLabels.tier'], never: ['# remove spec.template']}
  a label added to the selector, server-side: {manifest: *store, git: {/spec/selector/matchLabels/tier: a, /spec/template/metadata/labels/tier: a}, in: ssa, expect: [added-or-removed mend-manifest], says: ['status: Synced']}
  a new image for a Job: {manifest: *job, writes: [{by: webhook, set: {/spec/selector: {matchLabels: {id: a}}, /spec/template/metadata: {labels: {id: a}}}}], git: {/spec/template/spec/containers/0/image: other}, in: csa, expect: [git-ahead setting], says: [Force=true]}
  a release that the option holds back:
    manifest: *traffic
    application: {/spec/syncPolicy: {syncOptions: [RespectIgnoreDifferences=true]}, /spec/ignoreDifferences: [{group: networking.istio.io, kind: VirtualService, jqPathExpressions: ['.spec.http[].route[].weight']}]}
    writes: *shifted
    git: {/spec/http/0/timeout: 9s}
    in: csa
    expect: [git-ahead setting]
    says: [Turn off]

  # Certificates.
  a setup Job: {manifest: *webhook, writes: [{by: kubectl-patch, set: {/webhooks/0/clientConfig/caBundle: *pem}}], in: csa ssa, expect: [certificate-job leave-out-of-git], never: [*pem]}
  cert-manager: {manifest: *webhook, writes: &injected [{by: cainjector, set: {/webhooks/0/clientConfig/caBundle: *pem, /webhooks/1/clientConfig/caBundle: *pem}}], in: csa ssa bare, expect: [ca-injector leave-out-of-git], never: [*pem, DeclareInGit]}
  an APIService: {manifest: {apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.example.com}, spec: {group: example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, caBundle: Cg==, service: {name: a, namespace: shop}}}, writes: [{by: service-ca-operator, set: {/spec/caBundle: *pem}}], in: csa ssa, expect: [ca-injector leave-out-of-git], never: [*pem]}
  a new certificate in Git: {manifest: *webhook, synced: &own-ca {/webhooks/0/clientConfig/caBundle: *pem}, git: &new-ca {/webhooks/0/clientConfig/caBundle: *other-pem}, in: csa bare, expect: [git-ahead sync]}
  a chart's own certificate: {manifest: *webhook, synced: {<<: *own-ca, /metadata/labels: *helm}, git: *new-ca, in: csa ssa bare, expect: [random-certificate manual], never: [*pem, *other-pem]}
  OpenShift's bundle: {manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: ca, labels: {config.openshift.io/inject-trusted-cabundle: 'true'}}, data: {ca-bundle.crt: ''}}, writes: [{by: cluster-network-operator, set: {/data/ca-bundle.crt: "-----BEGIN CERTIFICATE-----"}}], in: csa ssa bare, expect: [ca-bundle-config-map leave-out-of-git], never: [BEGIN]}

  # Secrets.
  a random password: {manifest: *secret, git: {/data/key: *other-key}, in: csa ssa bare, expect: [random-secret manual], never: [*other-key, cTdMbTJ4]}
  a chart's masked password: {manifest: *secret, synced: {/data/key: cmVkYWN0ZWQtMg==}, git: {/data/key: cmVkYWN0ZWQtMQ==}, in: csa ssa bare, expect: [random-secret manual], says: [masked, locks out]}
  a chart's steady password, changed in the cluster: {manifest: *secret, writes: [{by: kubectl-edit, set: {/data/key: *other-key}}], in: bare, expect: [unknown sync], says: [Save it first]}
  a random password in an address: {manifest: *secret, synced: {/data/key: cG9zdGdyZXM6Ly9hcHA6cDhSbVczdmFCMUBkYi9hcHA=}, git: {/data/key: cG9zdGdyZXM6Ly9hcHA6WGsyOWZMcTBadEBkYi9hcHA=}, in: csa ssa, expect: [random-secret manual]}
  a random password in stringData: {manifest: *secret, synced: {/data: null, /stringData: {key: q7Lm2xVp9Kd4}}, git: {/stringData/key: H3nB6wYs1Fc5}, in: csa bare, expect: [random-secret manual], never: [H3nB6wYs1Fc5]}
  a chart's Secret with a new address: {manifest: *secret, synced: {/data/key: aHR0cHM6Ly9vbGQuZXhhbXBsZQ==}, git: {/data/key: aHR0cHM6Ly9uZXcuZXhhbXBsZQ==}, in: csa, expect: [chart-secret-changed sync]}
  a random password in small letters: {manifest: *secret, synced: {/data/key: cXdoemtkcGx4bWN2}, git: {/data/key: Ym5ydHl1YWpzZmdl}, in: csa, expect: [random-secret manual]}
  a plain Secret rotated in Git: {manifest: *secret, synced: {/metadata/labels: null}, git: {/data/key: *other-key}, in: csa bare, expect: [git-ahead sync]}
  a plain Secret that differs at one revision: {manifest: *secret, application: *synced-already, synced: {/metadata/labels: null}, git: {/data/key: *other-key}, in: csa ssa, expect: [random-secret manual]}
  rollme: {manifest: *web, synced: {/metadata/labels: *helm, /spec/template/metadata/annotations: {rollme: aB3dE}}, git: {/spec/template/metadata/annotations/rollme: Zx9Qp}, in: csa ssa, expect: [random-annotation manual]}
  a time in a template: {manifest: *config, application: *synced-already, git: {/data/mode: '2026-05-04'}, in: csa, expect: [unstable-render manual]}
  a time in a chart's annotation: {manifest: *web, synced: {/metadata/labels: *helm, /spec/template/metadata/annotations: {built: '2026-05-04T10:00:00Z'}}, git: {/spec/template/metadata/annotations/built: '2026-05-04T10:03:00Z'}, in: csa ssa bare, expect: [unstable-render manual]}
  a time at one revision: {manifest: *config, application: *synced-already, synced: {/data/mode: '1777888800'}, git: {/data/mode: '1777888980'}, in: ssa, expect: [unstable-render manual]}
  a checksum of new settings: {manifest: *web, synced: {/metadata/labels: *helm, /spec/template/metadata/annotations: {checksum/config: aa}}, git: {/spec/template/metadata/annotations/checksum~1config: bb}, in: csa, expect: [git-ahead sync]}
  an ExternalSecret: {manifest: *secret, synced: {/metadata/labels: null}, writes: [{by: external-secrets, set: {/data/key: *other-key}}], beside: [{apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: keys}, spec: {}}], in: bare, expect: [secret-controller leave-out-of-git], never: [*other-key]}
  a chart's Secret that an operator rotates: {manifest: *secret, writes: [{by: vault-operator, set: {/data/key: *other-key}}], in: csa ssa, expect: [controller-sets leave-out-of-git], never: [*other-key]}

  # What gets added.
  aks:
    manifest: *webhook
    writes: [{by: admissionsenforcer, set: {/webhooks/0/namespaceSelector/matchExpressions/-: &aks {key: kubernetes.azure.com/managedby, operator: NotIn, values: [aks]}, /webhooks/1/namespaceSelector/matchExpressions/-: *aks}}]
    in: csa ssa bare
    expect: [aks-webhook-selector ignore-field]
    says: ['.webhooks[]?.namespaceSelector.matchExpressions[]? | select(.key ==']
  aks, where Git has only labels: {manifest: *webhook, synced: {/webhooks/0/namespaceSelector: {matchLabels: {a: b}}}, writes: [{by: admissionsenforcer, set: {/webhooks/0/namespaceSelector/matchExpressions: [*aks]}}], in: ssa, expect: [aks-webhook-selector ignore-field]}
  a pull secret: {manifest: *account, writes: &pull [{by: openshift-controller-manager, set: {/imagePullSecrets/-: {name: web-dockercfg-x7k2p}}}], in: csa ssa bare, expect: [openshift-pull-secret ignore-field], says: [Each sync still undoes], never: [x7k2p]}
  a pull secret in an empty list: {manifest: *account, synced: {/imagePullSecrets: []}, writes: *pull, in: csa, expect: [openshift-pull-secret ignore-field], never: [x7k2p]}
  a token: {manifest: *account, synced: {/secrets: []}, writes: [{by: kube-controller-manager, set: {/secrets/-: {name: web-token-b8m4q}}}], in: csa, expect: [token-secret ignore-field], never: [b8m4q]}
  another generated name: {manifest: *account, writes: [{by: registry-operator, set: {/imagePullSecrets/-: {name: pull-9fzlw}}}], in: csa ssa, expect: [controller-adds ignore-field], says: [startswith], never: [9fzlw]}
  an added argument: {manifest: *queue, synced: {/spec/flags: [a]}, writes: [{by: queue-operator, set: {/spec/flags/-: b}}], in: csa ssa, expect: [controller-adds ignore-field], says: ['select(. ==']}
  a sidecar: {manifest: *rollout, writes: [{by: sidecar-injector, set: &proxy {/spec/template/spec/containers/-: {name: istio-proxy, image: 'mesh.example:5000/proxy:1.2'}}}], in: csa ssa bare, expect: [sidecar-injector ignore-field], says: [istio-proxy]}
  a sidecar from a webhook: {manifest: *rollout, writes: [{by: webhook, set: *proxy}], in: csa, expect: [webhook-adds ignore-field], never: [RespectIgnoreDifferences]}
  a container added by hand: {manifest: *rollout, writes: [{by: kubectl-edit, set: *proxy}], in: csa ssa, expect: [person sync]}

  # What gets overwritten.
  an aggregated role: {manifest: *role, synced: {/aggregationRule: {clusterRoleSelectors: [{matchLabels: {a: b}}]}}, writes: &rules [{by: clusterrole-aggregation-controller, set: {/rules/-: {apiGroups: [""], resources: [secrets], verbs: [list]}}}], in: csa ssa bare, expect: [aggregated-role leave-out-of-git], never: [secrets, DeclareInGit]}
  a plain role with a rule more: {manifest: *role, writes: *rules, in: bare, expect: [unknown sync], never: [IgnoreField]}
  a route's host: {manifest: {apiVersion: route.openshift.io/v1, kind: Route, metadata: {name: web}, spec: {host: '', to: {kind: Service, name: web}}}, writes: [{by: webhook, set: {/spec/host: web-shop.apps.example}}], in: csa ssa bare, expect: [openshift-route-host leave-out-of-git], never: [apps.example]}
  a namespace's range: {manifest: {apiVersion: v1, kind: Namespace, metadata: {name: shop, annotations: {openshift.io/sa.scc.uid-range: 1000/10}}}, writes: [{by: cluster-policy-controller, set: {/metadata/annotations/openshift.io~1sa.scc.uid-range: 2000/10}}], in: csa ssa bare, expect: [openshift-namespace-range leave-out-of-git]}
  a bound claim: {manifest: {apiVersion: v1, kind: PersistentVolume, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /data}, claimRef: {name: data, namespace: shop, uid: old}}}, writes: [{by: kube-controller-manager, set: {/spec/claimRef/uid: pvc-1}}], in: csa, expect: [allocated-by-cluster leave-out-of-git], never: [pvc-1]}
  keel: {manifest: *web, synced: {/metadata/annotations: {keel.sh/policy: minor}}, writes: [{by: keel, set: {/spec/template/spec/containers/0/image: "shop/web:2.5.0"}}], in: csa ssa bare, expect: [image-updater manual], never: [IgnoreField]}
  Argo CD Image Updater: {manifest: {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: web}, spec: {source: {kustomize: {images: ['web:1']}}}}, writes: [{by: argocd-image-updater, set: {/spec/source/kustomize/images: ['web:2']}}], in: csa ssa, expect: [argocd-image-updater manual]}
  a canary: {manifest: *traffic, writes: *shifted, in: csa ssa, expect: [rollout-traffic ignore-field], says: ['route[]?.weight']}
  a canary and a release: {manifest: *traffic, writes: *shifted, git: {/spec/http/0/timeout: 9s}, in: csa, expect: [rollout-traffic ignore-field, git-ahead sync], says: [hold back]}
  a canary and a release, server-side: {manifest: *traffic, writes: *shifted, git: {/spec/http/0/timeout: 9s}, in: ssa, expect: [rollout-traffic ignore-field, unknown sync]}
  a weight that an operator shifts: {manifest: *traffic, writes: [{by: mesh-operator, set: {/spec/http/0/route/0/weight: 80}}], in: csa ssa, expect: [controller-sets ignore-field]}
  istiod: {manifest: *webhook, writes: [{by: pilot-discovery, set: {/webhooks/0/failurePolicy: Fail}}], in: csa ssa, expect: [istio-failure-policy leave-out-of-git]}
  a writer of the status: {manifest: *queue, writes: [{by: queued, through: status, set: {/status: {ready: true}, /spec/tier: large}}], in: csa ssa, expect: [controller-sets leave-out-of-git], says: [writes the resource's status]}
  a critical field that an operator sets: {manifest: *web, synced: {/spec/template/spec/serviceAccountName: web}, writes: [{by: mesh-operator, set: {/spec/template/spec/serviceAccountName: mesh}}], in: ssa, expect: [controller-sets leave-out-of-git], says: [no longer notice]}
  a release into a list that a controller owns: {manifest: *rollout, writes: [{by: rollouts-controller, set: {/spec/template/spec/containers/0/stdin: true}}], git: {/spec/template/spec/containers/0/image: "shop/web:2.5.0"}, in: ssa, expect: [git-probably-changed sync, controller-adds ignore-field]}
  an operator's field: {manifest: *queue, writes: [{by: queue-operator, set: {/spec/tier: large}}], in: csa ssa, expect: [controller-sets leave-out-of-git]}
  an operator's field that is required: {manifest: *queue, definition: *queue-definition, synced: {/spec/lanes: null}, writes: [{by: queue-operator, set: {/spec/tier: large}}], in: csa ssa, expect: [controller-sets ignore-field], says: [RespectIgnoreDifferences=true]}

  # Webhooks.
  a digest: {manifest: *web, writes: [{by: webhook, set: &pinned {/spec/template/spec/containers/0/image: "shop/web:2.4.1@sha256:aa"}}], in: csa ssa bare, expect: [image-pinning server-side-diff], says: [IncludeMutationWebhook, 'verified: false'], never: [IgnoreField]}
  a mirror: {manifest: *web, writes: [{by: webhook, set: {/spec/template/spec/containers/0/image: "mirror.example/hub/shop/web:2.4.1"}}], in: csa ssa, expect: [image-pinning server-side-diff]}
  a digest from a controller: {manifest: *web, writes: [{by: background-controller, set: *pinned}], in: csa ssa, expect: [image-rewritten declare-in-git], never: [IgnoreField]}
  a policy that raises requests, server-side: {manifest: *web, application: *synced-already, writes: [{by: webhook, set: {/spec/template/spec/containers/0/resources/requests/cpu: 250m}}], in: ssa, expect: [webhook-changes server-side-diff]}
  a policy that raises requests: {manifest: *web, writes: [{by: webhook, set: {/spec/template/spec/containers/0/resources/requests/cpu: 250m}}], in: csa, expect: [webhook-changes server-side-diff]}
  autopilot: {manifest: *web, writes: [{by: webhook, set: {/spec/template/spec/containers/0/resources/requests/cpu: 250m, /metadata/annotations/autopilot.gke.io~1resource-adjustment: '{}'}}], in: ssa bare, expect: [autopilot server-side-diff]}
  kyverno and a release:
    manifest: *web
    synced: {/spec/template/spec/containers/0/imagePullPolicy: IfNotPresent}
    writes:
    - by: webhook
      set:
        /spec/template/spec/containers/0/imagePullPolicy: Always
        /metadata/annotations/policies.kyverno.io~1last-applied-patches: 'pull.pull.kyverno.io: replaced /spec/template/spec/containers/0/imagePullPolicy'
    git: {/spec/template/spec/containers/0/image: "shop/web:2.5.0"}
    in: ssa
    expect: [git-probably-changed sync, webhook-changes server-side-diff]

  # Defaults and spelling.
  an hpa's metrics: {manifest: *hpa, synced: {/spec/metrics: [&cpu {type: Resource, resource: {name: cpu, target: &target {type: Utilization, averageUtilization: 80}}}, &memory {type: Resource, resource: {name: memory, target: *target}}]}, writes: [{by: kube-controller-manager, set: {/spec/metrics: [*memory, *cpu]}}], in: csa ssa bare, expect: [hpa-metrics-order manual], never: [LeaveOutOfGit]}
  a list that an operator sorts: {manifest: *queue, synced: {/spec/flags: [b, a]}, writes: [{by: queue-operator, set: {/spec/flags: [a, b]}}], in: csa, expect: [reordered-by-controller manual], never: [LeaveOutOfGit]}
  a false that the controller drops: {manifest: *queue, synced: {/spec/paused: false}, writes: [{by: queue-operator, set: {/spec/paused: null}}], in: csa bare, expect: [dropped-zero leave-out-of-git]}
  recurse false: {manifest: {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: web}, spec: {source: {path: a, directory: {recurse: false}}}}, writes: [{by: argocd-server, set: {/spec/source/directory: null}}], in: csa ssa, expect: [dropped-zero leave-out-of-git]}
  a route's default match: {manifest: {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web}, spec: {rules: [{backendRefs: [{name: web, port: 80}]}]}}, writes: [{by: webhook, set: {/spec/rules/0/matches: [{path: {type: PathPrefix, value: /}}]}}], in: ssa, expect: [gateway-default-block declare-in-git]}
  a relabeling: {manifest: {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: web}, spec: {endpoints: [{port: http, relabelings: [{targetLabel: a}]}]}}, writes: [{by: webhook, set: {/spec/endpoints/0/relabelings/0/action: replace}}], in: ssa, expect: [relabeling-default declare-in-git]}
  a Kyverno rule: {manifest: {apiVersion: kyverno.io/v1, kind: Policy, metadata: {name: web}, spec: {rules: [{name: a}]}}, writes: [{by: webhook, set: {/spec/rules/0/skipBackgroundRequests: true}}], in: ssa, expect: [kyverno-default declare-in-git]}
  a default in a list: {manifest: *queue, definition: *queue-definition, in: ssa, expect: [default server-side-diff]}
  a default in a list, with no definition: {manifest: *queue, writes: [{by: webhook, set: {/spec/lanes/0/depth: 5}}], in: ssa, expect: [likely-default declare-in-git]}
  defaults at two depths: {manifest: *queue, synced: {/spec/lanes/0/validate: {message: x}}, writes: [{by: webhook, set: {/spec/lanes/0/skip: true, /spec/lanes/0/validate/allow: true}}], in: ssa, expect: [likely-default declare-in-git]}
  a duration: {manifest: *queue, writes: [{by: queue-operator, set: {/spec/ttl: 1h0m0s}}], in: csa ssa bare, expect: [respelling declare-in-git]}
  a zero: {manifest: *web, synced: {/spec/template/spec/hostAliases: [], /spec/template/spec/hostNetwork: false}, in: ssa, expect: []}
  an empty list in a custom kind: {manifest: *queue, synced: {/spec/flags: []}, writes: [{by: webhook, set: {/spec/flags: null}}], in: csa, expect: [empty-value leave-out-of-git]}
  a claim template: {manifest: *store, synced: {/spec/volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}, in: ssa, expect: [default server-side-diff]}
  a gateway's route: {manifest: {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web}, spec: {rules: [{backendRefs: [{name: web, port: 80}]}]}}, writes: [{by: webhook, set: {/spec/rules/0/backendRefs/0/group: '', /spec/rules/0/backendRefs/0/kind: Service, /spec/rules/0/backendRefs/0/weight: 1}}], in: ssa, expect: [gateway-default declare-in-git]}
  an ExternalSecret's defaults: {manifest: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: web}, spec: {data: [{secretKey: a, remoteRef: {key: a}}]}}, writes: [{by: webhook, set: {/spec/data/0/remoteRef/conversionStrategy: Default}}], in: ssa, expect: [external-secret-default declare-in-git]}
  a port in a custom kind: {manifest: *rollout, synced: {/spec/template/spec/containers/0/ports: [{containerPort: 80}]}, writes: [{by: webhook, set: {/spec/template/spec/containers/0/ports/0/protocol: TCP}}], in: ssa, expect: [pod-default declare-in-git]}
  a claim template in a custom kind: {manifest: {apiVersion: apps.kruise.io/v1beta1, kind: StatefulSet, metadata: {name: web}}, synced: {/spec/volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}, writes: [{by: webhook, set: {/spec/volumeClaimTemplates/0/spec/volumeMode: Filesystem}}], in: ssa, expect: [claim-template-default declare-in-git]}
  a rule for one side: {manifest: *web, synced: {/spec/template/spec/containers/0/env: [{name: A, value: b}]}, application: {/spec/ignoreDifferences: [{group: apps, kind: Deployment, jqPathExpressions: ['.spec.template.spec.containers[] | select(.imagePullPolicy) | .env']}]}, in: csa, expect: [one-sided-rule setting]}

  # Unknown fields.
  a misspelt key: {manifest: *web, synced: {/spec/template/spec/containers/0/imagePullPolcy: Always}, in: csa bare, expect: [unknown-field mend-manifest], says: ['containers[app].imagePullPolicy', 'status: Synced']}
  a misspelt key that fails the comparison: {manifest: *web, git: {/spec/minReadySecond: 5}, in: ssa, expect: [unknown-field mend-manifest], says: [spec.minReadySeconds]}
  a key one level too high: {manifest: *web, synced: {/spec/template/nodeSelector: {a: b}}, in: csa, expect: [unknown-field mend-manifest], says: [spec.template.spec.nodeSelector]}
  a key that needs its map: {manifest: *web, synced: {/spec/template/spec/containers/0/runAsUser: 5, /spec/template/spec/containers/0/privileged: false}, in: csa, expect: [unknown-field mend-manifest], says: ['containers[app].securityContext.runAsUser']}
  a key that its right place refuses: {manifest: *web, synced: {/spec/template/spec/volumeMounts: [{name: a, mountPath: /a}]}, in: csa, expect: [unknown-field mend-manifest], says: [move it by hand]}
  a key that fits nowhere: {manifest: *service, synced: {/spec/colour: red}, in: csa, expect: [unknown-field mend-manifest], says: ['# remove spec.colour']}
  a misspelt key of a custom kind: {manifest: *queue, definition: *queue-definition, synced: {/spec/lanes: null, /spec/size: null, /spec/sizes: 3}, in: csa, expect: [unknown-field mend-manifest], says: ['`spec.size`']}
  a field behind a feature gate: {manifest: *store, synced: {/spec/updateStrategy: {rollingUpdate: {partition: 0, maxUnavailable: 2}}}, in: csa ssa, expect: [feature-gate mend-manifest]}
  a dropped key with no definition: {manifest: *queue, writes: [{by: webhook, set: {/spec/size: null}}], in: csa, expect: [pruned-field mend-manifest]}

  # Resources that one side lacks.
  a Job with a time to live: {manifest: *job, synced: {/spec/ttlSecondsAfterFinished: 0}, only: git, beside: [*config], in: csa ssa, expect: [job-with-ttl mend-manifest], never: ['kind: Sync']}
  a new Job: {manifest: *job, only: git, beside: [*config], in: csa ssa bare, expect: [missing sync]}
  a deleted Job: {manifest: *job, only: git, application: *synced-already, beside: [*config], in: csa, expect: [missing-after-sync sync]}
  a claim that Git dropped: {manifest: *claim, only: live, beside: [*config], in: csa ssa bare, expect: [removed-from-git sync], says: [loses data]}
  an operator's claim: {manifest: *claim, only: live, madeBy: strimzi-cluster-operator, byLabel: true, beside: [*config], in: csa ssa, expect: [copied-tracking setting], says: [loses data], never: [--prune]}
  an operator's claim, by its label: {manifest: *claim, synced: {/metadata/labels: {app.kubernetes.io/managed-by: postgres-operator}}, only: live, madeBy: manager, byLabel: true, beside: [*config], in: bare, expect: [copied-tracking setting]}
  a claim restored from a backup: {manifest: *claim, only: live, madeBy: velero-server, beside: [*config], in: csa ssa, expect: [extraneous manual], says: [loses data]}
  a claim with no evidence: {manifest: *claim, only: live, madeBy: manager, beside: [*config], in: bare, expect: [extraneous manual], says: [loses data]}
  a StatefulSet's claim: {manifest: *claim, only: live, madeBy: kube-controller-manager, byLabel: true, beside: [*config], in: csa bare, expect: [copied-tracking setting]}
  a copy made by hand: {manifest: *service, only: live, madeBy: kubectl-create, byLabel: true, beside: [*config], in: csa, expect: [made-by-hand manual]}
