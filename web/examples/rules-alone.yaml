version: 1
title: Only the rules, with no manifest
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
          - /spec/replicas # The HPA owns the replica count.
      - group: admissionregistration.k8s.io
        kind: MutatingWebhookConfiguration
        jsonPointers:
          - /webhooks # cert-manager injects the CA bundle.
expect:
  findings: [hides-critical-field]
