package plan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/cattleguard/cattleguard/internal/textio"
)

const makeAPlan = "make one with `terraform plan -out tfplan && terraform show -json tfplan > plan.json`"

// ErrBinary is the error for a saved plan that `terraform show -json` has not converted.
var ErrBinary = errors.New("this is a binary plan; convert it with `terraform show -json tfplan > plan.json`")

// ErrEncrypted is the error for a saved plan that only OpenTofu, with its key, can read.
var ErrEncrypted = errors.New("this is an encrypted OpenTofu plan; convert it with `tofu show -json tfplan > plan.json` in its root module, where the key or TF_ENCRYPTION is set")

// None of these is a NotAPlanError: a plan was meant, so a folder's check must not pass over it.
var (
	errBookmark = errors.New("this is HCP Terraform's bookmark for a remote plan, not the plan; " + fetchRemotePlan)
	errRedacted = errors.New("this is HCP Terraform's redacted plan, which lacks the values to check; " + fetchRemotePlan)
	errPrefixed = errors.New("a module's path in brackets stands before the JSON, as Terragrunt writes it with --terragrunt-include-module-prefix; " +
		"write the plan again without that flag or TERRAGRUNT_INCLUDE_MODULE_PREFIX")
	errLogged = errors.New("this is Terragrunt's log, not the JSON alone; write the plan again with `terragrunt show --log-disable -json tfplan > plan.json`, " +
		"or in older releases --terragrunt-log-disable")
)

const fetchRemotePlan = "fetch the plan with `terraform show -json tfplan > plan.json` in its root module, signed in to HCP Terraform"

var (
	// No JSON list has text after its closing bracket.
	pathPrefix = regexp.MustCompile(`^\[[^\[\]{}"\n]+\] +[^\s/]`)
	// As in "14:20:38.431 STDOUT [prod] tofu: {", with or without colours.
	terragruntLog = regexp.MustCompile(`^\[terragrunt\] |(?m)^\S*\d\d:\d\d:\d\d\.\d{3}\S* \S*STDOUT| level=stdout `)
	listOfPlans   = regexp.MustCompile(`^\[\s*\{\s*"format_version":\s*"[\d.]+",\s*"terraform_version"`)
)

// NotAPlanError says what the input is instead.
type NotAPlanError struct {
	What string
	// Unrelated is true for JSON that no slip in making a plan gives, and Ours for cattleguard's own files.
	Unrelated, Ours bool
}

func (e *NotAPlanError) Error() string {
	return fmt.Sprintf("this is %s, not a plan; %s", e.What, makeAPlan)
}

// sniff refuses input whose first bytes show that it is no JSON object.
func sniff(head []byte, complete bool) error {
	trimmed := bytes.TrimSpace(head)
	switch {
	case len(trimmed) == 0 && complete:
		return &NotAPlanError{What: "an empty file"}
	case bytes.HasPrefix(head, []byte("PK")):
		return ErrBinary
	case bytes.IndexByte(head, 0) >= 0:
		return &NotAPlanError{What: "binary data, or UTF-16 without a byte order mark"}
	case len(trimmed) == 0 || trimmed[0] == '{':
		return nil
	case terragruntLog.Match(trimmed):
		return errLogged
	case pathPrefix.Match(trimmed):
		return errPrefixed
	case listOfPlans.Match(trimmed):
		return errors.New("this is a JSON list of plans; let them follow one another, as `jq -c '.[]'` prints them")
	case trimmed[0] == '[':
		return &NotAPlanError{What: "a JSON list", Unrelated: true}
	}
	for _, phrase := range []string{"Refreshing state", "will perform the following", "No changes.", "execution plan"} {
		if bytes.Contains(head, []byte(phrase)) {
			return &NotAPlanError{What: "the text that `terraform plan` prints for people"}
		}
	}
	return &NotAPlanError{What: "text that does not start with a JSON object"}
}

func (d *document) mustBePlan() error {
	switch {
	case d.has["@level"]:
		return &NotAPlanError{What: "the log that `terraform plan -json` streams"}
	case d.has["lineage"] || d.has["serial"]:
		return &NotAPlanError{What: "a state file"}
	case d.has["encrypted_data"] && d.has["encryption_version"]:
		return ErrEncrypted
	case d.has["remote_plan_format"]:
		return errBookmark
	case d.has["plan_format_version"] && d.has["provider_format_version"]:
		return errRedacted
	case d.has["msg"] && (d.has["working-dir"] || d.has["workingDir"] || d.has["tf-path"]):
		return errLogged
	case d.has["verdict"]:
		return &NotAPlanError{What: "a cattleguard report (`cattleguard report` reads those)", Unrelated: true, Ours: true}
	case d.has["lookups"]:
		return &NotAPlanError{What: "a cattleguard snapshot (pass it with --snapshot)", Unrelated: true, Ours: true}
	case d.has["provider_schemas"]:
		return &NotAPlanError{What: "a provider schema", Unrelated: true}
	case !d.has["format_version"]:
		return &NotAPlanError{What: "JSON of some other kind", Unrelated: true}
	}
	if (&tfjson.Plan{FormatVersion: d.formatVersion}).Validate() != nil {
		return fmt.Errorf("plan format %.10q is not supported: this release reads formats 0.1 to 1.x; upgrade cattleguard", d.formatVersion)
	}
	switch {
	case d.has["planned_values"] || d.has["resource_changes"] || d.errored:
		return nil
	case d.has["values"]:
		return &NotAPlanError{What: "state, as `terraform show -json` prints it when given no plan file"}
	}
	return &NotAPlanError{What: "an empty state, as `terraform show -json` prints it when given no plan file"}
}

// explain rewords a decoder's error, which may quote the input and so a secret.
func explain(err error) error {
	if limit, ok := errors.AsType[*textio.LimitError](err); ok {
		return limit
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the plan is cut off before its end; write it again with `terraform show -json tfplan > plan.json`")
	}
	if errors.Is(err, io.EOF) {
		return &NotAPlanError{What: "an empty file"}
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if syntax.Err != nil && syntax.Err.Error() == "exceeded max depth" {
			return errTooDeep
		}
		return fmt.Errorf("not valid JSON at byte %d; %s", syntax.ByteOffset, makeAPlan)
	}
	if _, ok := errors.AsType[*json.SemanticError](err); ok {
		return errShape
	}
	return textio.Cause(err)
}

var (
	errShape    = errors.New("a part of the plan does not have the shape that Terraform writes; " + makeAPlan)
	errTooDense = fmt.Errorf("the plan packs more values than the limit: %d in one resource, or more than one for every %d bytes", maxResourceValues, bytesPerValue)
	errTooDeep  = fmt.Errorf("values are nested deeper than the limit of %d levels", maxDepth)
)
