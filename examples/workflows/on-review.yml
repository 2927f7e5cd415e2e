# Runs the workflow "rancher" again when a review may have changed which waivers count. Starting that
# one on reviews would add a second check, and leave the first one's result standing beside it.
name: rancher-review
on:
  pull_request_review:
    types: [submitted, dismissed]

permissions:
  actions: write
  checks: read

jobs:
  rerun:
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
          gh run rerun "$run"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          HEAD_SHA: ${{ github.event.pull_request.head.sha }}
          STATE: ${{ github.event.review.state }}
