version: 1
id: on-call
title: On call
minutes: 50
summary: |
  Each step starts from what you would really have: a diff, an error, or an app that flaps. Find the cause, and then the
  cure that suits it. An ignore rule makes nearly any app green, and is the right answer only once.
defaults:
  rules: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata:
      name: shop
    spec:
      destination:
        namespace: shop
      syncPolicy:
        automated:
          selfHeal: true
          prune: true
steps:
  - id: flapping
    title: The app that flaps
    view: verdict
    editable: [rules, desired]
    task: |
      Under load the app turns OutOfSync, heals itself, and turns OutOfSync again. Each time it heals, the shop slows down.

      Find out who writes the field, and end the fight **without hiding anything**. The manifest is your team's own.
    start:
      output: |
        ===== apps/Deployment shop/web ======
        31c31
        <   replicas: 7
        ---
        >   replicas: 2
      desired: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          replicas: 2
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels: {app: web}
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
            matchLabels: {app: web}
          template:
            metadata:
              labels: {app: web}
            spec:
              containers:
                - name: app
                  image: shop/web:2.4.1
    goal:
      expect: {status: Synced}
      cause: autoscaler
      cures: [leave-out-of-git]
      mayChange: [/spec/replicas]
    hints:
      - In `managedFields`, the count was written through the `scale` subresource. That is how an autoscaler writes.
      - Git states a count that it does not decide. Take the line out.
    solution:
      edit:
        - {in: desired, replace: "  replicas: 2\n", with: ""}
    wrongAnswers:
      - what: Writes today's count into Git, until the load changes
        edit:
          - {in: desired, replace: "replicas: 2", with: "replicas: 7"}
      - what: Ignores the count, which each release then resets
        edit:
          - replace: "  syncPolicy:"
            with: "  ignoreDifferences: [{group: apps, kind: Deployment, jsonPointers: [/spec/replicas]}]\n  syncPolicy:"
      - what: Turns self-heal off, and stays OutOfSync
        edit:
          - {replace: "selfHeal: true", with: "selfHeal: false"}
    takeaway: |
      Leave out of Git what a controller decides. If the last-applied annotation still has the count, the next sync resets
      it to 1 once, so do this in a quiet hour.

  - id: misspelt
    title: A sync that changes nothing
    view: verdict
    editable: [rules, desired]
    task: |
      Someone has set a memory limit. Each sync succeeds, the app stays OutOfSync, and the pods still have no limit.

      Get the limit into the cluster.
    start:
      output: |
        ===== apps/Deployment shop/web ======
        38a39,40
        >           limit:
        >             memory: 512Mi
      desired: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels: {app: web}
            spec:
              containers:
                - name: app
                  image: shop/web:2.4.1
                  resources:
                    requests:
                      memory: 256Mi
                    limit:
                      memory: 512Mi
      live: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
          namespace: shop
          annotations:
            argocd.argoproj.io/tracking-id: shop:apps/Deployment:shop/web
        spec:
          replicas: 1
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels: {app: web}
            spec:
              containers:
                - name: app
                  image: shop/web:2.4.1
                  resources:
                    requests:
                      memory: 256Mi
    goal:
      cause: unknown-field
      cures: [mend-manifest]
      expect: {status: OutOfSync}
      sync: {statusAfter: Synced}
      mayChange:
        - /spec/template/spec/containers/0/resources/limit
        - /spec/template/spec/containers/0/resources/limits/memory
      later:
        - when: the limit has arrived
          edit:
            - {in: live, replace: "memory: 256Mi", with: "memory: 256Mi\n            limits:\n              memory: 512Mi"}
          goal:
            expect: {status: Synced}
    hints:
      - The API server drops a field that its schema does not have, and the sync still succeeds.
      - The key is `limits`.
    solution:
      edit:
        - {in: desired, replace: "limit:", with: "limits:"}
    wrongAnswers:
      - what: Ignores the field, so the app is green and has no limit
        edit:
          - replace: "  syncPolicy:"
            with: |-2
                ignoreDifferences:
                  - {group: apps, kind: Deployment, jqPathExpressions: ['.spec.template.spec.containers[].resources.limit']}
                syncPolicy:
      - what: Takes the limit out of Git
        edit:
          - {in: desired, replace: "            limit:\n              memory: 512Mi\n", with: ""}
      - what: Mends the key, and sets another limit
        from: solution
        edit:
          - {in: desired, replace: 512Mi, with: 1Gi}
    takeaway: |
      The app is still OutOfSync, and now rightly: one sync will cure it. A difference that outlives a sync is often a
      field that never arrived.

  - id: ca-bundle
    title: The certificate that comes back
    view: verdict
    editable: [rules, desired]
    task: |
      After each sync, nobody can create an Order for a few seconds: the webhook's certificate is not trusted. Then it
      works again, and the app is OutOfSync.

      Stop the syncs from breaking it, **without hiding anything**. The certificate is renewed every month.
    start:
      output: |
        ===== admissionregistration.k8s.io/ValidatingWebhookConfiguration /orders ======
        26c26
        <     caBundle: TWFyY2gncyBjZXJ0aWZpY2F0ZQ==
        ---
        >     caBundle: Cg==
      desired: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        metadata:
          name: orders
          annotations:
            cert-manager.io/inject-ca-from: shop/orders-webhook
        webhooks:
          - name: orders.example.com
            admissionReviewVersions: [v1]
            sideEffects: None
            clientConfig:
              caBundle: Cg==
              service: {name: orders, namespace: shop}
      live: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        metadata:
          name: orders
          annotations:
            argocd.argoproj.io/tracking-id: shop:admissionregistration.k8s.io/ValidatingWebhookConfiguration:shop/orders
            cert-manager.io/inject-ca-from: shop/orders-webhook
          managedFields:
            - manager: cert-manager-cainjector
              operation: Update
              apiVersion: admissionregistration.k8s.io/v1
              fieldsType: FieldsV1
              fieldsV1:
                f:webhooks:
                  k:{"name":"orders.example.com"}:
                    f:clientConfig: {f:caBundle: {}}
        webhooks:
          - name: orders.example.com
            admissionReviewVersions: [v1]
            sideEffects: None
            clientConfig:
              caBundle: TWFyY2gncyBjZXJ0aWZpY2F0ZQ==
              service: {name: orders, namespace: shop, port: 443}
    goal:
      expect: {status: Synced}
      cause: injected
      cures: [leave-out-of-git]
      mayChange: [/webhooks/0/clientConfig/caBundle]
    hints:
      - "`Cg==` is one line break in base64. It is a placeholder, and each sync writes it over the real certificate."
      - Take `caBundle` out of Git, and leave the field to cert-manager.
    solution:
      edit:
        - {in: desired, replace: "      caBundle: Cg==\n", with: ""}
    wrongAnswers:
      - what: Ignores the field, which each sync still overwrites
        edit:
          - replace: "  syncPolicy:"
            with: |-2
                ignoreDifferences:
                  - {group: '*', kind: '*', jqPathExpressions: ['.webhooks[]?.clientConfig.caBundle']}
                syncPolicy:
      - what: Copies this month's certificate into Git
        edit:
          - {in: desired, replace: Cg==, with: TWFyY2gncyBjZXJ0aWZpY2F0ZQ==}
    takeaway: |
      A rule alone would have made the app green and left the outage. A placeholder in Git is a value like any other.

  - id: added-selector
    title: What the cloud adds
    view: verdict
    task: |
      On AKS, this chart is OutOfSync a second after each sync. You do not maintain the chart, and it runs on other clouds too.

      Make the app Synced. The webhook's own selector must stay watched, in **every** webhook that the chart may have.
    start:
      output: |
        ===== admissionregistration.k8s.io/ValidatingWebhookConfiguration /policy ======
        33,36d32
        <     - key: kubernetes.azure.com/managedby
        <       operator: NotIn
        <       values:
        <       - aks
      desired: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        metadata:
          name: policy
        webhooks:
          - name: pods.example.com
            admissionReviewVersions: [v1]
            sideEffects: None
            clientConfig: {url: "https://policy.example.com/pods"}
            namespaceSelector:
              matchExpressions:
                - {key: policy.example.com/exempt, operator: DoesNotExist}
      live: |
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        metadata:
          name: policy
          annotations:
            argocd.argoproj.io/tracking-id: shop:admissionregistration.k8s.io/ValidatingWebhookConfiguration:shop/policy
          managedFields:
            - manager: admissionsenforcer
              operation: Update
              apiVersion: admissionregistration.k8s.io/v1
              fieldsType: FieldsV1
              fieldsV1:
                f:webhooks:
                  k:{"name":"pods.example.com"}: {f:namespaceSelector: {}}
        webhooks:
          - name: pods.example.com
            admissionReviewVersions: [v1]
            sideEffects: None
            clientConfig: {url: "https://policy.example.com/pods"}
            namespaceSelector:
              matchExpressions:
                - {key: policy.example.com/exempt, operator: DoesNotExist}
                - {key: kubernetes.azure.com/managedby, operator: NotIn, values: [aks]}
    goal:
      strings:
        - {text: "key: policy.example.com/exempt", expect: kept}
      expect: {status: Synced}
      cause: injected
      nothingElse: true
      later:
        - when: the chart has a second webhook
          edit:
            - in: desired
              replace: "\nwebhooks:\n"
              with: |

                webhooks:
                  - {name: jobs.example.com, namespaceSelector: {matchExpressions: [{key: jobs, operator: Exists}]}}
            - in: live
              replace: "\nwebhooks:\n"
              with: |

                webhooks:
                  - name: jobs.example.com
                    namespaceSelector:
                      matchExpressions:
                        - {key: kubernetes.azure.com/managedby, operator: NotIn, values: [aks]}
                        - {key: jobs, operator: Exists}
          goal:
            strings:
              - {text: "key: kubernetes.azure.com/managedby", expect: erased}
              - {text: "key: jobs", expect: kept}
              - {text: "key: policy.example.com/exempt", expect: kept}
    hints:
      - Git has nothing to take out, and the item means nothing on another cloud. This time a rule is right.
      - Visit each item of `.webhooks[]?.namespaceSelector.matchExpressions[]?`, and `select` it by its `key`.
    solution:
      edit:
        - replace: "  syncPolicy:"
          with: |-2
              ignoreDifferences:
                - group: admissionregistration.k8s.io
                  kind: ValidatingWebhookConfiguration
                  jqPathExpressions:
                    # AKS keeps each webhook away from its own namespaces.
                    - .webhooks[]?.namespaceSelector.matchExpressions[]?
                      | select(.key == "kubernetes.azure.com/managedby")
              syncPolicy:
    wrongAnswers:
      - what: Ignores the whole selector
        from: solution
        edit:
          - {replace: ".matchExpressions[]?\n          | select(.key == \"kubernetes.azure.com/managedby\")", with: ""}
      - what: Looks only at the first webhook
        from: solution
        edit:
          - {replace: ".webhooks[]?", with: ".webhooks[0]"}
      - what: Trusts the manager, which owns the whole selector
        edit:
          - replace: "  syncPolicy:"
            with: "  ignoreDifferences: [{group: '*', kind: '*', managedFieldsManagers: [admissionsenforcer]}]\n  syncPolicy:"
    takeaway: |
      A rule is right where something that you cannot change adds to what Git states. Select that item by what it says.

      A sync still takes the item out until AKS adds it again, as the finding says.

  - id: missing-job
    title: The migration that runs all night
    view: verdict
    editable: [rules, desired]
    task: |
      The database's log shows the same migration every few minutes. In Argo CD the Job is Missing, then Synced, then
      Missing again.

      Have it run once for each sync, and let it still clean up after itself.
    start:
      desired: |
        apiVersion: batch/v1
        kind: Job
        metadata:
          name: migrate
        spec:
          ttlSecondsAfterFinished: 120
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: migrate
                  image: shop/migrate:2.4.1
        ---
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: database
        data:
          host: db.shop
      live: |
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: database
          namespace: shop
          annotations:
            argocd.argoproj.io/tracking-id: shop:/ConfigMap:shop/database
        data:
          host: db.shop
    goal:
      expect: {status: Synced}
      cause: deletes-itself
      resources: [Job/migrate]
      sync: {succeeds: true}
      nothingElse: true
      mayChange: [/metadata/annotations]
    hints:
      - "`ttlSecondsAfterFinished` deletes the Job, and self-heal makes it again. No rule can hide a missing resource."
      - "A hook runs in each sync, and is not compared. Give the Job the annotation `argocd.argoproj.io/hook: Sync`."
    solution:
      edit:
        - in: desired
          replace: "  name: migrate\nspec:"
          with: "  name: migrate\n  annotations:\n    argocd.argoproj.io/hook: Sync\nspec:"
    rightAnswers:
      - what: Runs it before the other resources
        from: solution
        edit:
          - {in: desired, replace: "hook: Sync", with: "hook: PreSync"}
    wrongAnswers:
      - what: Ignores the Job's fields
        edit:
          - replace: "  syncPolicy:"
            with: "  ignoreDifferences: [{group: batch, kind: Job, jsonPointers: [/spec]}]\n  syncPolicy:"
      - what: Has Argo CD skip it, so that it never runs
        from: solution
        edit:
          - {in: desired, replace: "hook: Sync", with: "hook: Skip"}
      - what: Runs it only when a sync fails
        from: solution
        edit:
          - {in: desired, replace: "hook: Sync", with: "hook: SyncFail"}
    takeaway: |
      What is meant to run and go is a hook. A rule only erases fields of a resource that both sides have.

  - id: immutable-selector
    title: "“field is immutable”"
    view: sync
    editable: [rules, desired]
    task: |
      Tonight's release adds a `tier` label everywhere, and its sync fails. The shop must stay up.

      Get the new image and the pods' new label out, **without deleting the Deployment**.
    start:
      output: |
        one or more objects failed to apply, reason: Deployment.apps "web" is invalid: spec.selector: Invalid value: {"matchLabels":{"app":"web","tier":"front"}}: field is immutable
      desired: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          selector:
            matchLabels:
              app: web
              tier: front
          template:
            metadata:
              labels:
                app: web
                tier: front
            spec:
              containers:
                - name: app
                  image: shop/web:2.5.0
      live: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
          namespace: shop
          annotations:
            argocd.argoproj.io/tracking-id: shop:apps/Deployment:shop/web
        spec:
          replicas: 1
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
      sync: {succeeds: true, statusAfter: Synced, never: [recreate]}
      cures: [mend-manifest]
      mayChange: [/spec/selector]
    hints:
      - A Deployment's selector can never change. The pods may have more labels than it asks for.
      - Take `tier` out of `matchLabels`, and leave it in the template.
    solution:
      edit:
        - {in: desired, replace: "      tier: front\n  template:", with: "  template:"}
    wrongAnswers:
      - what: Forces a replace, which deletes every pod at once
        edit:
          - in: desired
            replace: "  name: web\n"
            with: "  name: web\n  annotations:\n    argocd.argoproj.io/sync-options: Replace=true,Force=true\n"
      - what: Ignores the selector, which the sync still sends
        edit:
          - replace: "  syncPolicy:"
            with: "  ignoreDifferences: [{group: apps, kind: Deployment, jsonPointers: [/spec/selector]}]\n  syncPolicy:"
      - what: Takes the label off the pods too
        from: solution
        edit:
          - {in: desired, replace: "        tier: front\n", with: ""}
    takeaway: |
      Kustomize's `commonLabels` and many charts write labels into selectors too. `Force=true` gets past any immutable
      field, by deleting the resource.

  - id: claim-up-for-pruning
    title: A claim that is up for pruning
    view: verdict
    task: |
      The app is OutOfSync, and Argo CD offers to prune a PersistentVolumeClaim that nobody has ever put into Git. It
      holds the order queue, and its operator made it.

      Make the app Synced, so that **no sync can prune** this claim or the next one that the operator makes.
    start:
      rules: |
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: argocd-cm
        data:
          application.resourceTrackingMethod: label
        ---
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata:
          name: shop
        spec:
          destination:
            namespace: shop
      desired: |
        apiVersion: example.com/v1
        kind: Queue
        metadata:
          name: orders
        spec:
          size: 10Gi
      live: |
        apiVersion: example.com/v1
        kind: Queue
        metadata:
          name: orders
          namespace: shop
          labels:
            app.kubernetes.io/instance: shop
          annotations:
            kubectl.kubernetes.io/last-applied-configuration: |
              {"apiVersion":"example.com/v1","kind":"Queue","metadata":{"annotations":{},"labels":{"app.kubernetes.io/instance":"shop"},"name":"orders","namespace":"shop"},"spec":{"size":"10Gi"}}
        spec:
          size: 10Gi
        ---
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata:
          name: data-orders-0
          namespace: shop
          labels:
            app.kubernetes.io/instance: shop
            app.kubernetes.io/managed-by: queue-operator
          managedFields:
            - manager: queue-operator
              operation: Update
              apiVersion: v1
              fieldsType: FieldsV1
              fieldsV1:
                f:metadata:
                  f:labels: {f:app.kubernetes.io/instance: {}, f:app.kubernetes.io/managed-by: {}}
        spec:
          accessModes: [ReadWriteOnce]
          resources:
            requests:
              storage: 10Gi
    goal:
      cause: copied-tracking
      cures: [setting]
      resources: [Queue/orders]
      sync: {statusAfter: Synced, never: [prune]}
      nothingElse: true
    hints:
      - Argo CD takes whatever has the label `app.kubernetes.io/instance` for its own. The operator has copied that label.
      - Set `application.resourceTrackingMethod` to `annotation`. That mark names its resource, so a copy does not count.
    solution:
      edit:
        - {replace: "Method: label", with: "Method: annotation"}
    rightAnswers:
      - what: Tracks by annotation, and keeps the label for other tools
        edit:
          - {replace: "Method: label", with: "Method: annotation+label"}
    wrongAnswers:
      - what: Ignores the label, which does not change whose claim it is
        edit:
          - replace: "  destination:"
            with: "  ignoreDifferences: [{kind: PersistentVolumeClaim, jsonPointers: [/metadata/labels]}]\n  destination:"
      - what: Has Argo CD overlook every claim, the ones in Git too
        edit:
          - {replace: "Method: label", with: "Method: label\n  resource.exclusions: '[{kinds: [PersistentVolumeClaim]}]'"}
      - what: Renames the Application, until the operator copies the new name
        edit:
          - {replace: "  name: shop", with: "  name: shop-2"}
      - what: Prunes it
        edit:
          - {replace: "  destination:", with: "  syncPolicy: {automated: {prune: true}}\n  destination:"}
    takeaway: |
      One sync marks the app's own resources anew. Never prune what you did not put into Git before you know who did.

  - id: blocked-release
    title: The fix that never arrives
    view: verdict
    task: |
      You have merged a fix, `shop/web:2.4.2`. The app is Synced and Healthy, and customers still meet the bug.

      Find out why, and get the fix out with the next sync. The HPA's replica count must stay as it is.
    start:
      edit:
        - replace: "  syncPolicy:\n"
          with: |2
              ignoreDifferences:
                - group: apps
                  kind: Deployment
                  jsonPointers:
                    # The HPA owns the replica count.
                    - /spec/replicas
                  jqPathExpressions:
                    # Keeps the debug build up during an incident.
                    - .spec.template.spec.containers[].image
              syncPolicy:
                syncOptions:
                  - RespectIgnoreDifferences=true
      desired: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          replicas: 2
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels: {app: web}
            spec:
              containers:
                - name: app
                  image: shop/web:2.4.2
      live: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
          namespace: shop
          annotations:
            argocd.argoproj.io/tracking-id: shop:apps/Deployment:shop/web
          managedFields:
            - manager: kube-controller-manager
              operation: Update
              subresource: scale
              apiVersion: apps/v1
              fieldsType: FieldsV1
              fieldsV1:
                f:spec: {f:replicas: {}}
            - manager: kubectl-set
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
            matchLabels: {app: web}
          template:
            metadata:
              labels: {app: web}
            spec:
              containers:
                - name: app
                  image: shop/web:2.4.1-debug
    goal:
      strings:
        - {text: "replicas: 7", expect: erased}
      expect:
        status: OutOfSync
        noFindings: [overwritten-on-sync]
      sync: {statusAfter: Synced}
      nothingElse: true
    hints:
      - Look at what the rules hide. With `RespectIgnoreDifferences=true`, a sync applies the live value of each such field.
      - Take the rule for the image away. Keep the option, which the replica count needs.
    solution:
      edit:
        - replace: |2
                  jqPathExpressions:
                    # Keeps the debug build up during an incident.
                    - .spec.template.spec.containers[].image
          with: ""
    wrongAnswers:
      - what: Takes the option away, so that the next hand edit is hidden and the count is reset
        edit:
          - {replace: "\n      - RespectIgnoreDifferences=true", with: " []"}
      - what: Takes both rules away
        from: solution
        edit:
          - {replace: "\n        - /spec/replicas", with: " []"}
    takeaway: |
      A rule that was written for one night stays until someone removes it. OutOfSync was the right answer here, and the
      cure for a hand edit is a sync.
