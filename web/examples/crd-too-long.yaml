version: 1
title: A CRD too long to apply
rules: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: databases
  spec:
    destination:
      namespace: databases
    syncPolicy:
      automated: {}
desired: |
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: databases.example.com
  spec:
    group: example.com
    scope: Namespaced
    names:
      kind: Database
      listKind: DatabaseList
      plural: databases
      singular: database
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
                  primary: &pod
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
                              defaults. A change restarts the pods one at a time, the replicas first
                              and the primary last, and waits for each to catch up before it goes on
                              to the next. References of the form $(NAME) are expanded from the
                              container's environment, and one that cannot be resolved is left as it
                              is. It cannot be changed while a backup or a restore is running.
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
                  replica: *pod
                  standby: *pod
                  witness: *pod
                  pooler: *pod
                  backup: *pod
                  restore: *pod
                  upgrade: *pod
expect:
  findings: [annotations-too-long]
