# Checks one stack on each pull request. Make the job "cattleguard" a required check; docs/guide.md has the steps.
# If the configuration names approvers, add on-review.yml.
name: rancher
on:
  pull_request:
  merge_group:

permissions:
  contents: read
  pull-requests: write

env:
  RANCHER_URL: ${{ vars.RANCHER_URL }}
  RANCHER_CA_CERTS: ${{ vars.RANCHER_CA_CERTS }}

jobs:
  cattleguard:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: hashicorp/setup-terraform@v3
      # Add whatever your Terraform backend needs to this step.
      - name: Plan
        run: |
          terraform init -input=false
          terraform plan -input=false -out tfplan
          terraform show -json tfplan > plan.json
        env:
          RANCHER_TOKEN_KEY: ${{ secrets.RANCHER_TOKEN_KEY }}

      # It runs after a failed plan too, so that no green comment is left standing.
      - uses: OWNER/cattleguard@main
        if: ${{ !cancelled() }}
        with:
          plans: plan.json
          rancher-token: ${{ secrets.RANCHER_READ_TOKEN }}
