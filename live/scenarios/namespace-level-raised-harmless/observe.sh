# The dry run judges pods only if the policy differs. It also names a pod that has finished, which nothing will create again.
for version in v1.32 v1.34; do
  kubectl --context cluster label --dry-run=server --overwrite namespace "$NAME-web" "pod-security.kubernetes.io/enforce-version=$version" 2>&1 |
    sed -n "/existing pods/d; s/^Warning: /$version: /p"
done
