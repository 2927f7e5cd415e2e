name: setup-terraform
description: Stands in for hashicorp/setup-terraform
runs:
  using: composite
  steps:
    - shell: bash
      run: command -v terraform
