# Runs the workflow "rancher" again when a review may have changed which waivers count. Starting that
# one on reviews would add a second check, and leave the first one's result standing beside it.
name: rancher-review
on:
  pull_request_review:
    types: [submitted, dismissed]

permissions:
  actions: write
  checks: read
  statuses: write

jobs:
  rerun:
    # On a fork's pull request the token cannot start a run, so there a maintainer must run the check again.
    if: github.event.review.state != 'commented' && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    concurrency: rancher-review-${{ github.event.pull_request.number }}-${{ github.event.review.state }}
    steps:
      - name: Check the head commit again
        run: |
          run=$(gh run list --workflow rancher --event pull_request --commit "$HEAD_SHA" --limit 1 --json databaseId --jq '.[].databaseId')
          [ -n "$run" ] || exit 0
          # A run that passed needs no approval, and its report must stay the one that was reviewed.
          if gh run watch "$run" --exit-status > /dev/null && [ "$STATE" = approved ]; then exit 0; fi
          gh run rerun "$run" && exit 0
          # GitHub repeats a run for 30 days and 50 times. After that, a withdrawn approval must not leave
          # the check green: a status with a required check's name must pass too.
          advice="The check cannot run again for this review. Push a new commit."
          echo "::error::$advice"
          gh api "repos/$GH_REPO/statuses/$HEAD_SHA" --silent -f state=failure -f context="$REQUIRED_CHECK" -f description="$advice"
          exit 1
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          HEAD_SHA: ${{ github.event.pull_request.head.sha }}
          # The job that your branch requires: cattleguard in pull-request.yml and monorepo.yml, terraform in check-and-apply.yml.
          REQUIRED_CHECK: cattleguard
          STATE: ${{ github.event.review.state }}
