version: 1
title: A CustomResourceDefinition's injected CA
rules: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: argocd-cm
    namespace: argocd
  data:
    resource.customizations.ignoreDifferences.apiextensions.k8s.io_CustomResourceDefinition: |
      jsonPointers:
        # cert-manager injects the webhook's CA.
        - /spec/conversion/webhook/clientConfig/caBundle
        # The API server drops this when it is false.
        - /spec/preserveUnknownFields
live: |
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: gates.example.com
    annotations:
      cert-manager.io/inject-ca-from: gates/webhook
  spec:
    group: example.com
    scope: Namespaced
    preserveUnknownFields: false
    names:
      kind: Gate
      plural: gates
    conversion:
      strategy: Webhook
      webhook:
        conversionReviewVersions: [v1]
        clientConfig:
          caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t
          service: {namespace: gates, name: webhook}
    versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  size: {type: integer, maximum: 10}
  status:
    storedVersions: [v1]
strings:
  - text: caBundle
    expect: erased
  - text: preserveUnknownFields
    expect: erased
  - text: storedVersions
    expect: erased
  - text: "maximum: 10"
    expect: kept
