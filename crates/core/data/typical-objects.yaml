# Made-up objects on which a rule is tried where no manifest of its kind was given. Each gets a `metadata`, and whatever
# else a rule asks for that its kind can have. A custom kind that is listed here is also known by its group.
#
# The second container has less than the first on purpose: jq that needs every container to have `env` fails on it.
- apiVersion: apps/v1
  kind: Deployment
  spec: &deployment
    replicas: 2
    selector: &selector {matchLabels: {app: example}}
    template: &template
      metadata: {labels: {app: example}}
      spec: &pod
        serviceAccountName: example
        initContainers: [{name: setup, image: "example/setup:1.0"}]
        containers:
        - name: main
          image: example/main:1.0
          env: [{name: EXAMPLE, value: example}]
          resources: {requests: {cpu: 100m}}
        - {name: second, image: "example/second:1.0"}
- {apiVersion: v1, kind: Secret, type: Opaque, data: {example: ZXhhbXBsZQ==, other: b3RoZXI=}}
- {apiVersion: v1, kind: ConfigMap, data: {example: example, other: other}}
- apiVersion: v1
  kind: Service
  spec: {type: ClusterIP, selector: {app: example}, ports: [{name: http, port: 80, targetPort: 8080}]}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  webhooks: &webhooks
  - name: webhook.example.com
    clientConfig: &client {caBundle: ZXhhbXBsZQ==, service: &service {name: example, namespace: example}}
    failurePolicy: Fail
    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
- {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, webhooks: *webhooks}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, rules: &rules [{apiGroups: [""], resources: [pods], verbs: [get]}]}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: *rules}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  roleRef: &role {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: example}
  subjects: &subjects [{kind: ServiceAccount, name: example, namespace: example}]
- {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: *role, subjects: *subjects}
- {apiVersion: apps/v1, kind: StatefulSet, spec: *deployment}
- {apiVersion: apps/v1, kind: ReplicaSet, spec: *deployment}
- {apiVersion: apps/v1, kind: DaemonSet, spec: {selector: *selector, template: *template}}
- {apiVersion: batch/v1, kind: Job, spec: {template: *template}}
- {apiVersion: batch/v1, kind: CronJob, spec: {schedule: 0 3 * * *, jobTemplate: {spec: {template: *template}}}}
- {apiVersion: v1, kind: Pod, spec: *pod}
- {apiVersion: v1, kind: PersistentVolumeClaim, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  spec: {minReplicas: 2, maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: example}}
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  spec:
    rules:
    - host: example.com
      http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: example, port: {number: 80}}}}]}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  spec: {podSelector: *selector, ingress: [{from: [{podSelector: *selector}], ports: [{port: 80}]}]}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  spec:
    group: example.com
    names: {kind: Example, plural: examples}
    scope: Namespaced
    conversion: {strategy: Webhook, webhook: {clientConfig: *client}}
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
- {apiVersion: apiregistration.k8s.io/v1, kind: APIService, spec: {caBundle: ZXhhbXBsZQ==, service: *service}}
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  spec: &application
    project: default
    source: {repoURL: "https://git.example.com/example.git", path: example, targetRevision: main}
    destination: &destination {server: "https://kubernetes.default.svc", namespace: example}
- apiVersion: argoproj.io/v1alpha1
  kind: ApplicationSet
  spec: {generators: [{clusters: {}}], template: {metadata: {name: example}, spec: *application}}
- apiVersion: argoproj.io/v1alpha1
  kind: AppProject
  spec:
    sourceRepos: ["https://git.example.com/*"]
    destinations: [*destination]
    roles: [{name: example, groups: [example], policies: ["p, proj:example:example, applications, get, example/*, allow"]}]
- {apiVersion: argoproj.io/v1alpha1, kind: Rollout, spec: *deployment}
- {apiVersion: apps.openshift.io/v1, kind: DeploymentConfig, spec: {replicas: 2, template: *template}}
- {apiVersion: route.openshift.io/v1, kind: Route, spec: {host: example.com, to: {kind: Service, name: example}}}
- apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  spec: &route
    parentRefs: [{name: example}]
    hostnames: [example.com]
    rules: [{backendRefs: [{name: example, port: 80, weight: 1}]}]
- {apiVersion: gateway.networking.k8s.io/v1, kind: GRPCRoute, spec: *route}
- {apiVersion: gateway.networking.k8s.io/v1alpha2, kind: TCPRoute, spec: *route}
- {apiVersion: gateway.networking.k8s.io/v1alpha2, kind: TLSRoute, spec: *route}
- {apiVersion: gateway.networking.k8s.io/v1alpha2, kind: UDPRoute, spec: *route}
- {apiVersion: traefik.io/v1alpha1, kind: IngressRoute, spec: &routes {routes: [{services: [{name: example, port: 80}]}]}}
- {apiVersion: traefik.containo.us/v1alpha1, kind: IngressRoute, spec: *routes}
- {apiVersion: projectcontour.io/v1, kind: HTTPProxy, spec: *routes}
- apiVersion: gateway.networking.k8s.io/v1
  kind: Gateway
  spec: {gatewayClassName: example, listeners: [{name: http, hostname: example.com, port: 80, protocol: HTTP}]}
- apiVersion: networking.istio.io/v1
  kind: VirtualService
  spec: {hosts: [example.com], http: [{name: main, route: [{destination: {host: example}, weight: 100}]}]}
