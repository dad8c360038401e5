version: 1
title: Default waves for manifests that have none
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
        - CreateNamespace=true
desired: |
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata:
    name: web
  spec:
    defaultBackend:
      service:
        name: web
        port:
          number: 80
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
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
          - name: app
            image: shop/web:2.4.1
        serviceAccountName: web
  ---
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
  spec:
    maxReplicas: 10
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
  ---
  apiVersion: v1
  kind: Service
  metadata:
    name: web
  spec:
    selector:
      app: web
    ports:
      - port: 80
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: settings
  data:
    currency: EUR
  ---
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: web
  ---
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: migrate
    annotations:
      argocd.argoproj.io/hook: PreSync
  spec:
    template:
      spec:
        restartPolicy: Never
        containers:
          - name: migrate
            image: shop/migrate:2.4.1
syncWaves:
  ingress: 40
  service: null
expect:
  noFindings: [wave-order]
