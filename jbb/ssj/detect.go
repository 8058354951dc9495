package ssj

import (
	"regexp"
	"strings"
)

// reporters matches what only the reporter puts after the benchmark's name: SPEC's copyright
// line, or the rest of a headline above the sponsor. Prose that quotes a score has neither.
var reporters = regexp.MustCompile(`^(?:` + markup + `Copyright(?:.*Standard Performance Evaluation|.*$)|[ \t]*=[^\n<]*` + markup + `(?i:` + sponsorLabel + `))`)

const markup = `(?:[\s|*#-]|<[^>]*>)*`

func detect(text string) bool {
	const reach = 1 << 10 // of the markup between two pieces of text
	for {
		before, after, found := strings.Cut(text, benchmarkName)
		if !found {
			return false
		}
		isGenerator := strings.HasSuffix(strings.TrimRight(before, `'"`), "content=") && strings.HasPrefix(after, " SSJ ")
		if isGenerator || reporters.MatchString(after[:min(len(after), reach)]) {
			return true
		}
		text = after
	}
}
