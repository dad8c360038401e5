version: 1
title: OutOfSync because an HPA scaled it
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
          # The release bot stamps each rollout.
          - /metadata/annotations/deployed-at
    destination:
      namespace: shop
    syncPolicy:
      syncOptions:
        - RespectIgnoreDifferences=true
desired: |
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    annotations:
      deployed-at: never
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
  metadata:
    name: web
    namespace: shop
    annotations:
      deployed-at: "2026-03-14T09:26:53Z"
      argocd.argoproj.io/tracking-id: shop:apps/Deployment:shop/web
    managedFields:
      - manager: argocd-controller
        operation: Update
        apiVersion: apps/v1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              f:argocd.argoproj.io/tracking-id: {}
          f:spec:
            f:selector: {}
            f:template:
              f:metadata:
                f:labels:
                  f:app: {}
              f:spec:
                f:containers:
                  k:{"name":"app"}:
                    .: {}
                    f:image: {}
                    f:name: {}
      - manager: release-bot
        operation: Update
        apiVersion: apps/v1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              f:deployed-at: {}
      - manager: kube-controller-manager
        operation: Update
        apiVersion: apps/v1
        subresource: scale
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:replicas: {}
