version: 1
title: One Application of a set needs server-side apply
rules: |
  apiVersion: argoproj.io/v1alpha1
  kind: ApplicationSet
  metadata:
    name: platform
  spec:
    goTemplate: true
    goTemplateOptions: [missingkey=error]
    generators:
      - git:
          repoURL: https://git.example.com/platform.git
          revision: main
          directories:
            - path: platform/*
    # A patch replaces a list, so it repeats the template's option.
    templatePatch: |
      {{- if eq .path.basename "gateway-api-crds" }}
      spec:
        syncPolicy:
          syncOptions:
            - CreateNamespace=true
            - ServerSideApply=true
      {{- end }}
    template:
      metadata:
        name: "{{ .path.basename }}"
      spec:
        project: platform
        source:
          repoURL: https://git.example.com/platform.git
          targetRevision: main
          path: "{{ .path.path }}"
        destination:
          name: in-cluster
          namespace: "{{ .path.basename }}"
        syncPolicy:
          syncOptions:
            - CreateNamespace=true
desired: |
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: gatewayconfigs.example.com
  spec:
    group: example.com
    scope: Namespaced
    names:
      kind: GatewayConfig
      listKind: GatewayConfigList
      plural: gatewayconfigs
      singular: gatewayconfig
    versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              # A generated definition repeats a pod's whole schema for each kind of pod.
              # Here YAML aliases do the repeating, and Argo CD sends them written out.
              spec:
                type: object
                properties:
                  public: &pod
                    type: object
                    properties:
                      server: &container
                        type: object
                        properties:
                          image: &field
                            type: string
                            description: >-
                              Overrides the value that the operator would choose for this container.
                              When it is left empty, the operator takes the value from the cluster's
                              profile, then from the namespace's profile, and then from its own
                              defaults. A change restarts the pods one at a time, the idle ones first
                              and the busiest last, and waits for each to catch up before it goes on
                              to the next. References of the form $(NAME) are expanded from the
                              container's environment, and one that cannot be resolved is left as it
                              is. It cannot be changed while a drain or a failover is running.
                          command: *field
                          workingDir: *field
                          cpuRequest: *field
                          cpuLimit: *field
                          memoryRequest: *field
                          memoryLimit: *field
                          logLevel: *field
                          runAsUser: *field
                          probePath: *field
                      init: *container
                      exporter: *container
                      logger: *container
                      proxy: *container
                      agent: *container
                  internal: *pod
                  egress: *pod
                  mesh: *pod
                  canary: *pod
                  mirror: *pod
                  failover: *pod
                  upgrade: *pod
expect:
  noFindings: [annotations-too-long, patch-surprise]
repository:
  directories:
    - platform/cert-manager
    - platform/external-dns
    - platform/gateway-api-crds
    - platform/monitoring
application: gateway-api-crds
