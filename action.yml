name: cattleguard
description: Stop a bad terraform apply against Rancher before it starts
branding: {icon: shield, color: green}

inputs:
  plans:
    description: Plans to check, one on each line. Each is a file, a folder or a glob, and may end in =DIR to name its root module.
  source:
    description: The root module's folder, for lines and the lock file. By default it is each plan's folder.
  rancher-url:
    description: The Rancher server. By default it is RANCHER_URL.
  rancher-token:
    description: A token for that server; read-only is enough. By default it is RANCHER_TOKEN_KEY.
  rancher-ca-certs:
    description: A private CA, as PEM text. By default it is RANCHER_CA_CERTS.
  snapshot:
    description: A file from `cattleguard snapshot`, in place of a server.
  snapshot-max-age:
    description: How old the snapshot may be; 0 for any age.
    default: 24h
  offline:
    description: Set to true to check the plans alone. Without it, a server or a snapshot is required.
    default: "false"
  forks:
    description: What a run for a fork or Dependabot does when it has no secrets, fail or offline.
    default: fail
  fail-on:
    description: The severity that fails the step, error, warning or never. By default it is error; merged reports keep their own.
  unverified:
    description: What a check that could not be made does, fail or warn. By default it fails, except offline.
  strict:
    description: Set to true to fail on every unverified check, advisory ones too, and on rancher2 changes that are not judged.
    default: "false"
  config:
    description: The file of waivers and severities. By default it is the nearest .cattleguard.yaml.
  policies:
    description: Folders of your own rules, one on each line.
  timeout:
    description: How long reading Rancher may take.
    default: 1m
  policy-timeout:
    description: How long rules may take for one plan.
    default: 20s
  reports:
    description: JSON reports to merge, in place of plans; a file or a glob on each line.
  expected-reports:
    description: With reports, fail if there are fewer than this many.
  expected-stacks:
    description: Globs of the root modules that need a plan when a pull request changes them, one on each line; ! leaves some out. By default, all that use rancher2.
  baseline:
    description: The JSON report that was reviewed. The step fails on any effect that it lacks.
  comment:
    description: Set to false to post no pull request comment.
    default: "true"
  comment-key:
    description: Runs with the same key share one comment. By default each job and set of plans has its own.
  github-token:
    description: Posts the comment, and reads the base commit and reviews. Teams among the approvers need a token that may read their members.
    default: ${{ github.token }}
  report-dir:
    description: Where to write the reports. By default it is a new folder under the runner's temporary one.

outputs:
  verdict:
    description: pass, fail or incomplete.
    value: ${{ steps.check.outputs.verdict }}
  errors:
    description: The number of findings that are errors.
    value: ${{ steps.check.outputs.errors }}
  warnings:
    description: The number of findings that are warnings.
    value: ${{ steps.check.outputs.warnings }}
  notes:
    description: The number of findings that are notes.
    value: ${{ steps.check.outputs.notes }}
  unverified:
    description: The number of checks that could not be made, advisory ones aside.
    value: ${{ steps.check.outputs.unverified }}
  advisory:
    description: The number of advisory checks that could not be made.
    value: ${{ steps.check.outputs.advisory }}
  unjudged:
    description: The number of changes that are not judged.
    value: ${{ steps.check.outputs.unjudged }}
  machines-added:
    description: The number of machines that are added.
    value: ${{ steps.check.outputs.machines-added }}
  machines-removed:
    description: The number of machines that are removed.
    value: ${{ steps.check.outputs.machines-removed }}
  machines-rebuilt:
    description: The number of machines that are rebuilt.
    value: ${{ steps.check.outputs.machines-rebuilt }}
  machines-restarted:
    description: The number of machines that are restarted.
    value: ${{ steps.check.outputs.machines-restarted }}
  waived:
    description: The number of waived findings and checks.
    value: ${{ steps.check.outputs.waived }}
  json-report:
    description: The path of the JSON report.
    value: ${{ steps.check.outputs.json-report }}
  markdown-report:
    description: The path of the markdown report.
    value: ${{ steps.check.outputs.markdown-report }}
  sarif-report:
    description: The path of the SARIF report.
    value: ${{ steps.check.outputs.sarif-report }}
  junit-report:
    description: The path of the JUnit report.
    value: ${{ steps.check.outputs.junit-report }}

runs:
  using: composite
  steps:
    - id: install
      name: Fetch the release binary
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action-install.sh" fetch

    - id: cache
      name: Restore an earlier build
      if: steps.install.outputs.ready != 'true'
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.install.outputs.binary }}
        key: ${{ steps.install.outputs.cache-key }}

    - id: build
      name: Build from source
      if: steps.install.outputs.ready != 'true' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        BINARY: ${{ steps.install.outputs.binary }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action-install.sh" build

    # Saved now, since a job that the check fails would save nothing at its end.
    - name: Save the build
      if: steps.build.outcome == 'success'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.install.outputs.binary }}
        key: ${{ steps.install.outputs.cache-key }}

    - id: check
      name: Check
      shell: bash
      env:
        BINARY: ${{ steps.install.outputs.binary }}
        CATTLEGUARD_MATRIX_JOBS: ${{ strategy.job-total }}
        INPUT_PLANS: ${{ inputs.plans }}
        INPUT_SOURCE: ${{ inputs.source }}
        INPUT_RANCHER_URL: ${{ inputs.rancher-url }}
        INPUT_RANCHER_TOKEN: ${{ inputs.rancher-token }}
        INPUT_RANCHER_CA_CERTS: ${{ inputs.rancher-ca-certs }}
        INPUT_SNAPSHOT: ${{ inputs.snapshot }}
        INPUT_SNAPSHOT_MAX_AGE: ${{ inputs.snapshot-max-age }}
        INPUT_OFFLINE: ${{ inputs.offline }}
        INPUT_FORKS: ${{ inputs.forks }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_UNVERIFIED: ${{ inputs.unverified }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_POLICIES: ${{ inputs.policies }}
        INPUT_TIMEOUT: ${{ inputs.timeout }}
        INPUT_POLICY_TIMEOUT: ${{ inputs.policy-timeout }}
        INPUT_REPORTS: ${{ inputs.reports }}
        INPUT_EXPECTED_REPORTS: ${{ inputs.expected-reports }}
        INPUT_EXPECTED_STACKS: ${{ inputs.expected-stacks }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_COMMENT_KEY: ${{ inputs.comment-key }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
        INPUT_REPORT_DIR: ${{ inputs.report-dir }}
      run: exec "$BINARY" action
