package storage

import (
	"io"
	"regexp"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

const kind = "storage"

// Parse reads a full report or a run summary, in any of their forms, or a stored result.
// A file of several summaries gives [specresult.ErrSeveralResults]; disclosure.Load yields each.
// Parse has the default limits, and no path for its positions: disclosure.Parser sets both.
func Parse(r io.Reader) (*Result, error) {
	return form.Parse[*Result](r, Format(), "a SPECstorage report or run summary")
}

// Format returns the format that reads full reports and run summaries.
func Format() specresult.Format {
	return specresult.Format{
		Kind:   kind,
		Detect: detect,
		Read:   specresult.Several(read),
		New:    func() specresult.Result { return new(Result) },
	}
}

func detect(text string) bool { return isReport(text) || isXMLSummary(text) || isTextSummary(text) }

func read(in *specresult.Input) ([]*Result, error) {
	switch text := in.Head(); {
	case isReport(text):
		return readReport(in)
	case isXMLSummary(text):
		return readXMLSummary(in)
	}
	return readTextSummary(in)
}

var (
	// workloadName is as in "SPECstorage(TM) Solution 2020_vda". Its groups are the year and the workload.
	workloadName = regexp.MustCompile(`SPEC\s?(?:storage|SFS)[^_]{0,200}?(2020|2014)_([a-z_]+)`)
	reportTitle  = regexp.MustCompile(`SPEC\s?(?:storage|SFS)[^_]{0,40}?(2020|2014)_([a-z_]+)\s*Result\b`)
)

// isReport looks for the workload's name, and then for what a text that only
// speaks of a result would not have.
func isReport(text string) bool {
	if !plain.ContainsAny(text, "2020_", "2014_") {
		return false
	}
	if strings.Contains(text, productTitle) {
		return workloadName.MatchString(text) && plain.ContainsAny(text, "MB/Sec", "Bill of Materials")
	}
	// A report that is cut short is still ours, to be refused as such.
	at := reportTitle.FindStringIndex(text)
	if at == nil {
		return false
	}
	if layout.IsHTML(text) {
		unfinished := !strings.Contains(text, "</body>") && strings.Contains(text, "<title>SPEC")
		return unfinished || plain.ContainsAny(text, "result.css", "Ops/Sec")
	}
	const headlineSize = 400
	above, title, rest := text[:at[0]], text[at[0]:at[1]], text[at[1]:]
	if strings.Contains(rest, "Ops/Sec") && strings.Contains(rest, "(msec)") {
		return true
	}
	startsAsReport := strings.TrimSpace(above) == "" && plain.ContainsAny(title, "(TM)", "™", "(R)", "®", "\ufffd")
	return startsAsReport && (len(rest) < headlineSize || plain.ContainsAny(rest, withdrawnMark, strings.Repeat("=", 79)))
}
