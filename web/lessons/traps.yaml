version: 1
id: traps
title: Rules that look right
minutes: 60
summary: |
  Argo CD accepts each of these rules without a word, and none does what its author meant. Find out why, and mend it.
  The later steps go on to the verdict and the sync.
defaults:
  live: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: shop
      annotations:
        deployment.kubernetes.io/revision: "12"
        owner: payments
    spec:
      replicas: 7
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          serviceAccountName: web
          containers:
            - name: app
              image: shop/web:2.4.1
              env:
                - name: BUILD_ID
                  value: "8841"
                - name: DATABASE
                  value: orders
              resources:
                requests:
                  cpu: 500m
            - name: sidecar
              image: mesh/proxy:1.22
              resources:
                requests:
                  cpu: 120m
    status:
      readyReplicas: 7
steps:
  - id: missing-group
    title: The missing group
    task: |
      The pointer is right, the kind is right, and the replica count is still compared. Make the rule erase it.
    start:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          ignoreDifferences:
            - kind: Deployment
              jsonPointers:
                # The HPA owns the replica count.
                - /spec/replicas
    goal:
      strings:
        - {text: "replicas: 7", expect: erased}
        - {text: "shop/web:2.4.1", expect: kept}
        - {text: "serviceAccountName: web", expect: kept}
      expect:
        noFindings: [selects-nothing]
    hints:
      - |
        A rule with no `group` is for the core group, where Services and ConfigMaps are. Look at the manifest's `apiVersion`.
      - |
        Add `group: apps` beside `kind`. The version is no part of the group.
    solution:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          ignoreDifferences:
            - group: apps
              kind: Deployment
              jsonPointers:
                # The HPA owns the replica count.
                - /spec/replicas
    takeaway: |
      The group is what stands before the slash in `apiVersion`. `core`, `v1` and `apps/v1` are not groups, and select nothing.

  - id: slash-in-a-key
    title: A slash in a key
    task: |
      This pointer was copied straight from the manifest, and finds nothing. Erase the revision annotation, and keep `owner`.
    start:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          ignoreDifferences:
            - group: apps
              kind: Deployment
              jsonPointers:
                # The controller counts rollouts here.
                - /metadata/annotations/deployment.kubernetes.io/revision
    goal:
      strings:
        - {text: "kubernetes.io/revision", expect: erased}
        - {text: "owner: payments", expect: kept}
        - {text: "shop/web:2.4.1", expect: kept}
    hints:
      - |
        In a pointer every `/` starts a new key, so this one looks for `revision` inside `deployment.kubernetes.io`.
      - |
        Write the slash inside the key as `~1`.
    solution:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          ignoreDifferences:
            - group: apps
              kind: Deployment
              jsonPointers:
                # The controller counts rollouts here.
                - /metadata/annotations/deployment.kubernetes.io~1revision
    takeaway: |
      In a pointer, `~1` stands for `/` and `~0` for `~`. In jq, quote the key:
      `.metadata.annotations["deployment.kubernetes.io/revision"]`.

  - id: wildcard
    title: The wildcard that does nothing
    task: |
      A controller resizes every container, so this rule is meant to erase the `resources` of all of them. It erases none.

      Make it work for any number of containers, and keep their images.
    start:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          ignoreDifferences:
            - group: apps
              kind: Deployment
              jsonPointers:
                # A controller resizes every container.
                - /spec/template/spec/containers/*/resources
    goal:
      strings:
        - {text: "cpu: 500m", expect: erased}
        - {text: "cpu: 120m", expect: erased}
        - {text: "shop/web:2.4.1", expect: kept}
        - {text: "mesh/proxy:1.22", expect: kept}
        - {text: "value: orders", expect: kept}
      expect:
        noFindings: [pointer-wildcard, list-position]
    hints:
      - |
        Pointers have no wildcards. Argo CD looks for a key that is literally `*`.
      - |
        Under `jqPathExpressions`, write `.spec.template.spec.containers[].resources`.
    solution:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          ignoreDifferences:
            - group: apps
              kind: Deployment
              jqPathExpressions:
                # A controller resizes every container.
                - .spec.template.spec.containers[].resources
    takeaway: |
      `*` works in a rule's `group` and `kind`, and nowhere else. For every item of a list, use jq's `[]`.

  - id: moving-sidecar
    title: A sidecar that moves
    task: |
      This rule worked for a year. Then the mesh began to inject its sidecar **first**. See whose image is erased now.

      Erase the sidecar's image in a way that survives the next move.
    start:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          ignoreDifferences:
            - group: apps
              kind: Deployment
              jsonPointers:
                # The mesh operator upgrades its sidecar.
                - /spec/template/spec/containers/1/image
      live: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
          namespace: shop
          annotations:
            deployment.kubernetes.io/revision: "12"
            owner: payments
        spec:
          replicas: 7
          selector:
            matchLabels:
              app: web
          template:
            metadata:
              labels:
                app: web
            spec:
              serviceAccountName: web
              containers:
                - name: sidecar
                  image: mesh/proxy:1.22
                  resources:
                    requests:
                      cpu: 120m
                - name: app
                  image: shop/web:2.4.1
                  env:
                    - name: BUILD_ID
                      value: "8841"
                    - name: DATABASE
                      value: orders
                  resources:
                    requests:
                      cpu: 500m
        status:
          readyReplicas: 7
    goal:
      strings:
        - {text: "mesh/proxy:1.22", expect: erased}
        - {text: "shop/web:2.4.1", expect: kept}
        - {text: "cpu: 120m", expect: kept}
      expect:
        noFindings: [list-position]
    hints:
      - |
        Changing the 1 to a 0 only lasts until the next move.
      - |
        Use jq: `.spec.template.spec.containers[] | select(.name == "sidecar").image`.
    solution:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          ignoreDifferences:
            - group: apps
              kind: Deployment
              jqPathExpressions:
                # The mesh operator upgrades its sidecar.
                - .spec.template.spec.containers[]
                  | select(.name == "sidecar").image
    takeaway: |
      A rule by position fails twice over: the noise comes back, and a field that matters goes unwatched.

  - id: silent-jq
    title: jq that fails in silence
    task: |
      The release pipeline sets `BUILD_ID`. The expression for it worked until the sidecar arrived. Now it erases nothing,
      not even from the app's container, and Argo CD shows no error.

      Erase `BUILD_ID` again, and keep `DATABASE`.
    start:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          ignoreDifferences:
            - group: apps
              kind: Deployment
              jqPathExpressions:
                # The release pipeline sets the build.
                - .spec.template.spec.containers[].env[]
                  | select(.name == "BUILD_ID")
    goal:
      strings:
        - {text: "8841", expect: erased}
        - {text: "value: orders", expect: kept}
        - {text: "shop/web:2.4.1", expect: kept}
      expect:
        noFindings: [jq-fails-silently]
    hints:
      - |
        The sidecar has no `env`, and `[]` on nothing is an error.
      - |
        `[]?` skips what is missing: write `.env[]?`.
    solution:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          ignoreDifferences:
            - group: apps
              kind: Deployment
              jqPathExpressions:
                # The release pipeline sets the build.
                - .spec.template.spec.containers[].env[]?
                  | select(.name == "BUILD_ID")
    takeaway: |
      One error at run time voids the whole expression for that resource. Write `[]?` wherever a list may be missing.
  - id: field-managers
    title: The wrong field manager
    view: verdict
    task: |
      An HPA has scaled the Deployment to 7, and the app is OutOfSync. The rule trusts the HPA by name, and hides
      nothing. Make the app Synced with a manager rule.
    start:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          destination:
            namespace: shop
          ignoreDifferences:
            - group: apps
              kind: Deployment
              managedFieldsManagers:
                # The HPA owns the replica count.
                - horizontal-pod-autoscaler
      desired: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          replicas: 2
          selector:
            matchLabels:
              app: web
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: app
                  image: shop/web:2.4.1
      live: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
          namespace: shop
          annotations:
            argocd.argoproj.io/tracking-id: shop:apps/Deployment:shop/web
          managedFields:
            - manager: argocd-controller
              operation: Update
              apiVersion: apps/v1
              fieldsType: FieldsV1
              fieldsV1:
                f:metadata:
                  f:annotations: {f:argocd.argoproj.io/tracking-id: {}}
                f:spec:
                  f:selector: {}
                  f:template:
                    f:metadata: {f:labels: {f:app: {}}}
                    f:spec:
                      f:containers:
                        k:{"name":"app"}: {.: {}, f:name: {}, f:image: {}}
            - manager: kube-controller-manager
              operation: Update
              subresource: scale
              apiVersion: apps/v1
              fieldsType: FieldsV1
              fieldsV1:
                f:spec: {f:replicas: {}}
        spec:
          replicas: 7
          selector:
            matchLabels:
              app: web
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: app
                  image: shop/web:2.4.1
    goal:
      strings:
        - {text: "shop/web:2.4.1", expect: kept}
      expect:
        status: Synced
        noFindings: [unknown-manager]
    hints:
      - |
        A manager is the name under which a program writes. Look in `managedFields` for the one that owns `f:replicas`.
      - |
        The HPA is part of `kube-controller-manager`, and writes under that name.
    solution:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          destination:
            namespace: shop
          ignoreDifferences:
            - group: apps
              kind: Deployment
              managedFieldsManagers:
                # The HPA owns the replica count.
                - kube-controller-manager
    takeaway: |
      A manager rule hides a field only while that manager owns it. If someone scales by hand, `kubectl` owns the count,
      and the difference shows again.
  - id: green-but-edited
    title: Green, with a hand-edited image behind it
    view: verdict
    task: |
      The app is Synced, and the cluster runs an image that Git has never seen. Narrow the rule, so that the replica
      count stays hidden and the image turns the app **OutOfSync**.
    start:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          destination:
            namespace: shop
          ignoreDifferences:
            - group: apps
              kind: Deployment
              jsonPointers:
                # The HPA owns the replica count.
                - /spec
      desired: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          replicas: 2
          selector:
            matchLabels:
              app: web
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: app
                  image: shop/web:2.4.1
      live: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
          namespace: shop
          annotations:
            argocd.argoproj.io/tracking-id: shop:apps/Deployment:shop/web
          managedFields:
            - manager: argocd-controller
              operation: Update
              apiVersion: apps/v1
              fieldsType: FieldsV1
              fieldsV1:
                f:metadata:
                  f:annotations: {f:argocd.argoproj.io/tracking-id: {}}
                f:spec:
                  f:selector: {}
                  f:template:
                    f:metadata: {f:labels: {f:app: {}}}
                    f:spec:
                      f:containers:
                        k:{"name":"app"}: {.: {}, f:name: {}}
            - manager: kube-controller-manager
              operation: Update
              subresource: scale
              apiVersion: apps/v1
              fieldsType: FieldsV1
              fieldsV1:
                f:spec: {f:replicas: {}}
            - manager: kubectl-edit
              operation: Update
              apiVersion: apps/v1
              fieldsType: FieldsV1
              fieldsV1:
                f:spec:
                  f:template:
                    f:spec:
                      f:containers:
                        k:{"name":"app"}: {f:image: {}}
        spec:
          replicas: 7
          selector:
            matchLabels:
              app: web
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: app
                  image: shop/web:debug
    goal:
      strings:
        - {text: "replicas: 7", expect: erased}
        - {text: "shop/web:debug", expect: kept}
      expect:
        status: OutOfSync
        noFindings: [hidden-drift]
    hints:
      - |
        A pointer hides everything below it.
      - |
        The HPA changes only `/spec/replicas`.
    solution:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          destination:
            namespace: shop
          ignoreDifferences:
            - group: apps
              kind: Deployment
              jsonPointers:
                # The HPA owns the replica count.
                - /spec/replicas
    takeaway: |
      Synced means that nothing differs outside the rules. Self-heal does not see what they hide, either.
  - id: defaulted-weight
    title: A default, cured three ways
    view: verdict
    editable: [rules, desired]
    task: |
      Nobody has touched this VirtualService, and it is OutOfSync after every sync. Its definition gives each route a
      default `weight`, which Git does not state.

      Make the app Synced, and keep the route's destination compared. There are three good ways, and each passes.
    start:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          destination:
            namespace: shop
          syncPolicy:
            syncOptions:
              - ServerSideApply=true
      desired: |
        apiVersion: networking.istio.io/v1
        kind: VirtualService
        metadata:
          name: web
        spec:
          hosts:
            - web
          http:
            - name: primary
              route:
                - destination:
                    host: web
      live: |
        apiVersion: networking.istio.io/v1
        kind: VirtualService
        metadata:
          name: web
          namespace: shop
          annotations:
            argocd.argoproj.io/tracking-id: shop:networking.istio.io/VirtualService:shop/web
          managedFields:
            - manager: argocd-controller
              operation: Apply
              apiVersion: networking.istio.io/v1
              fieldsType: FieldsV1
              fieldsV1:
                f:metadata:
                  f:annotations: {f:argocd.argoproj.io/tracking-id: {}}
                f:spec: {f:hosts: {}, f:http: {}}
        spec:
          hosts:
            - web
          http:
            - name: primary
              route:
                - destination:
                    host: web
                  weight: 1
      crds: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata:
          name: virtualservices.networking.istio.io
        spec:
          group: networking.istio.io
          scope: Namespaced
          names:
            kind: VirtualService
            plural: virtualservices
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
                    properties:
                      hosts:
                        type: array
                        items:
                          type: string
                      http:
                        type: array
                        items:
                          type: object
                          properties:
                            name:
                              type: string
                            route:
                              type: array
                              items:
                                type: object
                                properties:
                                  destination:
                                    type: object
                                    properties:
                                      host:
                                        type: string
                                  weight:
                                    type: integer
                                    default: 1
                  status:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
    goal:
      strings:
        - {text: "host: web", expect: kept}
      expect:
        status: Synced
    hints:
      - |
        Declare the value in Git: `weight: 1`, beside `destination`.
      - |
        Or ignore it, with the jq expression `.spec.http[]?.route[]?.weight`.
      - |
        Or let the API server fill in its defaults, with the Application's annotation
        `argocd.argoproj.io/compare-options: ServerSideDiff=true`.
    solution:
      desired: |
        apiVersion: networking.istio.io/v1
        kind: VirtualService
        metadata:
          name: web
        spec:
          hosts:
            - web
          http:
            - name: primary
              route:
                - destination:
                    host: web
                  weight: 1
    takeaway: |
      Declaring the value hides nothing. Server-side diff cures every default at once. A rule comes last, since it also
      hides the day when someone shifts the traffic.
  - id: ignored-but-overwritten
    title: Ignored, but overwritten
    view: sync
    editable: [rules, desired]
    task: |
      The rule works, and the app is Synced. Yet each release drops the Deployment from 7 replicas to 2, until the HPA
      scales it up again. Keep the app Synced, and keep the next sync from resetting the count.
    start:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          destination:
            namespace: shop
          ignoreDifferences:
            - group: apps
              kind: Deployment
              jsonPointers:
                # The HPA owns the replica count.
                - /spec/replicas
      desired: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          replicas: 2
          selector:
            matchLabels:
              app: web
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: app
                  image: shop/web:2.4.1
      live: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
          namespace: shop
          annotations:
            argocd.argoproj.io/tracking-id: shop:apps/Deployment:shop/web
          managedFields:
            - manager: argocd-controller
              operation: Update
              apiVersion: apps/v1
              fieldsType: FieldsV1
              fieldsV1:
                f:metadata:
                  f:annotations: {f:argocd.argoproj.io/tracking-id: {}}
                f:spec:
                  f:selector: {}
                  f:template:
                    f:metadata: {f:labels: {f:app: {}}}
                    f:spec:
                      f:containers:
                        k:{"name":"app"}: {.: {}, f:name: {}, f:image: {}}
            - manager: kube-controller-manager
              operation: Update
              subresource: scale
              apiVersion: apps/v1
              fieldsType: FieldsV1
              fieldsV1:
                f:spec: {f:replicas: {}}
        spec:
          replicas: 7
          selector:
            matchLabels:
              app: web
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: app
                  image: shop/web:2.4.1
    goal:
      strings:
        - {text: "shop/web:2.4.1", expect: kept}
      expect:
        status: Synced
        noFindings: [overwritten-on-sync]
    hints:
      - |
        A rule changes the diff. A sync still applies the whole manifest.
      - |
        Add `RespectIgnoreDifferences=true` to `syncPolicy.syncOptions`, or leave `replicas` out of Git.
    solution:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          destination:
            namespace: shop
          ignoreDifferences:
            - group: apps
              kind: Deployment
              jsonPointers:
                # The HPA owns the replica count.
                - /spec/replicas
          syncPolicy:
            syncOptions:
              - RespectIgnoreDifferences=true
    takeaway: |
      With `RespectIgnoreDifferences=true` a sync applies the live value, so a change to that field in Git no longer
      arrives. A field that another controller owns is best left out of Git.
  - id: crd-too-long
    title: A CRD too long to apply
    view: sync
    editable: [rules, desired]
    task: |
      Every sync of this definition fails. Client-side apply copies the whole manifest into an annotation, and this one
      does not fit. Make it fit, and keep the definition as it is.
    start:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          destination:
            namespace: shop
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
      live: ""
    goal:
      strings:
        - {text: "plural: databases", expect: kept}
        - {text: "probePath", expect: kept}
        - {text: "upgrade", expect: kept}
      expect:
        noFindings: [annotations-too-long]
    hints:
      - |
        Server-side apply writes no copy.
      - |
        Add `ServerSideApply=true` to the Application's `syncPolicy.syncOptions`. Or give it to the definition alone, as
        the annotation `argocd.argoproj.io/sync-options: ServerSideApply=true`.
    solution:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          destination:
            namespace: shop
          syncPolicy:
            automated: {}
            syncOptions:
              - ServerSideApply=true
    takeaway: |
      `ServerSideApply=true` changes how resources are compared, too. On the Application it does so for all of them, as
      the next step shows.
  - id: noise-after-the-cure
    title: The diff noise after the cure
    view: verdict
    editable: [rules, desired]
    task: |
      The definition now syncs, and a StatefulSet that nobody has touched has turned OutOfSync. Make the app Synced,
      with the definition still fitting and the claim's size still compared.
    start:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          destination:
            namespace: shop
          syncPolicy:
            syncOptions:
              - ServerSideApply=true
      desired: |
        apiVersion: apps/v1
        kind: StatefulSet
        metadata:
          name: db
        spec:
          serviceName: db
          selector:
            matchLabels:
              app: db
          template:
            metadata:
              labels:
                app: db
            spec:
              containers:
                - name: db
                  image: postgres:17
          volumeClaimTemplates:
            - metadata:
                name: data
              spec:
                accessModes: [ReadWriteOnce]
                resources:
                  requests:
                    storage: 10Gi
        ---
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
      live: |
        apiVersion: apps/v1
        kind: StatefulSet
        metadata:
          name: db
          namespace: shop
          annotations:
            argocd.argoproj.io/tracking-id: shop:apps/StatefulSet:shop/db
          managedFields:
            - manager: argocd-controller
              operation: Update
              apiVersion: apps/v1
              fieldsType: FieldsV1
              fieldsV1:
                f:metadata:
                  f:annotations: {f:argocd.argoproj.io/tracking-id: {}}
                f:spec:
                  f:selector: {}
                  f:serviceName: {}
                  f:template:
                    f:metadata: {f:labels: {f:app: {}}}
                    f:spec:
                      f:containers:
                        k:{"name":"db"}: {.: {}, f:image: {}, f:name: {}}
                  f:volumeClaimTemplates: {}
        spec:
          serviceName: db
          selector:
            matchLabels:
              app: db
          template:
            metadata:
              labels:
                app: db
            spec:
              containers:
                - name: db
                  image: postgres:17
          volumeClaimTemplates:
            - apiVersion: v1
              kind: PersistentVolumeClaim
              metadata:
                name: data
              spec:
                accessModes: [ReadWriteOnce]
                resources:
                  requests:
                    storage: 10Gi
                volumeMode: Filesystem
              status:
                phase: Pending
        ---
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
    goal:
      strings:
        - {text: "postgres:17", expect: kept}
        - {text: "storage: 10Gi", expect: kept}
      expect:
        status: Synced
        noFindings: [annotations-too-long]
    hints:
      - |
        `ServerSideApply=true` has switched the diff to structured merge, which does not know what the API server adds
        to a claim template.
      - |
        Let the API server predict the result, with the Application's annotation `argocd.argoproj.io/compare-options:
        ServerSideDiff=true`. Or declare the template's `apiVersion` and `kind` in Git.
    solution:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
          annotations:
            argocd.argoproj.io/compare-options: ServerSideDiff=true
        spec:
          destination:
            namespace: shop
          syncPolicy:
            syncOptions:
              - ServerSideApply=true
    takeaway: |
      Turn on server-side diff together with server-side apply, or give the option only to the resources that need it.
  - id: operator-waves
    title: An operator and its resources
    view: sync
    editable: [rules, desired]
    task: |
      One app holds an operator and a Database for it to run. On a new cluster its first sync gets nowhere, for three
      reasons: one in the waves, one in the dry run, and one in the retries. Mend all three.
    start:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          destination:
            namespace: shop
          syncPolicy:
            automated: {}
            retry:
              backoff:
                duration: 30s
                factor: 2
                maxDuration: 5m
      desired: |
        apiVersion: v1
        kind: ServiceAccount
        metadata:
          name: db-operator
          annotations:
            argocd.argoproj.io/sync-wave: "0"
        ---
        # It installs the definition of Database when it starts.
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: db-operator
          annotations:
            argocd.argoproj.io/sync-wave: "-1"
        spec:
          selector:
            matchLabels:
              app: db-operator
          template:
            metadata:
              labels:
                app: db-operator
            spec:
              serviceAccountName: db-operator
              containers:
                - name: operator
                  image: shop/db-operator:1.8.0
        ---
        apiVersion: example.com/v1
        kind: Database
        metadata:
          name: orders
          annotations:
            argocd.argoproj.io/sync-wave: "1"
        spec:
          size: 10Gi
      live: ""
    goal:
      strings:
        - {text: "serviceAccountName: db-operator", expect: kept}
        - {text: "size: 10Gi", expect: kept}
      expect:
        findings: [retried-until-defined]
        noFindings: [wave-order, missing-definition, retry-policy]
    hints:
      - |
        The operator's wave waits until it is healthy, and its ServiceAccount comes a wave later.
      - |
        The dry run covers all waves before any is applied, and the cluster does not know Database yet. Add the sync
        option `SkipDryRunOnMissingResource=true`.
      - |
        A `retry` with no `limit` means no retries. Add `limit: 5`.
    solution:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          destination:
            namespace: shop
          syncPolicy:
            automated: {}
            syncOptions:
              - SkipDryRunOnMissingResource=true
            retry:
              limit: 5
              backoff:
                duration: 30s
                factor: 2
                maxDuration: 5m
      desired: |
        apiVersion: v1
        kind: ServiceAccount
        metadata:
          name: db-operator
          annotations:
            argocd.argoproj.io/sync-wave: "-2"
        ---
        # It installs the definition of Database when it starts.
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: db-operator
          annotations:
            argocd.argoproj.io/sync-wave: "-1"
        spec:
          selector:
            matchLabels:
              app: db-operator
          template:
            metadata:
              labels:
                app: db-operator
            spec:
              serviceAccountName: db-operator
              containers:
                - name: operator
                  image: shop/db-operator:1.8.0
        ---
        apiVersion: example.com/v1
        kind: Database
        metadata:
          name: orders
          annotations:
            argocd.argoproj.io/sync-wave: "1"
        spec:
          size: 10Gi
    takeaway: |
      Waves wait for health, and an operator can be healthy before its definitions exist. Retries cover that gap. The
      first wait is `duration` times `factor`: here a minute, not 30 seconds.

  - id: template-patch
    title: One Application of a set
    view: applications
    task: |
      This ApplicationSet makes an Application of each directory. The definition in `gateway-api-crds` is too long for
      client-side apply, so a `templatePatch` is to give that one Application `ServerSideApply=true`. It changes nothing.

      Mend the patch, so that the definition fits and no option is lost. Leave the other three Applications as they are.
    start:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata:
          name: platform
        spec:
          goTemplate: true
          generators:
            - git:
                repoURL: https://git.example.com/platform.git
                revision: main
                directories: [{path: platform/*}]
          templatePatch: |
            {{- if eq .path.path "gateway-api-crds" }}
            spec:
              syncPolicy:
                syncOptions:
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
      live: ""
      repository:
        directories:
          - platform/cert-manager
          - platform/external-dns
          - platform/gateway-api-crds
          - platform/monitoring
      application: gateway-api-crds
    goal:
      strings:
        - {text: "scope: Namespaced", expect: kept}
      expect:
        noFindings: [annotations-too-long, patch-surprise]
    hints:
      - |
        Compare the patch's condition with the parameters of `gateway-api-crds`. `.path.path` is the whole path, and
        `.path.basename` its last part.
      - |
        A patch replaces `syncOptions` as a whole. Repeat `CreateNamespace=true` in it.
    solution:
      rules: |
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata:
          name: platform
        spec:
          goTemplate: true
          generators:
            - git:
                repoURL: https://git.example.com/platform.git
                revision: main
                directories: [{path: platform/*}]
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
    takeaway: |
      A condition that never holds is no error, and a patched list is replaced, not added to. Look at the Applications
      that come out, not only at the template.
