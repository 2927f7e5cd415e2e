kubectl --context cluster --namespace "$NAME-web" create cronjob report --image images.example.test/report --schedule "0 0 1 1 *"
