version: 1
title: A sidecar by position and by name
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
          # By position: the sidecar was second when
          # this was written. Now the app is.
          - /spec/template/spec/containers/1/resources
        jqPathExpressions:
          # By name: finds the sidecar wherever it is.
          - .spec.template.spec.containers[]
            | select(.name == "sidecar").resources
live: |
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop
  spec:
    selector:
      matchLabels:
        app: web
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
          - name: sidecar
            image: mesh/proxy:1.22
            resources:
              limits:
                memory: 128Mi
          - name: app
            image: shop/web:2.4.1
            resources:
              limits:
                memory: 2Gi
strings:
  - text: "memory: 128Mi"
    expect: erased
  - text: "memory: 2Gi"
    expect: erased
  - text: shop/web:2.4.1
    expect: kept
