# Plans each stack under envs/ in a job of its own. On a pull request, the job "cattleguard" judges all the plans
# together: make that the required check. After the merge, the job "apply" holds new plans to the reviewed report.
#
# A plan holds secrets in clear, and anyone who can read the repository can download its artifacts. So the plans
# travel encrypted. Make the key once:  openssl rand -base64 32 | gh secret set PLAN_PASSPHRASE
#
# If the configuration names approvers, add on-review.yml.
# GitHub Enterprise Server needs v3 of the artifact actions; see docs/action.md.
name: rancher
on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

concurrency: rancher-${{ github.ref }}

# Naming the shell makes a step fail if any part of a pipe does.
defaults:
  run:
    shell: bash

env:
  RANCHER_URL: ${{ vars.RANCHER_URL }}
  RANCHER_CA_CERTS: ${{ vars.RANCHER_CA_CERTS }}

jobs:
  plan:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        # The last step of this file names the stacks too, in the order in which they are applied.
        stack: [dev, staging, prod]
    env:
      STACK: ${{ matrix.stack }}
    steps:
      - uses: actions/checkout@v6
      - uses: hashicorp/setup-terraform@v3
      - name: Plan
        run: |
          cd "envs/$STACK"
          terraform init -input=false
          terraform plan -input=false -out tfplan
          terraform show -json tfplan > plan.json
        env:
          RANCHER_TOKEN_KEY: ${{ secrets.RANCHER_TOKEN_KEY }}
      - name: Encrypt the plan
        run: |
          [ -n "$PLAN_PASSPHRASE" ] || { echo "::error::The secret PLAN_PASSPHRASE is not set for this run."; exit 1; }
          tar -czf - "envs/$STACK"/{tfplan,plan.json,.terraform.lock.hcl} |
            gpg --batch --quiet --no-autostart --no-symkey-cache --passphrase-fd 3 \
              --symmetric --cipher-algo AES256 --s2k-count 65011712 --output "$RUNNER_TEMP/$STACK.gpg" 3<<<"$PLAN_PASSPHRASE"
        env:
          PLAN_PASSPHRASE: ${{ secrets.PLAN_PASSPHRASE }}
      - uses: actions/upload-artifact@v7
        with:
          name: plan-${{ matrix.stack }}
          path: ${{ runner.temp }}/${{ matrix.stack }}.gpg
          retention-days: 1
          overwrite: true

  cattleguard:
    needs: plan
    # It runs after a failed plan too, since GitHub counts a skipped job as passed.
    if: always() && github.event_name != 'push'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v6
      - name: Stop unless every stack was planned
        if: needs.plan.result != 'success'
        run: echo "::error::A stack could not be planned, so none is checked." && exit 1
      - uses: actions/download-artifact@v8
        with:
          pattern: plan-*
          merge-multiple: true
          path: ${{ runner.temp }}/plans
      - name: Decrypt the plans
        run: |
          for archive in "$RUNNER_TEMP"/plans/*.gpg; do
            gpg --batch --quiet --no-autostart --passphrase-fd 3 --decrypt "$archive" 3<<<"$PLAN_PASSPHRASE" | tar -xzf -
          done
        env:
          PLAN_PASSPHRASE: ${{ secrets.PLAN_PASSPHRASE }}
      # It runs with no plans too, so that no green comment is left standing.
      - id: check
        uses: OWNER/cattleguard@main
        if: ${{ !cancelled() }}
        with:
          plans: envs/*/plan.json
          rancher-token: ${{ secrets.RANCHER_READ_TOKEN }}
      # The report holds no secrets. It is what the apply is held to.
      - uses: actions/upload-artifact@v7
        with:
          name: cattleguard
          path: ${{ steps.check.outputs.json-report }}
          overwrite: true

  apply:
    needs: plan
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      pull-requests: read
    steps:
      - uses: actions/checkout@v6
      - uses: hashicorp/setup-terraform@v3
      - uses: actions/download-artifact@v8
        with:
          pattern: plan-*
          merge-multiple: true
          path: ${{ runner.temp }}/plans
      - name: Decrypt the plans
        run: |
          for archive in "$RUNNER_TEMP"/plans/*.gpg; do
            gpg --batch --quiet --no-autostart --passphrase-fd 3 --decrypt "$archive" 3<<<"$PLAN_PASSPHRASE" | tar -xzf -
          done
        env:
          PLAN_PASSPHRASE: ${{ secrets.PLAN_PASSPHRASE }}
      - name: Fetch the report that was reviewed
        run: |
          head=$(gh api "repos/$GITHUB_REPOSITORY/commits/$GITHUB_SHA/pulls" --jq 'map(select(.merged_at))[0].head.sha // empty')
          [ -n "$head" ] || { echo "::error::This commit has no pull request, so nothing was reviewed."; exit 1; }
          run=$(gh run list --workflow "$GITHUB_WORKFLOW" --event pull_request --commit "$head" --status success --limit 1 --json databaseId --jq '.[].databaseId')
          [ -n "$run" ] || { echo "::error::The pull request's check did not pass on $head."; exit 1; }
          gh run download "$run" --name cattleguard --dir "$RUNNER_TEMP/reviewed"
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: OWNER/cattleguard@main
        with:
          plans: envs/*/plan.json
          rancher-token: ${{ secrets.RANCHER_READ_TOKEN }}
          baseline: ${{ runner.temp }}/reviewed/report.json
      - name: Apply the plans that were just checked
        run: |
          for stack in dev staging prod; do
            terraform -chdir="envs/$stack" init -input=false
            terraform -chdir="envs/$stack" apply -input=false tfplan
          done
        env:
          RANCHER_TOKEN_KEY: ${{ secrets.RANCHER_TOKEN_KEY }}
