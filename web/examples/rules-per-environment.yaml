version: 1
title: Only production ignores its replica count
rules: |
  apiVersion: argoproj.io/v1alpha1
  kind: ApplicationSet
  metadata:
    name: shop
  spec:
    goTemplate: true
    generators:
      - list:
          elements:
            - {env: staging, autoscaled: false}
            - {env: prod, autoscaled: true}
    templatePatch: |
      {{- if .autoscaled }}
      spec:
        ignoreDifferences:
          - group: apps
            kind: Deployment
            jsonPointers:
              # The HPA owns the replica count.
              - /spec/replicas
        syncPolicy:
          syncOptions:
            - RespectIgnoreDifferences=true
      {{- end }}
    template:
      metadata:
        name: "shop-{{ .env }}"
      spec:
        project: shop
        source:
          repoURL: https://git.example.com/shop.git
          targetRevision: main
          path: "overlays/{{ .env }}"
        destination:
          name: "{{ .env }}"
          namespace: shop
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
      argocd.argoproj.io/tracking-id: shop-prod:apps/Deployment:shop/web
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
application: shop-prod
expect:
  status: Synced
