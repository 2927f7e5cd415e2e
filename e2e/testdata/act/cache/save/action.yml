name: cache/save
description: Stands in for actions/cache/save
inputs:
  path: {description: The file}
  key: {description: Its key}
runs:
  using: composite
  steps:
    - shell: bash
      run: mkdir -p "$STAND_INS/cache" && cp -P "${{ inputs.path }}" "$STAND_INS/cache/${{ inputs.key }}"
