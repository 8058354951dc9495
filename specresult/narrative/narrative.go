package narrative

import (
	"cmp"
	"io"
	"strings"

	"github.com/disclosure/disclosure/internal/dispatch"
	"github.com/disclosure/disclosure/specresult"
)

const kind = "narrative"

// Parse reads a write-up, as text, Markdown or HTML. Text that states no result of a
// test, a log, source code or a file of a SPEC benchmark gives [specresult.ErrUnknownFormat].
func Parse(r io.Reader) (*Result, error) {
	var refusal error // it says why, which a search among formats does not pass on
	f := Format()
	f.Read = specresult.Single(func(in *specresult.Input) (result *Result, _ error) {
		result, refusal = read(in)
		return result, refusal
	})
	result, err := dispatch.Parse[*Result](r, f, "a write-up")
	return result, cmp.Or(refusal, err)
}

// Format returns the format of write-ups. It is a fallback, tried after all others.
func Format() specresult.Format {
	return specresult.Format{
		Kind:     kind,
		Detect:   detect,
		Read:     specresult.Single(read),
		New:      func() specresult.Result { return new(Result) },
		Fallback: true,
	}
}

// detect can say little: a page may start with any amount of markup.
func detect(head string) bool { return strings.TrimSpace(head) != "" }

func read(in *specresult.Input) (*Result, error) {
	decline := func(why string) error {
		return in.Errorf(specresult.Position{}, "%w: the text is not a write-up: %s", specresult.ErrUnknownFormat, why)
	}
	text, err := in.Text()
	if err != nil {
		return nil, err
	}
	if genre := otherGenre(text); genre != "" {
		return nil, decline("it reads as " + genre)
	}
	// Each line, element and word costs many times its size.
	const wordsInLine = 10
	words := strings.Count(text, " ") + strings.Count(text, "\t") + strings.Count(text, "|") + strings.Count(text, "•")
	if most := in.Limits().Items; max(strings.Count(text, "\n"), strings.Count(text, "<"), words/wordsInLine) > most {
		return nil, in.Errorf(specresult.Position{}, "%w: the text is no report, and is longer than a write-up of %d lines or tags (Limits.Items)", specresult.ErrTooLarge, most)
	}
	r := reader{document: newDocument(text), Result: new(Result), in: in, settings: map[string]bool{}}
	for line := range strings.Lines(r.text) {
		if isOfSPEC(line) {
			return nil, decline("it reads as a SPEC report, or a part of one")
		}
	}
	r.english = isEnglish(r.text)
	r.commas = !r.english && decimalComma().MatchString(r.text)
	r.Kind, r.Benchmark.Name, r.Validity = kind, kind, specresult.Unknown
	r.Source.Path, r.Source.Form = in.Path(), specresult.WriteUp
	statements := r.statements()
	for i := range statements {
		statements[i].number = i
		if err := r.quote(&statements[i]); err != nil {
			return nil, err
		}
		r.note(&statements[i])
	}
	if !r.statesResults(len(statements)) {
		return nil, decline("it is not about the figures of a test")
	}
	r.compare()
	// Of several machines, a sentence may mean one or all.
	if several := r.describe(statements); !several && r.Model != "" {
		r.attribute()
	}
	if sut := r.SUT(); r.Metrics != nil || sut.Count > 0 {
		r.Totals = totals(sut)
	}
	return r.Result, nil
}
