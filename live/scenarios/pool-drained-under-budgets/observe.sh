. ./common.sh

# The question is what a budget allows once all its pods are healthy.
mark unready-3 True
await --for jsonpath='{.status.currentHealthy}'=3 poddisruptionbudget/unready

for app in $(k get poddisruptionbudgets --output jsonpath='{range .items[*]}{.spec.selector.matchLabels.app}{"\n"}{end}' | LC_ALL=C sort -u); do
  echo "{\"apiVersion\": \"policy/v1\", \"kind\": \"Eviction\", \"metadata\": {\"name\": \"$app-1\"}}" >eviction.json
  if answer=$(k create --raw "/api/v1/namespaces/$NAME/pods/$app-1/eviction?dryRun=All" --filename eviction.json 2>&1); then
    echo "$app evicted"
  else
    case $answer in
      *"disruption budget"* | *"more than one PodDisruptionBudget"*) echo "$app refused" ;;
      *) echo "$app: $answer" ;;
    esac
  fi
done
