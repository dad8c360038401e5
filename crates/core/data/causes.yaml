# Who writes what, and why. A difference gets the first entry that matches it. docs/causes.md is made from this file,
# and describes its format. Each entry has an example in tests/causes/examples.yaml.

# What the schema or the rules alone explain.

- id: one-sided-rule
  cause: made-by-rule
  evidence: [{signs: [made-by-rule]}]
  says: Git and the cluster agree on {fields}. An ignore rule erases on one side only, and so sets them apart.
  cures:
  - {do: remove-rule, why: 'The two sides agree without the rule, and no sync can help while it is there.'}
  - {do: manual, title: Rewrite the rule, why: 'A rule that picks list items by a key, not by position or value, erases the same on both sides.'}

- id: unknown-field
  cause: unknown-field
  evidence: [{signs: [unknown-field]}]
  says: The kind has no {fields}. The API server drops or refuses such a field, so it never takes effect.
  cures:
  - {do: mend-manifest, why: 'The field does nothing where it is, and a rule would only hide the mistake.'}
  - {do: manual, title: Update the cluster or the definition, why: 'If the field is spelt right, it belongs to a newer version of this kind.'}

- id: feature-gate
  cause: unknown-field
  kinds: [apps/StatefulSet]
  fields: [/spec/updateStrategy/rollingUpdate/maxUnavailable]
  evidence: [{signs: [only-git], likely: true}]
  says: The API server drops {fields} unless the feature gate `MaxUnavailableStatefulSet` is on, and in Kubernetes 1.34 it is off by default.
  cures:
  - {do: remove-field, why: A field that is dropped does nothing.}
  - {do: manual, title: 'Turn the feature gate on, and sync', why: The API server then keeps the field.}

- id: other-application
  cause: other-deployer
  evidence: [{signs: [other-application], unless: [other-writer], likely: true}]
  says: The resource is marked as another Application's, which applied {fields} last. While both have it, they take it from each other.
  cures:
  - {do: manual, title: Keep it in one Application, why: 'Two Applications that have one resource can never both be Synced.'}
  - {do: sync, why: 'If it has moved to this app, a sync takes it over.'}

