# The fields of an ApplicationSet's `spec` that the engine reads, in the form of application.yaml. Templates are not here.
generators:
- clusters: &clusters
    flatList: false
    selector: &selector
      matchExpressions:
      - {key: '', operator: '', values: ['']}
      matchLabels: {'*': ''}
    values: {'*': ''}
  git: &git
    directories:
    - {exclude: false, path: ''}
    files:
    - {exclude: false, path: ''}
    pathParamPrefix: ''
    values: {'*': ''}
  list: &list {elementsYaml: ''}
  matrix:
    generators: &nested
    - {clusters: *clusters, git: *git, list: *list, selector: *selector}
  merge:
    generators: *nested
    mergeKeys: ['']
  selector: *selector
goTemplate: false
goTemplateOptions: ['']
ignoreApplicationDifferences:
- {jqPathExpressions: [''], jsonPointers: [''], name: ''}
preservedFields: {annotations: [''], labels: ['']}
syncPolicy: {applicationsSync: '', preserveResourcesOnDeletion: false}
templatePatch: ''
