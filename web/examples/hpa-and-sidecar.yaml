version: 1
title: An HPA, a release stamp and a sidecar
rules: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: shop}
  spec:
    ignoreDifferences:
      - group: apps
        kind: Deployment
        jsonPointers:
          - /spec/replicas # The HPA owns the replica count.
          - /metadata/annotations/deployed-at # CI stamps it.
        jqPathExpressions:
          # The mesh operator resizes its sidecar.
          - .spec.template.spec.containers[]
            | select(.name == "sidecar").resources
live: |
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop
    annotations:
      deployed-at: "2026-03-14T09:26:53Z"
      argocd.argoproj.io/tracking-id: shop:apps/Deployment:shop/web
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
    observedGeneration: 12
desired: |
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop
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
            image: shop/web:2.5.0
            resources:
              requests:
                cpu: 500m
          - name: sidecar
            image: mesh/proxy:1.22
strings:
  - text: "replicas: 7"
    expect: erased
  - text: deployed-at
    expect: erased
  - text: "cpu: 120m"
    expect: erased
  - text: "cpu: 500m"
    expect: kept
  - text: shop/web:2.4.1
    expect: kept
expect:
  status: OutOfSync
