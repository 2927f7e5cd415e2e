# Checks twice, since Rancher moves on after a review: on the pull request, and on the saved plan
# just before it is applied, which may then do nothing that the review did not show.
# If the configuration names approvers, add on-review.yml.
# GitHub Enterprise Server needs v3 of the artifact actions; see docs/action.md.
name: rancher
on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  actions: read
  contents: read
  pull-requests: write

concurrency: rancher-${{ github.ref }}

env:
  RANCHER_URL: ${{ vars.RANCHER_URL }}
  RANCHER_CA_CERTS: ${{ vars.RANCHER_CA_CERTS }}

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

      - name: Fetch the report that was reviewed
        if: github.event_name == 'push'
        run: |
          head=$(gh api "repos/$GITHUB_REPOSITORY/commits/$GITHUB_SHA/pulls" --jq 'map(select(.merged_at))[0].head.sha // empty')
          [ -n "$head" ] || { echo "::error::This commit has no pull request, so nothing was reviewed."; exit 1; }
          run=$(gh run list --workflow "$GITHUB_WORKFLOW" --event pull_request --commit "$head" --status success --limit 1 --json databaseId --jq '.[].databaseId')
          [ -n "$run" ] || { echo "::error::The pull request's check did not pass on $head."; exit 1; }
          gh run download "$run" --name cattleguard --dir "$RUNNER_TEMP/reviewed"
        env:
          GH_TOKEN: ${{ github.token }}

      # It runs after a failed plan too, so that no green comment is left standing.
      - id: check
        uses: OWNER/cattleguard@main
        if: ${{ !cancelled() }}
        with:
          plans: plan.json
          rancher-token: ${{ secrets.RANCHER_READ_TOKEN }}
          baseline: ${{ github.event_name == 'push' && format('{0}/reviewed/report.json', runner.temp) || '' }}

      # Upload the report, never the plan: a plan holds secrets in clear.
      - uses: actions/upload-artifact@v7
        if: github.event_name == 'pull_request'
        with:
          name: cattleguard
          path: ${{ steps.check.outputs.json-report }}
          overwrite: true

      - name: Apply the plan that was just checked
        if: github.event_name == 'push'
        run: terraform apply -input=false tfplan
        env:
          RANCHER_TOKEN_KEY: ${{ secrets.RANCHER_TOKEN_KEY }}
