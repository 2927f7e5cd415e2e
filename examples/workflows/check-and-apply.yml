# Checks twice, since Rancher moves on after a review: on the pull request, and on the saved plan
# just before it is applied. If the configuration names approvers, add on-review.yml.
name: rancher
on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write

concurrency: rancher-${{ github.ref }}

env:
  RANCHER_URL: ${{ vars.RANCHER_URL }}

jobs:
  terraform:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: hashicorp/setup-terraform@v3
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

      - name: Apply the plan that was just checked
        if: github.event_name == 'push'
        run: terraform apply -input=false tfplan
        env:
          RANCHER_TOKEN_KEY: ${{ secrets.RANCHER_TOKEN_KEY }}
