version: 1
title: Three resources, each with its own cause
rules: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: shop
  spec:
    destination:
      namespace: shop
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
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: settings
  data:
    logLevel: info
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: policy
    annotations:
      cert-manager.io/inject-ca-from: shop/policy
  webhooks:
    - name: policy.shop.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig:
        url: https://policy.shop.example.com
        caBundle: Cg==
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
        apiVersion: apps/v1
        subresource: scale
        fieldsType: FieldsV1
        fieldsV1: {"f:spec": {"f:replicas": {}}}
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
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: settings
    namespace: shop
    annotations:
      argocd.argoproj.io/tracking-id: shop:/ConfigMap:shop/settings
    managedFields:
      - manager: kubectl-edit
        operation: Update
        apiVersion: v1
        fieldsType: FieldsV1
        fieldsV1: {"f:data": {"f:logLevel": {}}}
  data:
    logLevel: debug
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: policy
    annotations:
      cert-manager.io/inject-ca-from: shop/policy
      argocd.argoproj.io/tracking-id: shop:admissionregistration.k8s.io/ValidatingWebhookConfiguration:shop/policy
    managedFields:
      - manager: cert-manager-cainjector
        operation: Update
        apiVersion: admissionregistration.k8s.io/v1
        fieldsType: FieldsV1
        fieldsV1:
          f:webhooks:
            k:{"name":"policy.shop.example.com"}:
              f:clientConfig: {"f:caBundle": {}}
  webhooks:
    - name: policy.shop.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig:
        url: https://policy.shop.example.com
        caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCg==
expect:
  status: OutOfSync
