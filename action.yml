name: Driftlens audit
description: Finds the broken, dead and too broad ignore rules in a repository for Argo CD
branding:
  icon: eye
  color: orange

inputs:
  paths:
    description: The folders and files to report on, one to a line
    default: .
  since:
    description: A commit or branch that is in the clone. Only what is new since then counts.
    default: ""
  baseline:
    description: A file from `driftlens audit --write-baseline`, whose problems are accepted
    default: ""
  render:
    description: Whether to run `helm template` and `kustomize build`
    default: "false"
  desired:
    description: Files and folders of rendered manifests, one to a line
    default: ""
  live:
    description: Files and folders of manifests from the cluster, one to a line
    default: ""
  sarif-file:
    description: Where to write the report as SARIF too
    default: ""
  program:
    description: A `driftlens` that is installed already. Without it, this action's own source is built and cached.
    default: ""

runs:
  using: composite
  steps:
    - name: Name this version
      id: source
      if: inputs.program == ''
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.lock Cargo.toml crates -type f | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "hash=$hash" >>"$GITHUB_OUTPUT"
    - name: Restore the built command
      id: cache
      if: inputs.program == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/driftlens-${{ steps.source.outputs.hash }}
        key: driftlens-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - name: Build the command
      if: inputs.program == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        DRIFTLENS_INSTALL_ROOT: ${{ runner.temp }}/driftlens-${{ steps.source.outputs.hash }}
      run: bash "$GITHUB_ACTION_PATH/integrations/driftlens" --version
    # Saved before the audit, since a failing job would save nothing.
    - name: Keep the built command
      if: inputs.program == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/driftlens-${{ steps.source.outputs.hash }}
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - name: Audit
      shell: bash
      env:
        DRIFTLENS_INSTALL_ROOT: ${{ runner.temp }}/driftlens-${{ steps.source.outputs.hash }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_RENDER: ${{ inputs.render }}
        INPUT_DESIRED: ${{ inputs.desired }}
        INPUT_LIVE: ${{ inputs.live }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_PROGRAM: ${{ inputs.program }}
      run: bash "$GITHUB_ACTION_PATH/integrations/action"
