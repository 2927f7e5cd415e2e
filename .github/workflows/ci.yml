name: ci
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      # The tests under act make a network namespace of their own, which Ubuntu's default forbids.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run

  action:
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - id: example
        uses: ./
        with:
          plans: examples/stacks
          snapshot: examples/snapshot.json
          snapshot-max-age: "0"
          fail-on: never
          comment: false
      - run: test "$VERDICT $ERRORS" = "fail 2"
        shell: bash
        env:
          VERDICT: ${{ steps.example.outputs.verdict }}
          ERRORS: ${{ steps.example.outputs.errors }}

  image:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: docker build --tag cattleguard .
      - run: docker run --volume "$PWD:/workspace" cattleguard check --snapshot examples/snapshot.json --snapshot-max-age 0 --fail-on never examples/stacks
