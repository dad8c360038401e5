# The fields in which an unnoticed change matters, the most serious first.
#
# topic     its name among the blind spots
# noun      what one such field is called in a sentence
# critical  `always`, or `whole` where a rule for something inside the field is fine. Left out, it is only a blind spot.
# kinds     GROUP/KIND, or * for the kind. Left out, any kind.
# paths     keys from the top, between dots. Lists on the way are not written.
# keys      keys at any depth, other than in metadata, status, free-form maps and schemas
# except    keys inside the field that the cluster or a controller rightly sets
# unless    a top-level field whose presence says that a controller owns this one. A rule that names a resource
#           whose manifest is not given is taken to be for such a one.
# named     with this, a rule that names its resource is narrow enough, unless the name is listed
topics:
- {topic: Whole spec, noun: "whole `spec`", critical: always, paths: [spec]}
- {topic: Images, noun: image, critical: always, keys: [image]}
- {topic: Commands, noun: command, critical: always, keys: [command, args]}
- {topic: Security context, noun: security context, critical: always, keys: [securityContext, hostNetwork, hostPID, hostIPC]}
- {topic: Service account, noun: service account, critical: always, keys: [serviceAccountName, serviceAccount, automountServiceAccountToken]}
- topic: RBAC rules
  noun: RBAC rules
  critical: always
  kinds: &roles [rbac.authorization.k8s.io/Role, rbac.authorization.k8s.io/ClusterRole]
  paths: [rules]
  unless: aggregationRule
- {topic: Aggregated roles, noun: roles that it takes in, critical: always, kinds: *roles, paths: [aggregationRule]}
- topic: Role bindings
  noun: binding of the role
  critical: always
  kinds: [rbac.authorization.k8s.io/RoleBinding, rbac.authorization.k8s.io/ClusterRoleBinding]
  paths: [subjects, roleRef]
  except: [apiGroup]
- topic: Data
  noun: data
  critical: whole
  kinds: [/Secret, /ConfigMap]
  paths: [data, binaryData]
  named: [argocd-cm, argocd-rbac-cm, aws-auth]
- topic: Webhook targets
  noun: target service
  critical: always
  kinds: &webhooks
  - admissionregistration.k8s.io/MutatingWebhookConfiguration
  - admissionregistration.k8s.io/ValidatingWebhookConfiguration
  paths: [webhooks.clientConfig.service, webhooks.clientConfig.url]
  except: [port]
- {topic: Webhook rules, noun: admission rules, critical: always, kinds: *webhooks, paths: [webhooks.rules], except: [scope]}
- topic: Policies
  noun: policy's rules
  critical: whole
  kinds: [admissionregistration.k8s.io/ValidatingAdmissionPolicy, kyverno.io/ClusterPolicy, kyverno.io/Policy]
  paths: [spec.validations, spec.rules]
- topic: API backends
  noun: service that the API server calls
  critical: always
  kinds: [apiregistration.k8s.io/APIService]
  paths: [spec.service]
  except: [port]
- topic: Schemas
  noun: schema
  critical: whole
  kinds: [apiextensions.k8s.io/CustomResourceDefinition]
  paths: [spec.versions.schema.openAPIV3Schema]
