package dispatch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/decode"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

func undecoded(text string) bool { return strings.Contains(text, decode.Undecoded) }

func firstUndecoded(text string) (specresult.Position, bool) {
	before, _, found := strings.Cut(text, decode.Undecoded)
	if !found {
		return specresult.Position{}, false
	}
	return specresult.Position{Line: 1 + strings.Count(before, "\n"), Column: len(before) - strings.LastIndexByte(before, '\n')}, true
}

// explain adds to an error that the input has undecoded bytes, if it has: they may be the true cause.
func explain(in *specresult.Input, err error) error {
	if at, found := firstUndecoded(in.Head()); found {
		return fmt.Errorf("%w; line %d has %s", err, at.Line, decode.Cause)
	}
	return err
}

// NoteUndecoded does for a result that has no text of its own, a folder or a row, what is done for any other.
func NoteUndecoded(r *specresult.Report, fields []specresult.Field) {
	if i := slices.IndexFunc(fields, func(f specresult.Field) bool { return undecoded(f.Text) }); i >= 0 {
		noteUndecoded(r, fields[i].Position)
	}
}

// noteUndecoded leaves one diagnostic on a text with undecoded bytes, and takes back the
// settings and options that hold any, since those are not what the tester set.
func noteUndecoded(r *specresult.Report, at specresult.Position) {
	r.Source.Diagnostics = slices.DeleteFunc(r.Source.Diagnostics, func(d specresult.Diagnostic) bool {
		return undecoded(d.Message) && strings.Contains(d.Message, " is not read as ") // the one below says why
	})
	r.Source.Diagnostics = append(r.Source.Diagnostics, specresult.Diagnostic{Message: "the text has " + decode.Cause, Position: at})
	for i := range r.Systems {
		s := &r.Systems[i]
		s.Tuning = without(s.Tuning, func(t tuning.Setting) bool { return undecoded(t.Key) || undecoded(t.Value) })
		for j := range s.JVMs {
			s.JVMs[j].Args = without(s.JVMs[j].Args, undecoded)
		}
	}
}

// without returns nil for an empty list, as the stored form would.
func without[S ~[]T, T any](s S, drop func(T) bool) S {
	return append(S(nil), slices.DeleteFunc(slices.Clone(s), drop)...)
}
