version: 1
title: Ignored, and overwritten by the next sync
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
strings:
  - {text: "replicas: 7", expect: erased}
expect:
  status: Synced
  findings: [overwritten-on-sync]
