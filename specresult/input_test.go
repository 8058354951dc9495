package specresult_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/disclosure/disclosure/specresult"
)

func open(t *testing.T, r io.Reader, limits specresult.Limits) *specresult.Input {
	t.Helper()
	in, err := specresult.NewInput(r, "in.txt", limits)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func TestInputLines(t *testing.T) {
	text := "a\n\n" + strings.Repeat("x", 300<<10) + "\nb"
	var got []string
	// The file limit does not bind a stream.
	for line, err := range open(t, strings.NewReader(text), specresult.Limits{RowBytes: 10, FileBytes: 10}).Lines() {
		got = append(got, fmt.Sprint(line.Number, line.Text, errors.Is(err, specresult.ErrTooLarge)))
	}
	if want := "[1afalse 2false 3true]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestInputKeepsReadErrors(t *testing.T) {
	broken := errors.New("the disk is gone")
	failing := func() io.Reader {
		return io.MultiReader(strings.NewReader(strings.Repeat("line\n", 30000)), iotest.ErrReader(broken))
	}
	if _, err := open(t, failing(), specresult.Limits{}).Text(); !errors.Is(err, broken) {
		t.Errorf("Text: %v", err)
	}
	if _, err := io.ReadAll(open(t, failing(), specresult.Limits{}).Reader()); !errors.Is(err, broken) {
		t.Errorf("Reader: %v", err)
	}
	var last error
	for _, last = range open(t, failing(), specresult.Limits{}).Lines() {
		continue
	}
	if !errors.Is(last, broken) {
		t.Errorf("Lines: %v", last)
	}
}
