version: 1
title: The first server-side sync takes over fields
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
        - ServerSideApply=true
desired: |
  # Git has no `legacyCheckout` and no `banner`. Only one of them survives the sync.
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: settings
  data:
    currency: EUR
    logLevel: info
live: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: settings
    namespace: shop
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","data":{"currency":"EUR","legacyCheckout":"enabled","logLevel":"info"},"kind":"ConfigMap","metadata":{"annotations":{},"name":"settings","namespace":"shop"}}
    managedFields:
      - manager: kubectl-client-side-apply
        operation: Update
        apiVersion: v1
        fieldsType: FieldsV1
        fieldsV1:
          f:data: {.: {}, f:currency: {}, f:legacyCheckout: {}}
          f:metadata:
            f:annotations: {.: {}, f:kubectl.kubernetes.io/last-applied-configuration: {}}
      - manager: kubectl-edit
        operation: Update
        apiVersion: v1
        fieldsType: FieldsV1
        fieldsV1:
          f:data: {f:banner: {}, f:logLevel: {}}
  data:
    banner: Winter sale
    currency: EUR
    legacyCheckout: enabled
    logLevel: debug
expect:
  status: OutOfSync
  noFindings: [sync-fails]
