name: live
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  scenarios:
    strategy:
      fail-fast: false
      matrix:
        # The two newest minor versions of Rancher, each with its provider.
        include:
          - { rancher: v2.14.4, provider: "~> 14.1" }
          - { rancher: v2.15.0, provider: "~> 15.0" }
    runs-on: ubuntu-latest
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    env:
      CATTLEGUARD_LIVE_URL: https://localhost:8443
      CATTLEGUARD_LIVE_CHARTS: http://charts.test:8099
      CATTLEGUARD_LIVE_PROVIDER: ${{ matrix.provider }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_wrapper: false

      - name: Serve a chart repository
        run: |
          helm package live/scenarios/repository-removed/chart --destination "$RUNNER_TEMP/charts"
          helm repo index "$RUNNER_TEMP/charts"
          bridge=$(docker network inspect bridge --format '{{(index .IPAM.Config 0).Gateway}}')
          python3 -m http.server 8099 --bind "$bridge" --directory "$RUNNER_TEMP/charts" >/dev/null 2>&1 &

      - name: Start Rancher, and mark it as disposable
        timeout-minutes: 20
        env:
          IMAGE: rancher/rancher:${{ matrix.rancher }}
        run: |
          password=$(openssl rand -hex 16)
          echo "::add-mask::$password"
          docker run --detach --name rancher --privileged --restart unless-stopped --publish 127.0.0.1:8443:443 \
            --add-host charts.test:host-gateway --env CATTLE_BOOTSTRAP_PASSWORD="$password" "$IMAGE"
          ca=$RUNNER_TEMP/ca.pem
          until curl --silent --fail --insecure "$CATTLEGUARD_LIVE_URL/cacerts" --output "$ca" && grep --quiet CERTIFICATE "$ca"; do sleep 5; done

          api() { curl --silent --fail --cacert "$ca" ${token:+--oauth2-bearer "$token"} "$CATTLEGUARD_LIVE_URL$1" "${@:2}"; }
          sign_in() {
            token='' api '/v3-public/localProviders/local?action=login' --json "{\"username\": \"admin\", \"password\": \"$password\"}" | jq --raw-output .token
          }
          until token=$(sign_in); do sleep 5; done
          echo "::add-mask::$token"

          # The webhook makes most of the refusals, and is installed some minutes after the server answers.
          until api /k8s/clusters/local/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/rancher.cattle.io |
            jq --exit-status '.webhooks | length > 0' >/dev/null; do sleep 5; done

          # A sign-in while the server was starting can leave the user unable to reach into clusters.
          token=$(sign_in)
          echo "::add-mask::$token"
          api /v3/settings/server-url --request PUT --json "{\"value\": \"$CATTLEGUARD_LIVE_URL\"}" >/dev/null
          api /v3/settings --json '{"name": "cattleguard-disposable", "value": "true"}' >/dev/null
          {
            echo "CATTLEGUARD_LIVE_TOKEN=$token"
            printf 'CATTLEGUARD_LIVE_CA_CERTS<<END_OF_PEM\n%s\nEND_OF_PEM\n' "$(cat "$ca")"
          } >>"$GITHUB_ENV"

      - name: Follow the guide, which applies deploy/terraform
        run: go test -tags live ./live/guide

      - name: Run the scenarios
        if: ${{ !cancelled() }}
        run: go run -tags live ./live | tee "$RUNNER_TEMP/table.txt"

      - name: Show the table
        if: ${{ !cancelled() }}
        run: sed 's/^/    /' "$RUNNER_TEMP/table.txt" >>"$GITHUB_STEP_SUMMARY"

      - name: Show Rancher's log
        if: ${{ failure() }}
        run: docker logs --tail 500 rancher
