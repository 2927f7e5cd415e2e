# Merges the output of `terraform providers schema -json`, for one version of the provider or several,
# into a line for each attribute and block. internal/provider/provider.go says what the words mean.
#   jq -r -f scripts/provider-attributes.jq 13.json 14.json 15.json > internal/provider/attributes.txt

def flags:
  if .computed and .optional then "computed"
  elif .computed then "readonly"
  elif .optional then empty
  else "required" end,
  if .sensitive then "sensitive" else empty end;

# A list of objects that only the provider sets is an attribute in the schema, and looks like blocks in a plan.
def attribute_lines($path):
  [flags] as $flags
  | if (.type | type) == "string" then [$path, .type] + $flags
    elif .type[0] == "map" then [$path, "map"] + $flags
    elif (.type[1] | type) == "string" then [$path, "list"] + $flags
    else
      [$path, "blocks"] + $flags,
      (.type[1][1] | to_entries[] | .key as $name | {type: .value, computed: true} | attribute_lines("\($path).\($name)"))
    end;

def block_kind:
  if .nesting_mode == "single" then "object" elif .max_items == 1 then "block" else "blocks" end;

def lines($prefix):
  (.attributes // {} | to_entries[] | .key as $name | .value | attribute_lines($prefix + $name)),
  (.block_types // {} | to_entries[] | .key as $name | .value
    | [$prefix + $name, block_kind, if .min_items > 0 then "required" else empty end],
      (.block | lines("\($prefix)\($name).")));

def resource_schemas:
  .provider_schemas | to_entries[] | select(.key | endswith("/rancher2")) | .value.resource_schemas;

"# Written by scripts/provider-attributes.jq. Do not edit.",
([(., inputs) | resource_schemas] | reduce .[] as $version ({}; . * $version)
  | [to_entries[] | [.key] + (.value.block | lines(""))] | sort[] | join(" "))
