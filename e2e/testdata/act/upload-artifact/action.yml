name: upload-artifact
description: Stands in for actions/upload-artifact, for one file
inputs:
  name: {description: The artifact's name}
  path: {description: The file}
runs:
  using: composite
  steps:
    - shell: bash
      run: install -D -t "$STAND_INS/artifacts/$GITHUB_RUN_ID/${{ inputs.name }}" "${{ inputs.path }}"