- topic: Network policy
  noun: allowed traffic
  critical: always
  kinds:
  - networking.k8s.io/NetworkPolicy
  - policy.networking.k8s.io/*
  - cilium.io/CiliumNetworkPolicy
  - cilium.io/CiliumClusterwideNetworkPolicy
  - projectcalico.org/NetworkPolicy
  - projectcalico.org/GlobalNetworkPolicy
  - crd.projectcalico.org/NetworkPolicy
  - crd.projectcalico.org/GlobalNetworkPolicy
  - security.istio.io/AuthorizationPolicy
  paths: [spec.podSelector, spec.endpointSelector, spec.selector, spec.ingress, spec.egress, spec.ingressDeny, spec.egressDeny, spec.rules]
  except: [protocol]
- topic: Backends
  noun: destination of the traffic
  critical: always
  kinds:
  - networking.k8s.io/Ingress
  - gateway.networking.k8s.io/*
  - route.openshift.io/Route
  - networking.istio.io/VirtualService
  - traefik.io/IngressRoute
  - traefik.containo.us/IngressRoute
  - projectcontour.io/HTTPProxy
  paths:
  - spec.defaultBackend
  - spec.rules.http.paths.backend
  - spec.rules.backendRefs.name
  - spec.rules.backendRefs.namespace
  - spec.routes.match
  - spec.routes.services.name
  - spec.to.name
  - spec.http.route.destination.host
- topic: Hosts
  noun: exposure to the outside
  critical: always
  kinds: [networking.k8s.io/Ingress, gateway.networking.k8s.io/*]
  paths: [spec.rules.host, spec.hostnames, spec.parentRefs.name, spec.listeners.hostname, spec.listeners.port]
- topic: Service selectors
  noun: choice of pods that get the traffic
  critical: always
  kinds: [/Service]
  paths: [spec.selector]
  except: [rollouts-pod-template-hash, pod-template-hash, role]
- topic: Application sources
  noun: source that is deployed
  critical: always
  kinds: &applications [argoproj.io/Application, argoproj.io/ApplicationSet]
  paths:
  - spec.source.repoURL
  - spec.source.path
  - spec.source.chart
  - spec.source.targetRevision
  - spec.sources.repoURL
  - spec.sources.path
  - spec.sources.chart
  - spec.sources.targetRevision
  - spec.template.spec.source.repoURL
  - spec.template.spec.source.path
  - spec.template.spec.source.chart
  - spec.template.spec.source.targetRevision
  - spec.template.spec.sources.repoURL
- topic: Application destinations
  noun: destination or project
  critical: always
  kinds: *applications
  paths: [spec.destination, spec.project, spec.template.spec.destination, spec.template.spec.project]
- {topic: Sources, noun: list of sources, critical: whole, kinds: *applications, paths: [spec.sources, spec.template.spec.sources]}
- {topic: Generators, noun: generators, critical: whole, kinds: [argoproj.io/ApplicationSet], paths: [spec.generators]}
- topic: Project permissions
  noun: project's permissions
  critical: always
  kinds: [argoproj.io/AppProject]
  paths:
  - spec.sourceRepos
  - spec.sourceNamespaces
  - spec.destinations
  - spec.clusterResourceWhitelist
  - spec.clusterResourceBlacklist
  - spec.namespaceResourceWhitelist
  - spec.namespaceResourceBlacklist
  - spec.roles.policies
  - spec.roles.groups
- {topic: Environment, noun: environment, keys: [env, envFrom]}
- {topic: Volumes, noun: volumes, keys: [volumes, volumeMounts, volumeClaimTemplates]}
- {topic: Admission, noun: webhook settings, kinds: *webhooks, paths: [webhooks]}
- {topic: Conversion, noun: conversion webhook, kinds: [apiextensions.k8s.io/CustomResourceDefinition], paths: [spec.conversion]}
- topic: Traffic
  noun: routing
  kinds:
  - /Service
  - networking.k8s.io/Ingress
  - route.openshift.io/Route
  - networking.istio.io/VirtualService
  - networking.istio.io/Gateway
  - gateway.networking.k8s.io/*
  paths: [spec.type, spec.ports, spec.externalName, spec.externalIPs, spec.host, spec.hosts, spec.to, spec.tls, spec.rules, spec.http, spec.tcp, spec.listeners]
- topic: Operator versions
  noun: operator's source or version
  kinds: [operators.coreos.com/Subscription]
  paths: [spec.channel, spec.source, spec.startingCSV, spec.installPlanApproval]
- {topic: Components, noun: management state, keys: [managementState]}
- {topic: Resources, noun: requests and limits, keys: [resources]}
- {topic: Scale, noun: replica count, keys: [replicas, minReplicas, maxReplicas]}
- {topic: Scheduling, noun: scheduling, keys: [nodeSelector, nodeName, affinity, tolerations, schedule, suspend, paused]}
- {topic: Pull secrets, noun: pull secrets, keys: [imagePullSecrets]}

# The field managers under whose name any field can be written: people's tools, and Argo CD itself.
managersOfAnything:
- argocd-controller
- k9s
- kubectl
- kubectl-client-side-apply
- kubectl-edit
- kubectl-patch
- kubectl-replace
- kubectl-set

# What usually drifts in a kind, as jq. The first that lies inside a rule that is too broad is offered in its place.
usualDrift:
  Application: [.spec.syncPolicy.automated, .spec.source.helm.parameters]
  APIService: [.spec.caBundle]
  AppProject: [".spec.roles[]?.jwtTokens"]
  CronJob: [.spec.suspend]
  CustomResourceDefinition: [.spec.conversion.webhook.clientConfig.caBundle]
  Deployment: &scaled [.spec.replicas, ".spec.template.spec.containers[]?.resources"]
  DaemonSet: [".spec.template.spec.containers[]?.resources"]
  HTTPRoute: [".spec.rules[]?.backendRefs[]?.weight"]
  MutatingWebhookConfiguration: &certificates [".webhooks[]?.clientConfig.caBundle"]
  Rollout: *scaled
  Route: [.spec.host]
  Service: [".spec.selector[\"rollouts-pod-template-hash\"]"]
  StatefulSet: *scaled
  ValidatingWebhookConfiguration: *certificates
  VirtualService: [".spec.http[]?.route[]?.weight"]
