package catalog

import (
	"regexp"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// name matches by shape, so that a benchmark newer than this library is named too:
// "SPECjbb2005", "SPEC CPU2017", "SPECvirt_sc2013", "SPEChpc 2021", "SPECviewperf 13".
var name = regexp.MustCompile(`SPEC(?: (?:CPU|CINT|CFP|OMP|MPI|ACCEL|SFS|VIRT|HPC|JVM|Cloud|SERT)[A-Za-z_ ]{0,12}?` +
	`|[a-z][A-Za-z_]*(?: Solution| Datacenter)? ?)\d{2,4}(?:_[A-Za-z]+)?\b|SPEC ACCEL\b`)

var trademark = strings.NewReplacer("®", "", "™", "", "\ufffd", "", "(R)", "", "(TM)", "", "(tm)", "")

// hasReader matches the printed names of the benchmarks that a built-in format reads.
var hasReader = regexp.MustCompile(`^SPEC ?(?:` + strings.Join([]string{
	`jbb2015|jbb2005|power_ssj2008`,
	`web99`,
	`storage Solution 2020|SFS ?2014`,
	`(?:CPU|cpu|CINT|CFP|int|fp|rate|speed)[a-z_ ]*(?:2006|2017|2026)`,
	`hpc ?2021|(?:OMP|omp)G?(?:_base|_peak)?2012`,
}, "|") + `)`)

// HasReader reports whether a built-in format reads the reports of a benchmark,
// given its name as [Title] or [Output] returns it.
func HasReader(printed string) bool { return hasReader.MatchString(printed) }

// Title returns the benchmark that a line is the title or the score of. An
// article's title may name one too, so a bare name needs a report's small print in the text.
func Title(line, text string) (benchmark string, ok bool) {
	line = trademark.Replace(plain.Squeeze(plain.Shorten(line, 200)))
	at := name.FindStringIndex(line)
	if at == nil {
		return "", false
	}
	const decoration = `"=#*|, `
	before, after := strings.Trim(line[:at[0]], decoration), strings.Trim(line[at[1]:], decoration)
	if before != "" && !strings.EqualFold(before, "invalid") {
		return "", false
	}
	titled := strings.HasSuffix(after, "Result") && strings.Count(after, " ") <= 4
	return line[at[0]:at[1]], titled ||
		plain.ContainsAny(strings.ToLower(text), "spec license", "license #", "test sponsor", "tested by:", "standard performance evaluation corporation")
}

// outputs match a line that only a benchmark's own tools write. In each name, $1 is the line's group.
var outputs = []struct {
	line *regexp.Regexp
	name string
}{
	// The properties of a .raw, .rsf or .sub file.
	{regexp.MustCompile(`^spec\.([a-z]+\d{2,4}|accel\w*)\.[\w.]+ ?[=:]`), "SPEC$1"},
	{regexp.MustCompile(`^(?:spec\.)?(jbb20\d\d)\.(?:result|product|test)\.[\w.-]+ ?=`), "SPEC$1"},
	{regexp.MustCompile(`^BEGIN (SPEC\w+)`), "$1"},
	{regexp.MustCompile(`^Benchmark (SPEC\w+) [\d.]+ now Opening`), "$1"},
	{regexp.MustCompile(`^<specjvm-result>`), "SPECjvm2008"},
	{regexp.MustCompile(`^Report: +(SPEC\w+) .*summary$`), "$1"},
	{regexp.MustCompile(`^(?:Score on [a-z][\w.]*|(?:Noncompliant c|C)omposite result): [\d.,]+ (?:SPECjvm2008 \w+ )?ops/m$`), "SPECjvm2008"},
	// The score, or the first benchmark's row, in a table or a CSV file that has no title.
	{regexp.MustCompile(`^"?(?:Est\. +)?SPECmpi[ML](?:\(R\)|\(TM\))?_(?:base|peak)2007\b[",;\s]+\S|^"?(?:104\.milc|121\.pop2)[",;\s]+\d`), "SPECmpi2007"},
	{regexp.MustCompile(`^"?(?:Est\. +)?SPECaccel\S*_(?:base|peak)[",;\s]+\S|^"?(?:101\.tpacf|303\.ostencil|403\.stencil|503\.postencil)[",;\s]+(?:[A-Z]{3}[",;\s]+)?\d`), "SPEC ACCEL"},
	{regexp.MustCompile(`^SPECsfs2008_(?:nfs|cifs)\S* *= *\d`), "SPECsfs2008"},
	// A load point of an sfssum file has no header: its last column is the version.
	{regexp.MustCompile(`^(?:INVALID )?(?:[\d.]+ +){5}(?:CIFS|NFS3) +[TU] .* 2008$`), "SPECsfs2008"},
	{regexp.MustCompile(`^(?:INVALID )?(?:[\d.]+ +){5}[23] +[TU] .* [23]\.0$`), "SPECsfs97"},
}

// Output returns the benchmark whose tools wrote a line of a file that is no
// report: a raw result, a summary or a log.
func Output(line string) (benchmark string, ok bool) {
	line = strings.TrimSpace(plain.Shorten(line, 300))
	for _, o := range outputs {
		if match := o.line.FindStringSubmatchIndex(line); match != nil {
			return string(o.line.ExpandString(nil, o.name, line, match)), true
		}
	}
	return "", false
}
