# The dry run judges pods only if the policy differs, so it spells out the version that "latest" stands for.
minor=$(kubectl --context cluster get --raw /version | sed -n 's/.*"minor": *"\([0-9]*\).*/\1/p')
kubectl --context cluster label --dry-run=server namespace "$NAME-web" "pod-security.kubernetes.io/enforce-version=v1.$minor" 2>&1 |
  sed -n '/existing pods/d; s/^Warning: //p'
