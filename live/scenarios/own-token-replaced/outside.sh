echo "token = $(terraform output token)" >token.auto.tfvars
