package report

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

const (
	// Code scanning refuses more results, and longer descriptions.
	maxSARIFResults = 25_000
	maxSARIFText    = 1024
)

type sarifText struct {
	Text string `json:"text"`
}

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version,omitempty"`
			Rules   []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations"`
	Results     []sarifResult     `json:"results"`
}

type sarifRule struct {
	ID    string    `json:"id"`
	Short sarifText `json:"shortDescription"`
	Full  sarifText `json:"fullDescription"`
	Help  sarifText `json:"help"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications"`
}

type sarifNotification struct {
	Level   Severity  `json:"level"`
	Message sarifText `json:"message"`
}

type sarifResult struct {
	RuleID       string            `json:"ruleId"`
	Level        Severity          `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    []sarifLocation   `json:"locations"`
	Fingerprints map[string]string `json:"partialFingerprints"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine int `json:"startLine"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

// sarif leaves out what is waived: GitHub ignores suppressions, and would raise an alert.
func (r *Report) sarif(style Style) sarifLog {
	var run sarifRun
	for _, f := range r.Findings {
		run.Results = append(run.Results, r.sarifResult(f.Subject, f.Severity, f.Details()))
	}
	for _, u := range r.Unverified {
		level := Warning
		if u.Advisory && !u.Blocking {
			level = Note
		}
		run.Results = append(run.Results, r.sarifResult(u.Subject, level, u.Details()))
	}
	run.Results = run.Results[:min(len(run.Results), maxSARIFResults)]

	driver := &run.Tool.Driver
	driver.Name, driver.Version = "cattleguard", style.ToolVersion
	for _, results := range groupBy(run.Results, func(result sarifResult) string { return result.RuleID }) {
		rule := Rule{ID: results[0].RuleID, Title: results[0].RuleID}
		if at := slices.IndexFunc(r.Rules, func(known Rule) bool { return known.ID == rule.ID }); at >= 0 {
			rule = r.Rules[at]
		}
		description := cmp.Or(rule.Description, rule.Title)
		driver.Rules = append(driver.Rules, sarifRule{
			rule.ID, sarifText{Clip(rule.Title, maxSARIFText)}, sarifText{Clip(description, maxSARIFText)}, sarifText{description},
		})
	}
	invocation := sarifInvocation{Successful: len(r.Errors) == 0}
	for _, problem := range r.Errors {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{Error, sarifMessage(Lines(problem.String()))})
	}
	run.Invocations = []sarifInvocation{invocation}
	return sarifLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}}
}

// sarifMessage breaks up what SARIF would read as a link.
func sarifMessage(text string) sarifText {
	return sarifText{strings.ReplaceAll(text, "](", "] (")}
}

func (r *Report) sarifResult(s Subject, level Severity, message string) sarifResult {
	// An upload fails if a result has no location, so the plan file stands in.
	place := Location{File: s.Stack, Line: 1}
	if s.Location != nil {
		place = *s.Location
	} else if at := slices.IndexFunc(r.Plans, func(p Plan) bool { return p.Stack == s.Stack }); at >= 0 {
		place.File = r.Plans[at].File
	}
	var location sarifLocation
	location.Physical.Artifact.URI = (&url.URL{Path: cmp.Or(strings.TrimPrefix(place.File, "/"), ".")}).String()
	location.Physical.Region.StartLine = max(place.Line, 1)
	return sarifResult{
		RuleID: s.Rule, Level: level, Message: sarifMessage(message), Locations: []sarifLocation{location},
		// The upload works out primaryLocationLineHash itself, and warns of one that differs.
		Fingerprints: map[string]string{"cattleguard/v1": s.Fingerprint},
	}
}
