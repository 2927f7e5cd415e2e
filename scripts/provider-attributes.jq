# Reduces `terraform providers schema -json` to one line for each attribute:
#   terraform providers schema -json | jq -r -f scripts/provider-attributes.jq > internal/provider/attributes.txt
def paths_of:
  (.attributes // {} | to_entries[] | .key + (if (.value.type | type) == "array" and .value.type[0] == "map" then ".*" else "" end)),
  (.block_types // {} | to_entries[] | .key + "." + (.value.block | paths_of));

"# Written by scripts/provider-attributes.jq. Do not edit.",
(.provider_schemas | to_entries[] | select(.key | endswith("/rancher2")) | .value.resource_schemas
  | to_entries[] | .key + " " + (.value.block | paths_of))
