name: cache/restore
description: Stands in for actions/cache/restore
inputs:
  path: {description: The file}
  key: {description: Its key}
outputs:
  cache-hit:
    description: Whether the key was found
    value: ${{ steps.restore.outputs.found }}
runs:
  using: composite
  steps:
    - id: restore
      shell: bash
      run: |
        if [ -e "$STAND_INS/cache/${{ inputs.key }}" ]; then
          cp -P "$STAND_INS/cache/${{ inputs.key }}" "${{ inputs.path }}"
          echo found=true >> "$GITHUB_OUTPUT"
        fi
