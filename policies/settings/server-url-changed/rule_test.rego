package cattleguard.rules["server-url-changed_test"]

import data.cattleguard.lib.fixture

_server(url) := {"settings": {"server-url": {"value": url}}}

_set(name, url) := fixture.create("rancher2_setting.this", {"name": name, "value": url})

_bootstrap := fixture.update("rancher2_bootstrap.admin", {"url": "https://a.test", "token_ttl": 0}, {"token_ttl": 60})

cases["it gets another value"] := {
	"input": fixture.plan([_set("server-url", "https://b.test")], _server("https://a.test")),
	"want": [["warning", "server-url changes to https://b.test", "from https://a.test to https://b.test"]],
}

cases["it is adopted as it is"] := {"input": fixture.plan([_set("server-url", "https://a.test/")], _server("https://a.test")), "want": []}

cases["it gets its first value"] := {"input": fixture.plan([_set("server-url", "https://a.test")], _server("")), "want": []}

cases["another setting changes"] := {"input": fixture.plan([_set("ui-pl", "Acme")], {}), "want": []}

cases["the bootstrap resource has another address"] := {
	"input": fixture.plan([_bootstrap], _server("https://public.test")),
	"want": [["warning", "resets server-url"]],
}

cases["the bootstrap resource has the same address"] := {"input": fixture.plan([_bootstrap], _server("https://a.test")), "want": []}

_with_login(host) := _set("server-url", $"https://bob:secret@{host}")

cases["a snapshot has the same address without its credentials"] := {
	"input": fixture.plan([_with_login("a.test")], _server("https://(sensitive)@a.test")),
	"want": [],
}

cases["a snapshot has another address without its credentials"] := {
	"input": fixture.plan([_with_login("b.test")], _server("https://(sensitive)@a.test")),
	"want": [["warning", "@b.test"]],
}
