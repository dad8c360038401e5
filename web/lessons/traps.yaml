version: 1
id: traps
title: Rules that look right
minutes: 25
summary: |
  Argo CD accepts each of these rules without a word, and none does what its author meant. Find out why, and mend it.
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
