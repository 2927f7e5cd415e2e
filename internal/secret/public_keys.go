package secret

import (
	"regexp"
	"sync"
)

const (
	hostForm   = `[a-z0-9*][a-z0-9.-]*(:\d+)?`
	pathForm   = `(/[a-z0-9._-]+)*`
	digestForm = `(@sha256:[0-9a-f]+)?`
)

// publicKeys lists the keys of Helm values and manifests whose strings are no secret, by the form that such a string has.
// The form matters, since charts also put a connection string under "host" or "storage", and a password under a user's name.
// Keys have no case or separators. With a dot, a key is public only below that parent.
var publicKeys = map[string][]string{
	// A choice, or an object's name.
	`[\w*][\w*./+-]{0,62}`: {
		"apiversion", "kind", "namespace", "metadata.name", "roleref.name", "subjects.name", "containers.name", "serviceaccountname",
		"verbs", "apigroup", "apigroups", "rules.resources", "capabilities.add", "capabilities.drop", "podsecurity.kubernetes.io/enforce",
		"type", "mode", "protocol", "effect", "loglevel", "log.level", "pullpolicy", "imagepullpolicy", "failurepolicy", "policytypes",
		"storageclass", "storageclassname", "storageclass.name", "accessmode", "accessmodes", "reclaimpolicy", "priorityclassname",
		"ingressclass", "ingressclassname", "ingress.classname", "ingressclass.name", "ingressclassresource.name",
		"servicetype", "externaltrafficpolicy", "dnspolicy",
		"routingmode", "tunnel", "tunnelprotocol", "kubeproxyreplacement", "chainingmode", "policyenforcementmode", "datapathmode",
		"flannel.backend", "installation.backend", "flannel.iface", "bgp", "encapsulation", "natoutgoing", "linuxdataplane", "hostports",
		"defaultendpointtohostaction", "felixdefaultendpointtohostaction", "annotationsrisklevel", "plugins.name", "vcenter.insecureflag",
	},
	`Exists|Equal|In|NotIn|DoesNotExist|Gt|Lt`: {"operator"},
	`\w[\w.+-]{0,63}` + digestForm:             {"tag", "version"},
	// A quantity, a duration or a port.
	`([\d.]{1,10}[a-zA-Z%]{0,3}){1,2}`: {
		"cpu", "memory", "storage", "ephemeralstorage", "size", "retention", "retentionsize", "interval", "scrapeinterval", "timeout",
		"k8sserviceport", "proxybodysize", "proxybuffersize", "proxyconnecttimeout", "proxyreadtimeout", "proxysendtimeout",
	},
	`[\dA-Z*/,?-]+( [\dA-Z*/,?-]+){4,5}|@[a-z]+( \d\w*)?`: {"schedule"},
	`(https?://)?` + hostForm + `/?`:                      {"host", "hosts", "hostname", "k8sservicehost"},
	hostForm + pathForm:                                   {"registry", "systemdefaultregistry", "repository"},
	hostForm + pathForm + `(:[\w.-]+)?` + digestForm:      {"image"},
	// An address, or a range of them.
	`(\d+(\.\d+){3}|[\da-f]*:[\da-f:]*)(/\d+)?`: {
		"cidr", "clusterip", "clustercidrv4", "clustercidrv6", "clusterpoolipv4podcidrlist", "clusterpoolipv6podcidrlist",
		"ipv4nativeroutingcidr", "ipv6nativeroutingcidr", "loadbalancersourceranges", "nodelocal.ipaddress", "trustedips",
	},
	`(/[\w.-]+)+/?|/`:                      {"cloudconfigpath", "cloudconfig.hostpath", "hostpath.path", "mountpath", "binpath", "confpath", "bindir", "confdir", "kubeletrootdir"},
	`(TLS|SSL)v[\d.]+( (TLS|SSL)v[\d.]+)*`: {"sslprotocols"},
}

var publicForms = sync.OnceValue(func() map[string]*regexp.Regexp {
	forms := map[string]*regexp.Regexp{}
	for form, keys := range publicKeys {
		compiled := regexp.MustCompile(`^(?:` + form + `)$`)
		for _, key := range keys {
			forms[key] = compiled
		}
	}
	return forms
})

// isPublic is also true for a boolean in quotes, under any key.
func isPublic(parent, key, text string) bool {
	form := publicForms()[parent+"."+key]
	if form == nil {
		form = publicForms()[key]
	}
	return text == "true" || text == "false" || form != nil && form.MatchString(text)
}

// secretBlock matches the keys that hold secrets under keys of any name, or a secret that may be a number.
var secretBlock = regexp.MustCompile(`^(string|binary)?data$|(secrets|credentials|passwords|tokens|keys?|users|envs?|envvars|pass|pwd|pin|psk|salt|seed)$`)
