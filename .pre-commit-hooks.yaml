# A rule in one file is judged with the manifests and settings in others, so each hook audits the whole repository.
- id: driftlens-audit
  name: driftlens audit
  description: Finds broken and too broad Argo CD ignore rules. Its first run builds Driftlens, which needs Rust.
  language: script
  entry: integrations/driftlens audit
  files: &audited (\.(ya?ml|json|tpl|tmpl|gotmpl|template|tftpl|j2|jinja|jsonnet|libsonnet|tf|cue|env)|(^|/)(Kustomization|resource\.[^/]+|driftlens\.toml))$
  pass_filenames: false

- id: driftlens-audit-installed
  name: driftlens audit
  description: The same, with the `driftlens` that is on PATH.
  language: system
  entry: driftlens audit
  files: *audited
  pass_filenames: false
