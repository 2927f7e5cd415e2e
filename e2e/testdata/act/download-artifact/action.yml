name: download-artifact
description: Stands in for actions/download-artifact, with merge-multiple
inputs:
  pattern: {description: A glob of artifacts' names}
  path: {description: The folder to fill}
  merge-multiple: {description: Must be true}
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        [ "${{ inputs.merge-multiple }}" = true ]
        install -D -t "${{ inputs.path }}" "$STAND_INS/artifacts/$GITHUB_RUN_ID"/${{ inputs.pattern }}/*
