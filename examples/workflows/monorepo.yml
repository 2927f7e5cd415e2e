# Plans each stack in a job of its own, and merges the reports in one job: make that the required check.
# If the configuration names approvers, add on-review.yml.
# GitHub Enterprise Server needs v3 of the artifact actions; see docs/action.md.
name: rancher
on:
  pull_request:
  merge_group:

permissions:
  contents: read
  pull-requests: read

env:
  RANCHER_URL: ${{ vars.RANCHER_URL }}

jobs:
  plan:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        stack: [envs/dev, envs/staging, envs/prod]
    steps:
      - uses: actions/checkout@v6
      - uses: hashicorp/setup-terraform@v3
      - name: Plan
        working-directory: ${{ matrix.stack }}
        run: |
          terraform init -input=false
          terraform plan -input=false -out tfplan
          terraform show -json tfplan > plan.json
        env:
          RANCHER_TOKEN_KEY: ${{ secrets.RANCHER_TOKEN_KEY }}
      - id: check
        uses: OWNER/cattleguard@main
        if: ${{ !cancelled() }}
        with:
          plans: ${{ matrix.stack }}/plan.json
          rancher-token: ${{ secrets.RANCHER_READ_TOKEN }}
          comment: false
      # Upload the report, never the plan: a plan holds secrets in clear.
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: cattleguard-${{ strategy.job-index }}
          path: ${{ steps.check.outputs.json-report }}
          overwrite: true

  cattleguard:
    needs: plan
    # GitHub counts a skipped job as passed.
    if: always()
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    # It needs no checkout: each report lists the changed stacks that its own job had no plan of.
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: cattleguard-*
          path: reports
      - uses: OWNER/cattleguard@main
        if: ${{ !cancelled() }}
        with:
          reports: reports/**/*.json
          expected-reports: 3
