# The fields of an Argo CD 3.5.1 Application, each with a value of its type. `*` is any key, and null any value.
# A boolean or a number is true or 1 where Go keeps its zero. Only a patch can set `operation` and `ownerReferences`.
apiVersion: ''
kind: ''
metadata:
  annotations: {'*': ''}
  finalizers: ['']
  labels: {'*': ''}
  name: ''
  namespace: ''
  ownerReferences: null
operation: null
spec:
  destination: {name: '', namespace: '', server: ''}
  ignoreDifferences:
  - group: ''
    jqPathExpressions: ['']
    jsonPointers: ['']
    kind: ''
    managedFieldsManagers: ['']
    name: ''
    namespace: ''
  info:
  - {name: '', value: ''}
  project: ''
  revisionHistoryLimit: 1
  source: &source
    chart: ''
    directory: &directory
      exclude: ''
      include: ''
      jsonnet:
        extVars:
        - {code: false, name: '', value: ''}
        libs: ['']
        tlas:
        - {code: false, name: '', value: ''}
      recurse: false
    helm: &helm
      apiVersions: ['']
      fileParameters:
      - {name: '', path: ''}
      ignoreMissingValueFiles: false
      kubeVersion: ''
      namespace: ''
      parameters:
      - {forceString: false, name: '', value: ''}
      passCredentials: false
      releaseName: ''
      skipCrds: false
      skipSchemaValidation: false
      skipTests: false
      valueFiles: ['']
      values: ''
      valuesObject: null
      version: ''
    kustomize: &kustomize
      apiVersions: ['']
      commonAnnotations: {'*': ''}
      commonAnnotationsEnvsubst: false
      commonLabels: {'*': ''}
      components: ['']
      forceCommonAnnotations: false
      forceCommonLabels: false
      ignoreMissingComponents: false
      images: ['']
      kubeVersion: ''
      labelIncludeTemplates: false
      labelWithoutSelector: false
      namePrefix: ''
      nameSuffix: ''
      namespace: ''
      patches:
      - options: {'*': false}
        patch: ''
        path: ''
        target: {annotationSelector: '', group: '', kind: '', labelSelector: '', name: '', namespace: '', version: ''}
      replicas:
      - {count: null, name: ''}
      version: ''
    name: ''
    path: ''
    plugin: &plugin
      env:
      - {name: '', value: ''}
      name: ''
      parameters:
      - array: ['']
        map: {'*': ''}
        name: ''
        string: ''
    ref: ''
    repoURL: ''
    tagPrefix: ''
    targetRevision: ''
  sourceHydrator:
    drySource:
      directory: *directory
      helm: *helm
      kustomize: *kustomize
      path: ''
      plugin: *plugin
      repoURL: ''
      targetRevision: ''
    hydrateTo: {targetBranch: ''}
    syncSource: {path: '', repoURL: '', targetBranch: ''}
  sources:
  - *source
  syncPolicy:
    automated: {allowEmpty: true, enabled: true, prune: true, selfHeal: true}
    managedNamespaceMetadata:
      annotations: {'*': ''}
      labels: {'*': ''}
    retry:
      backoff: {duration: '', factor: 1, maxDuration: ''}
      limit: 0
      refresh: false
    syncOptions: ['']