- id: not-adopted
  cause: not-adopted
  evidence: [{signs: [tracking]}]
  says: Argo CD's own mark in {fields} is not in the cluster as this app would write it. This app has not synced the resource since it was made, moved or applied by something else.
  cures:
  - {do: sync, why: A sync marks the resource as this app's.}

- id: empty-value
  cause: respelling
  evidence: [{signs: [respelling, only-git]}]
  says: Git spells out an empty or zero value in {fields}, and the API server does not store those.
  cures:
  - &server-side {do: server-side-diff, why: 'Argo CD then compares with what the API server would really store, and nothing is hidden.'}
  - {do: leave-out-of-git, why: 'Leaving it out means the same, and hides nothing.'}
  - {do: ignore-field}

- id: respelling
  cause: respelling
  evidence: [{signs: [respelling]}]
  says: The cluster stores {fields} in another spelling of the same value.
  cures: &of-default
  - *server-side
  - {do: declare-in-git, why: 'Git then spells it as the cluster does, and nothing is hidden.'}
  - {do: ignore-field}

- id: default
  cause: default
  evidence: [{signs: [default]}]
  says: Git leaves out {fields}, and the API server fills in the default. This diff strategy does not know that default.
  cures: *of-default

- id: claim-template-default
  cause: default
  kinds: [StatefulSet]
  fields: [/spec/volumeClaimTemplates/*/apiVersion, /spec/volumeClaimTemplates/*/kind, /spec/volumeClaimTemplates/*/status, /spec/volumeClaimTemplates/*/spec/volumeMode, /spec/volumeClaimTemplates/*/metadata/creationTimestamp]
  evidence: [{signs: [only-live], unless: [git-changed, other-writer]}]
  says: The API server adds {fields} to each claim template.
  cures: *of-default

- id: pod-default
  cause: default
  fields: ['**/resourceFieldRef/divisor', '**/fieldRef/apiVersion', '**/ports/*/protocol']
  evidence: [{signs: [only-live], value: ['0', v1, TCP], unless: [git-changed, other-writer]}]
  says: Git leaves out {fields}, and the API server fills in the default.
  cures: *of-default

- id: gateway-default
  cause: default
  kinds: [gateway.networking.k8s.io/*]
  fields: ['**/*Refs/*/group', '**/*Refs/*/kind', '**/backendRefs/*/weight', '**/matches/*/path/type', '**/listeners/*/tls/mode']
  evidence: [{signs: [only-live], value: ['', gateway.networking.k8s.io, Gateway, Service, Secret, '1', PathPrefix, Terminate], unless: [git-changed, other-writer]}]
  says: Git leaves out {fields}, and the Gateway API's definition fills in the default inside a list.
  cures: *of-default

- id: gateway-default-block
  cause: default
  kinds: [gateway.networking.k8s.io/*]
  fields: ['**/matches', '**/allowedRoutes']
  evidence: [{signs: [only-live], value: ['[{"path":{"type":"PathPrefix","value":"/"}}]', '{"namespaces":{"from":"Same"}}'], unless: [git-changed, other-writer]}]
  says: Git leaves out {fields}, and the Gateway API's definition fills in a whole default.
  cures: *of-default

- id: relabeling-default
  cause: default
  kinds: [monitoring.coreos.com/*]
  fields: ['**/*elabelings/*/action', '**/*elabelConfigs/*/action']
  evidence: [{signs: [only-live], value: [replace], unless: [git-changed, other-writer]}]
  says: Git leaves out {fields}, and the Prometheus Operator's definition fills in the default inside a list.
  cures: *of-default

- id: kyverno-default
  cause: default
  kinds: [kyverno.io/*]
  fields: ['**/skipBackgroundRequests', '**/allowExistingViolations']
  evidence: [{signs: [only-live], value: ['true'], unless: [git-changed, other-writer]}]
  says: Git leaves out {fields}, and Kyverno's definition fills in the default inside a list.
  cures: *of-default

- id: external-secret-default
  cause: default
  kinds: [external-secrets.io/*]
  fields: ['**/conversionStrategy', '**/decodingStrategy', '**/metadataPolicy']
  evidence: [{signs: [only-live], value: [Default, None], unless: [git-changed, other-writer]}]
  says: Git leaves out {fields}, and the definition of External Secrets fills in the default inside a list.
  cures: *of-default

# What a chart makes anew. This comes before a change in Git, which it looks like.

- id: random-secret
  cause: regenerated
  kinds: [/Secret]
  fields: [/data]
  evidence:
  - {signs: [random, same-revision], unless: [other-writer, as-applied]}
  - {signs: [random, helm], unless: [other-writer, as-applied], likely: true}
  - {signs: [masked, same-revision], unless: [other-writer, as-applied], likely: true}
  - {signs: [masked, helm], unless: [other-writer, as-applied], likely: true}
  - {signs: [random], manager: [helm], likely: true}
  - {signs: [text-only, helm]}
  says: The chart makes a new random value for {fields} each time it is rendered. Argo CD renders with `helm template`, where `lookup` finds nothing, so the chart cannot keep the old value.
  warning: Each sync replaces the value, which locks out whatever still uses the old one.
  cures:
  - {do: manual, title: Supply the value to the chart, why: 'With a Secret of your own, usually a value such as `existingSecret`, every render is the same.'}
  - {do: ignore-field, why: 'Where the chart takes no value, this keeps the one that the cluster has.'}

- id: random-certificate
  cause: regenerated
  fields: ['**/caBundle']
  evidence:
  - {signs: [random, same-revision], unless: [other-writer, as-applied]}
  - {signs: [random, helm], unless: [other-writer, as-applied, text-only], likely: true}
  everyItem: true
  says: The chart makes a new certificate for {fields} each time it is rendered.
  cures:
  - {do: manual, title: Have the certificate made outside the chart, why: 'With cert-manager or a Secret of your own, every render is the same.'}
  - {do: ignore-field, why: 'This keeps the certificate that the cluster has. Its Secret needs the same, or the two part ways.'}

- id: random-annotation
  cause: regenerated
  fields: ['**/annotations/checksum*', '**/annotations/*secret*sum*', '**/annotations/rollme', '**/annotations/*timestamp*']
  evidence:
  - {signs: [same-revision, git-sets], unless: [other-writer, as-applied]}
  - {signs: [beside-random-secret, git-sets], key: ['*secret*'], unless: [other-writer], likely: true}
  - {signs: [git-sets, helm], key: [rollme], unless: [other-writer], likely: true}
  - {signs: [git-sets, text-only], key: ['*secret*', rollme]}
  says: The chart makes a new value for {fields} each time it is rendered, at random or from a Secret that is.
  warning: Each sync restarts the pods.
  cures:
  - {do: manual, title: Make the chart's output stable, why: 'Once the chart is given the values that it would make up, every render is the same.'}
  - {do: ignore-field}

- id: unstable-render
  cause: regenerated
  evidence:
  - {signs: [same-revision, git-changed, live-as-applied], likely: true}
  - {signs: [same-revision, argocd-owns, times], likely: true}
  - {signs: [helm, in-metadata, times], unless: [other-writer, as-applied], likely: true}
  says: Each render gives another value for {fields}, as a template with a time or a random value does.
  cures:
  - {do: manual, title: Make the rendered output stable, why: 'No sync can catch up with a value that is new each time.'}
  - {do: ignore-field}

- id: chart-secret-changed
  cause: git-ahead
  kinds: [/Secret]
  fields: [/data]
  evidence: [{signs: [git-changed, live-as-applied, helm], likely: true}]
  says: The chart renders another value for {fields} than at the last sync. It does not look random, so the chart's values have probably changed.
  cures:
  - {do: sync, why: 'This delivers the new value. If the difference comes straight back, the chart makes a new one on each render.'}

- id: git-ahead
  cause: git-ahead
  evidence:
  - {signs: [git-changed, live-as-applied, unmarked-copy], likely: true}
  - {signs: [git-changed, live-as-applied]}
  says: Git has changed {fields} since the last sync. The cluster still has what the last-applied copy says.
  cures: &release
  - {do: sync, why: 'This is a release, and a rule would keep it from the cluster.'}

- id: aggregated-role
  cause: aggregated-role
  kinds: [ClusterRole, '']
  fields: [/rules]
  evidence: [{has: aggregationRule}, {manager: [clusterrole-aggregation-controller]}, {signs: [text-only], key: [rules], unless: [git-sets]}]
  wholeField: true
  says: Kubernetes fills {fields} of this role from the roles that its `aggregationRule` selects, and overwrites what Git says.
  cures:
  - {do: leave-out-of-git, why: 'The rules are the controller''s to write, and they change whenever a selected role does.'}
  - &forget {do: sync, why: Git no longer sets the field. One sync makes Argo CD forget that it did.}
  - {do: ignore-aggregated-roles, why: 'This suits a chart that you cannot change, and hides only rules that Kubernetes overwrites anyway.'}

- id: certificate-job
  cause: injected
  fields: ['**/caBundle']
  evidence: [{signs: [placeholder], manager: [kubectl-patch], likely: true}]
  everyItem: true
  says: Git only holds the place of {fields}, and a certificate was patched in, as a chart's setup Job does.
  cures:
  - {do: leave-out-of-git, why: 'Each sync would put the placeholder back, and break the webhook.'}
  - {do: ignore-field, why: This suits a chart that you cannot change.}

- id: person
  cause: manual-edit
  evidence:
  - manager: &people ['kubectl*', oc, oc.exe, k9s, Mozilla, dashboard, dashboard-api, headlamp*, '*Lens', lens, freelens, node-fetch, GoogleCloudConsole, portainer, octant, aptakube, kubenav, argocd-server]
    unless: [extraneous]
  # Rancher's UI writes under the names of its controllers, which keep to labels and annotations.
  - {manager: [rancher, agent], unless: [extraneous, in-metadata], likely: true}
  - {signs: [text-only, only-live], key: [kubectl.kubernetes.io/restartedAt]}
  says: Someone changed {fields} in the cluster by hand.
  cures: &undo
  - {do: sync, why: 'Git is the source of truth, and a sync puts the value back.'}
  - {do: declare-in-git, why: 'If the change was meant to stay, it belongs in Git.'}

- id: helm-or-terraform
  cause: other-deployer
  evidence: [{manager: [helm, helm.exe, 'Terraform*', 'terraform*', HashiCorp, 'pulumi*', 'kapp', 'ansible*'], unless: [extraneous]}]
  says: Another deployment tool wrote {fields}, with a value that Git does not have.
  cures:
  - {do: sync, why: 'A sync puts Git''s value in place. It lasts only if that tool no longer deploys this resource.'}
  - &one-deployer {do: manual, title: Deploy it with one tool only, why: Two tools that hold different values keep overwriting each other.}

- id: gitops-controller
  cause: other-deployer
  evidence: [{manager: [kustomize-controller, helm-controller, fleetagent, kapp-controller, configsync.gke.io], unless: [extraneous]}]
  says: Another GitOps controller deploys this resource too, and keeps writing {fields}.
  cures: [*one-deployer]

- id: dropped-zero
  cause: respelling
  evidence:
  - {signs: [only-git, zero, custom-kind, as-applied], likely: true}
  - {signs: [only-git, zero], key: [directory, recurse, jsonnet, allowEmpty, prune, selfHeal, isCA], unless: [git-changed], likely: true}
  says: Git spells out an empty or zero value in {fields}. The kind's controller leaves those out when it writes the object back.
  cures:
  - {do: leave-out-of-git, why: 'To the controller it means the same, and nothing is hidden.'}
  - {do: ignore-field}

- id: hpa-metrics-order
  cause: respelling
  kinds: [HorizontalPodAutoscaler]
  fields: [/spec/metrics]
  evidence: [{signs: [order], unless: [git-changed], likely: true}]
  says: The cluster keeps {fields} in an order of its own, as older releases of Kubernetes do by putting the CPU metric last.
  cures: &of-order
  - {do: manual, title: Put the items in the cluster's order in Git, why: 'Both sides then agree, and nothing is hidden.'}

- id: reordered-by-controller
  cause: respelling
  evidence: [{signs: [order, other-writer, as-applied], likely: true}]
  says: A controller has put the items of {fields} in another order.
  cures: *of-order

# Controllers that are known by name or by what they write.

- id: autoscaler
  cause: autoscaler
  fields: &replica-counts [/spec/replicas, /spec/instances, /spec/size, /spec/*/replicas, /spec/replicaCount, /spec/shards]
  evidence:
  - {signs: [scaled], neighbour: &autoscalers [HorizontalPodAutoscaler, ScaledObject, HTTPScaledObject, WatermarkPodAutoscaler, DatadogPodAutoscaler, CronHorizontalPodAutoscaler, MultidimPodAutoscaler]}
  - {signs: [scaled], manager: &scalers [kube-controller-manager, k3s, k3s-server, kubelite, hyperkube, 'keda*', '*scaler*', kube-green]}
  - {manager: *scalers}
  - {annotation: [downscaler/original-replicas], unless: [argocd-owns], likely: true}
  - {neighbour: *autoscalers, unless: [argocd-owns, other-writer], likely: true}
  - {annotation: ['downscaler/*', 'autoscaling.keda.sh/*'], unless: [argocd-owns, other-writer], likely: true}
  - {signs: [text-only], key: [replicas]}
  says: An autoscaler sets {fields}, and undoes whatever a sync writes there.
  cures: &of-owned-field
  - {do: leave-out-of-git, why: 'The field then has one owner, and no rule is needed.'}
  - *forget
  - {do: ignore-field, why: This suits a manifest that you cannot change.}
  - {do: trust-manager}
  - &stop-writer {do: manual, title: Change it where it is set, why: 'If Git''s value is the right one, the controller must be told so, or it will keep writing its own.'}

- id: scaled-by-script
  cause: manual-edit
  evidence: [{signs: [scaled], manager: [OpenAPI-Generator, Swagger-Codegen, python-requests, curl], likely: true}]
  says: A script scaled it, and so changed {fields}. If that runs on a schedule, leave the field out of Git.
  cures: *undo

- id: unnamed-autoscaler
  cause: autoscaler
  fields: *replica-counts
  evidence: [{signs: [scaled], likely: true}]
  says: Something scales it through {fields}, as an autoscaler does.
  cures: *of-owned-field

- id: vertical-autoscaler
  cause: autoscaler
  fields: ['**/containers/*/resources']
  evidence:
  - {manager: ['vpa*', '*vertical*', '*autoscaler*', pod_nanny, addon-resizer, 'goldilocks*', 'stormforge*']}
  says: An autoscaler tunes {fields}, and undoes whatever a sync writes there.
  cures: *of-owned-field

- id: ca-injector
  cause: injected
  fields: [/webhooks/*/clientConfig/caBundle, '**/caBundle']
  evidence:
  - {signs: [other-writer]}
  - {annotation: ['cert-manager.io/inject-*', 'service.*.openshift.io/inject-cabundle'], unless: [other-writer]}
  - {signs: [placeholder], unless: [other-writer, git-changed], likely: true}
  - {signs: [text-only]}
  everyItem: true
  says: A CA injector writes the certificate in {fields}, and renews it from time to time.
  cures:
  - {do: leave-out-of-git, why: 'The certificate rotates, so no value in Git stays right, and each sync would break the webhook for a moment.'}
  - *forget
  - {do: ignore-field, why: This suits a chart that you cannot change.}
  - {do: trust-manager}

- id: ca-bundle-config-map
  cause: injected
  kinds: [/ConfigMap]
  fields: [/data/service-ca.crt, /data/ca-bundle.crt]
  evidence:
  - {annotation: ['service.*.openshift.io/inject-cabundle']}
  - {label: [config.openshift.io/inject-trusted-cabundle]}
  says: OpenShift writes its certificates to {fields}, and renews them from time to time.
  cures: *of-owned-field

- id: aks-webhook-selector
  cause: injected
  kinds: ['*WebhookConfiguration']
  fields: [/webhooks/*/namespaceSelector, /webhooks/*/namespaceSelector/matchExpressions/*]
  evidence:
  - {manager: [admissionsenforcer]}
  - {signs: [only-live], value: [control-plane, kubernetes.azure.com/managedby], unless: [git-changed], likely: true}
  everyItem: true
  says: AKS adds an expression to the namespace selector of every webhook, to keep webhooks out of its own namespaces.
  cures: &of-injected-item
  - {do: ignore-field, why: 'Git cannot say what gets added, and this hides the additions alone.'}
  - {do: trust-manager}
  - *stop-writer

- id: openshift-pull-secret
  cause: injected
  kinds: [/ServiceAccount]
  fields: [/imagePullSecrets, /secrets]
  evidence: [{value: ['*-dockercfg-*']}]
  rule: '{field}[]? | select(.name | strings | contains("-dockercfg-"))'
  says: OpenShift adds a pull secret for its own registry to every service account. Its name is generated, and differs in each cluster.
  cures: *of-injected-item

- id: token-secret
  cause: injected
  kinds: [/ServiceAccount]
  fields: [/secrets]
  evidence: [{value: ['*-token-?????'], unless: [git-changed]}]
  rule: '{field}[]? | select(.name | strings | test("-token-[a-z0-9]{5}$"))'
  says: The cluster adds a token Secret to every service account. Its name is generated, and differs in each cluster.
  cures: *of-injected-item

- id: openshift-route-host
  cause: injected
  kinds: [route.openshift.io/Route]
  fields: [/spec/host]
  evidence:
  - {annotation: [openshift.io/host.generated=true], unless: [git-changed]}
  - {signs: [placeholder], likely: true}
  says: OpenShift generates {fields} from the route's name and the cluster's domain.
  cures: *of-owned-field

- id: openshift-namespace-range
  cause: injected
  kinds: [/Namespace, project.openshift.io/Project]
  fields: ['/metadata/annotations/openshift.io~1sa.scc.*']
  evidence: [{unless: [git-changed, argocd-owns]}]
  says: OpenShift gives each namespace its own range of user ids and labels in {fields}.
  cures: *of-owned-field

- id: allocated-by-cluster
  cause: injected
  kinds: [/Service, /PersistentVolumeClaim, /PersistentVolume]
  fields: [/spec/clusterIP, /spec/clusterIPs, /spec/ports/*/nodePort, /spec/healthCheckNodePort, /spec/volumeName, /spec/claimRef/uid, /spec/claimRef/resourceVersion]
  evidence: [{signs: [placeholder], unless: [git-changed]}, {manager: [kube-controller-manager]}]
  everyItem: true
  says: Kubernetes picks a value for {fields} where Git has none, and it differs in each cluster.
  cures: *of-owned-field

- id: image-updater
  cause: injected
  fields: ['**/image']
  evidence:
  - {manager: ['keel*', '*image-updater*', '*image-trigger*', openshift-controller-manager]}
  - {annotation: [image.openshift.io/triggers, keel.sh/policy], unless: [argocd-owns, as-applied-by-argocd, other-writer], likely: true}
  - {label: [keel.sh/policy], unless: [argocd-owns, as-applied-by-argocd, other-writer], likely: true}
  says: An image updater moves {fields} in the cluster, behind Git's back.
  warning: A sync rolls the image back to the one in Git, until the updater runs again.
  cures:
  - {do: manual, title: Have the updater write to Git, why: 'Git then says what runs. A rule for the image would also hide your own releases, and anyone else''s change to it.'}

- id: argocd-image-updater
  cause: injected
  kinds: [argoproj.io/Application]
  fields: [/spec/source/kustomize, /spec/source/helm/parameters, /spec/sources/*/kustomize, /spec/sources/*/helm/parameters]
  evidence:
  - {manager: ['*image-updater*']}
  - {annotation: [argocd-image-updater.argoproj.io/image-list], unless: [git-changed, argocd-owns], likely: true}
  says: Argo CD Image Updater writes new images to {fields} of this Application in the cluster.
  warning: A sync rolls the images back to those in Git, until the updater runs again.
  cures:
  - {do: manual, title: Have the updater write to Git, why: 'Git then says what runs.', snippet: "metadata:\n  annotations:\n    argocd-image-updater.argoproj.io/write-back-method: git\n"}
  - {do: ignore-field}

- id: rollout-traffic
  cause: injected
  fields: ['**/weight', '**/rollouts-pod-template-hash']
  evidence:
  - {manager: ['*rollouts*', 'flagger*']}
  - {key: [rollouts-pod-template-hash]}
  - {neighbour: [Rollout], unless: [argocd-owns, other-writer, likely-default], likely: true}
  says: A progressive rollout shifts traffic through {fields} while it runs.
  cures:
  - {do: ignore-field, why: 'Git holds the starting point, and the rollout must be free to move on from it.'}
  - {do: trust-manager}

- id: istio-failure-policy
  cause: injected
  kinds: [ValidatingWebhookConfiguration]
  fields: [/webhooks/*/failurePolicy]
  evidence:
  - {manager: [pilot-discovery, istiod]}
  - {label: [istio.io/rev], value: [Fail], unless: [git-changed, argocd-owns], likely: true}
  - {name: ['istio*'], value: [Fail], unless: [git-changed, argocd-owns], likely: true}
  says: istiod turns {fields} to `Fail` once its webhook is ready.
  cures: *of-owned-field

- id: secret-controller
  cause: injected
  kinds: [/Secret]
  fields: [/data]
  evidence:
  - {neighbour: [ExternalSecret, Certificate, SealedSecret], unless: [argocd-owns, other-writer], likely: true}
  - {annotation: [kubernetes.io/service-account.name, cert-manager.io/certificate-name, 'replicator.v1.mittwald.de/replicate-from', 'reflector.v1.k8s.emberstack.com/reflects', 'secret-generator.v1.mittwald.de/autogenerate'], unless: [argocd-owns, other-writer], likely: true}
  says: A controller keeps {fields} of this Secret up to date.
  cures: *of-owned-field

- id: sidecar-injector
  cause: injected
  fields: ['**/containers', '**/initContainers', '**/volumes']
  evidence:
  - {signs: [adds-items], manager: ['*inject*', '*istio*', '*linkerd*', '*sidecar*']}
  - {signs: [adds-items], value: ['istio-*', 'linkerd-*', 'vault-agent*', daprd, kuma-sidecar, consul-dataplane, 'jaeger-agent', 'otc-container'], unless: [git-changed, argocd-owns, other-writer, as-applied-by-argocd], likely: true}
  says: A sidecar injector adds to {fields}.
  cures: *of-injected-item

# Webhooks. Their changes are recorded under the name of whoever sent the object, which is Argo CD.

- id: image-pinning
  cause: admission
  fields: ['**/image']
  evidence:
  - {signs: [same-image, as-applied-by-argocd]}
  - {signs: [same-image], unless: [git-changed, other-writer], likely: true}
  says: An admission webhook rewrites {fields} as Argo CD applies it, to pin a digest or to use a mirror.
  cures:
  - &with-webhooks {do: server-side-diff-with-webhooks, why: 'The dry run then goes through the webhook too, so both sides have its change and a real one still shows.'}
  - {do: declare-in-git, why: The webhook then has nothing left to change.}

- id: image-rewritten
  cause: injected
  fields: ['**/image']
  evidence: [{signs: [same-image, other-writer]}]
  says: A controller rewrites {fields}, to pin a digest or to use a mirror.
  cures:
  - {do: declare-in-git, why: 'The controller then has nothing left to change, and the image stays watched.'}
  - *stop-writer

- id: autopilot
  cause: admission
  fields: ['**/containers/*/resources', '**/initContainers/*/resources']
  evidence: [{annotation: [autopilot.gke.io/resource-adjustment], unless: [git-changed, other-writer, as-applied-by-argocd], likely: true}]
  says: GKE Autopilot adjusts {fields} to its minimums and ratios as Argo CD applies it.
  cures:
  - *with-webhooks
  - {do: declare-in-git, why: 'Git then says what you pay for, and Autopilot has nothing left to adjust.'}

- id: likely-default
  cause: default
  evidence: [{signs: [likely-default], likely: true}]
  says: Git leaves out {fields} inside a list, and nobody else wrote there. It looks like a default from the kind's definition. Paste that to be sure.
  cures: *of-default

- id: pruned-field
  cause: unknown-field
  evidence: [{signs: [as-applied-by-argocd, only-git, no-definition], unless: [in-metadata], likely: true}]
  says: Argo CD applied {fields}, and the cluster does not have it. The API server drops a field that the kind's definition lacks. Paste that to be sure, and to get the nearest right key.
  cures:
  - {do: remove-field, why: 'A field that is dropped does nothing. If it is misspelt or misplaced, correct it instead.'}
  - {do: sync, why: 'If someone removed the field, or the definition has gained it since, a sync puts it back.'}

- id: webhook-adds
  cause: admission
  evidence: [{signs: [as-applied-by-argocd, only-live]}]
  says: An admission webhook adds to {fields} as Argo CD applies it.
  cures:
  - {do: ignore-field, why: 'Git cannot say what gets added, and this hides the additions alone.'}
  - *with-webhooks

- id: webhook-changes
  cause: admission
  evidence:
  - {signs: [as-applied-by-argocd], unless: [only-git]}
  - {signs: [argocd-owns, same-revision], unless: [git-changed], likely: true}
  - {signs: [patched-by-policy], unless: [git-changed, other-writer], likely: true}
  says: An admission webhook changes {fields} as Argo CD applies it.
  cures:
  - *with-webhooks
  - {do: declare-in-git, why: The webhook then has nothing left to change.}
  - {do: ignore-field}

# Any other controller.

- id: controller-adds
  cause: injected
  evidence:
  - signs: [only-live]
    manager: &controllers ['*controller*', '*operator*', '*manager*', '*inject*', '*webhook*', '*-agent*', '*patcher*', '*syncer*', '*updater*', 'flagger*', kopf, 'strimzi*', '*reconcil*', '*rotat*', '*resizer*', '*provider*', '*kyverno*', '*gatekeeper*', '*istio*', 'pilot-*', '*crossplane*', 'external-secrets*', 'externalsecrets.*', '*eloader*', '*eflector*', '*replicator*', 'olm', catalog, 'openshift*', 'kube-*', kubelet, 'cilium*', 'calico*']
  - {signs: [only-live, writes-status]}
  says: A controller adds {fields}, which Git lacks.
  cures:
  - *forget
  - {do: ignore-field, why: 'Git cannot say what gets added, and this hides the additions alone.'}
  - {do: trust-manager}
  - *stop-writer

- id: controller-sets
  cause: injected
  evidence:
  - {manager: *controllers, unless: [extraneous, whole-list]}
  - {manager: *controllers, signs: [whole-list], unless: [list-explained, newer-image], likely: true}
  - {signs: [writes-status], unless: [whole-list]}
  says: A controller sets {fields}, and Git sets it too.
  cures: *of-owned-field

# Resources that only one side has.

- id: job-with-ttl
  cause: deletes-itself
  evidence:
  - {signs: [missing], has: spec/ttlSecondsAfterFinished}
  - {signs: [missing], has: spec/ttlStrategy}
  says: It has a time to live, so the cluster deletes it once it has finished. Argo CD then finds it missing, and each sync runs it again. No ignore rule helps.
  cures:
  - {do: make-hook, why: 'A hook runs with each sync and has no status, so it may come and go.'}
  - {do: remove-time-to-live, why: 'It then stays in the cluster, and runs only once.'}

- id: missing-after-sync
  cause: unknown
  evidence: [{signs: [missing, same-revision]}]
  says: The last sync applied this very revision, so the resource was deleted since, or was not pasted. Nothing shows by whom.
  cures:
  - {do: sync, why: A sync creates it again.}

- id: missing
  cause: git-ahead
  evidence: [{signs: [missing], likely: true}]
  says: Git has it and the cluster does not. It is probably new in Git. One that was deleted, or not pasted, looks the same.
  cures:
  - {do: sync, why: A sync creates it.}

- id: removed-from-git
  cause: git-ahead
  evidence: [{signs: [extraneous, applied-by-argocd]}]
  says: Argo CD applied it, and Git no longer has it.
  cures:
  - &prune {do: prune, why: 'Git is the source of truth, and a sync with pruning deletes it.'}
  - &keep {do: manual, title: Keep it outside Git, why: 'With these annotations on the live resource it is never pruned, and does not make the app OutOfSync.', snippet: "metadata:\n  annotations:\n    argocd.argoproj.io/sync-options: Prune=false\n    argocd.argoproj.io/compare-options: IgnoreExtraneous\n"}

- id: made-by-hand
  cause: manual-edit
  evidence: [{signs: [extraneous], manager: *people, unless: [made-by-controller]}]
  says: Someone made it by hand with this app's tracking mark on it. Argo CD never applied it.
  cures:
  - {do: manual, title: 'Add it to Git, or take the tracking mark off', why: 'It then belongs to the app, or no longer counts as part of it.'}
  - *prune

- id: copied-tracking
  cause: copied-tracking
  evidence:
  - {signs: [extraneous, other-writer]}
  - {signs: [extraneous, made-by-controller], likely: true}
  - {signs: [extraneous, unlike-siblings], likely: true}
  says: Git never had it, and Argo CD never applied it. Whatever made it gave it this app's tracking mark, as operators do when they copy labels from their own resource. Do not prune it.
  cures:
  - {do: track-by-annotation, why: 'The annotation names the resource that it is on, so a copy of it does not count.'}
  - *keep

- id: extraneous
  cause: unknown
  evidence: [{signs: [extraneous]}]
  says: It is tracked as this app's, and Git does not have it. Nothing shows whether Git ever did.
  cures:
  - {do: manual, title: Find out who made it, why: 'Its managedFields show whether Argo CD applied it. Prune it only if so.'}
  - *prune

# What is left.

- id: git-changed
  cause: git-ahead
  evidence: [{signs: [git-changed], unless: [other-writer]}]
  says: Git has changed {fields} since the last sync, as the last-applied copy shows.
  cures: *release

- id: git-probably-changed
  cause: git-ahead
  evidence:
  - {signs: [argocd-owns], unless: [as-applied, same-revision], likely: true}
  - {signs: [reordered], unless: [same-revision], likely: true}
  - {signs: [never-sent], unless: [same-revision, only-git], likely: true}
  - {signs: [never-sent, first-generation], unless: [same-revision], likely: true}
  - {signs: [never-sent, new-revision], likely: true}
  - {signs: [never-sent, beside-git-change], unless: [same-revision], likely: true}
  - {signs: [whole-list, newer-image], unless: [same-revision], likely: true}
  - {signs: [text-only, newer-image]}
  - {signs: [text-only, git-sets], key: [helm.sh/chart, app.kubernetes.io/version, 'checksum/*']}
  says: Git has probably changed {fields} since the last sync.
  cures:
  - {do: sync, why: 'A rule would keep a release from the cluster. If the difference comes straight back, a webhook or a controller makes it.'}

- id: removed-in-cluster
  cause: unknown
  evidence:
  - {signs: [as-applied, only-git], unless: [other-writer]}
  - {signs: [same-revision, only-git], unless: [other-writer, git-changed]}
  says: Argo CD applied {fields}, and it is gone from the cluster. Nothing records who removes a field, so the cause is not known.
  cures:
  - {do: sync, why: 'A sync puts it back. If it goes again, a controller or a webhook removes it.'}
  - {do: leave-out-of-git}

- id: added-or-removed
  cause: unknown
  evidence: [{signs: [never-sent, only-git]}]
  says: Either Git has added {fields} since the last sync, or someone removed it in the cluster. Server-side apply leaves the same trace for both. The Application with its `status` would show whether Git moved.
  cures:
  - {do: sync, why: 'A sync puts it in place, either way. If it goes again, a controller or a webhook removes it.'}

- id: unknown
  cause: unknown
  evidence: [{}]
  says: The cause of the difference in {fields} is not known.
  cures:
  - {do: sync, why: 'A sync puts Git''s value in place. If the difference comes back, something keeps writing the field.'}
  - {do: declare-in-git, why: 'If the cluster''s value is the right one, it belongs in Git.'}
  - {do: leave-out-of-git, why: 'If something else is meant to set it, Git should not.'}
  - {do: ignore-field}
