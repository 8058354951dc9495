package disclosure_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
)

// paths lists what a load yields, under a root, with "!" before an error.
func paths(t *testing.T, root string, all iter.Seq2[specresult.Result, error]) []string {
	t.Helper()
	var got []string
	for result, err := range all {
		var placed *specresult.Error
		switch {
		case err == nil:
			got = append(got, filepath.ToSlash(strings.TrimPrefix(result.Common().Source.Path, root)))
		case errors.As(err, &placed):
			got = append(got, "!"+filepath.ToSlash(strings.TrimPrefix(placed.Position.File, root)))
		default:
			t.Fatal(err)
		}
	}
	return got
}

func TestLoadOrder(t *testing.T) {
	report := &fstest.MapFile{Data: []byte(testkit.Sample(t, "web/ember.txt"))}
	files := fstest.MapFS{"b.txt": report, "a/z.txt": report, "a/bad.txt": {Data: []byte("?")}, "a/logo.PNG": {}, "site.css": {}, ".git/HEAD": {}}
	want := []string{"!a/bad.txt", "a/z.txt", "b.txt"}
	for i := range 60 {
		name := fmt.Sprintf("c/%02d.txt", i)
		files[name], want = report, append(want, name)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	for _, workers := range []int{1, 2, 7} {
		var last disclosure.Progress
		p := disclosure.Parser{Workers: workers, Progress: func(at disclosure.Progress) { last = at }}
		if got := paths(t, "", p.LoadFS(t.Context(), files)); !slices.Equal(got, want) {
			t.Errorf("LoadFS with %d workers: %v", workers, got)
		}
		if last != (disclosure.Progress{Path: "site.css", Files: 63, Results: 62, Errors: 1, Companions: 2}) {
			t.Errorf("progress: %+v", last)
		}
		if got := paths(t, dir+string(filepath.Separator), p.Load(t.Context(), dir)); !slices.Equal(got, want) {
			t.Errorf("Load with %d workers: %v", workers, got)
		}
	}
}

func TestLoadZip(t *testing.T) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	if err := errors.Join(w.AddFS(os.DirFS("testdata/jbb")), w.Close()); err != nil {
		t.Fatal(err)
	}
	zipped, err := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"aurora", "borealis.txt", "cirrus.html", "dune-console.txt", "dune-invalid.txt"}
	if got := paths(t, "", disclosure.LoadFS(t.Context(), zipped)); !slices.Equal(got, want) {
		t.Errorf("a report folder is one result: got %v", got)
	}
}

func TestLoadFollowsLinksButNotLoops(t *testing.T) {
	base := t.TempDir()
	dir := filepath.Join(base, "results")
	err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(filepath.Join(base, "outside.txt"), nil, 0o600))
	for link, target := range map[string]string{
		"file.txt": testkit.Path(t, "web/ember.txt"), "folder": testkit.Path(t, "jbb/aurora"), "here": ".", "self": "self", "up": "..",
	} {
		err = errors.Join(err, os.Symlink(target, filepath.Join(dir, link)))
	}
	if err != nil {
		t.Skipf("no symbolic links: %v", err)
	}
	if got, want := paths(t, dir, disclosure.Load(t.Context(), dir)), []string{"/file.txt", "/folder", "!/self"}; !slices.Equal(got, want) {
		t.Errorf("Load: got %v, want %v", got, want)
	}
	if got, want := paths(t, "", disclosure.LoadFS(t.Context(), os.DirFS(dir))), []string{"file.txt", "!self"}; !slices.Equal(got, want) {
		t.Errorf("LoadFS: got %v, want %v", got, want)
	}
}

// counting counts the files that are opened, and those still open.
type counting struct {
	fs.FS
	opened, open atomic.Int64
}

type countedFile struct {
	fs.File
	open *atomic.Int64
}

func (c *counting) Open(name string) (fs.File, error) {
	f, err := c.FS.Open(name)
	if err != nil || !strings.HasSuffix(name, ".csv") {
		return f, err
	}
	c.opened.Add(1)
	c.open.Add(1)
	return countedFile{f, &c.open}, nil
}

func (f countedFile) Close() error {
	f.open.Add(-1)
	return f.File.Close()
}

func TestLoadStopsCleanly(t *testing.T) {
	table := testkit.Sample(t, "tables/jbb2015.csv")
	rows := table[strings.Index(table, "\nJBB2015")+1:]
	long := &fstest.MapFile{Data: []byte(table + strings.Repeat(rows, 40))}
	files := fstest.MapFS{}
	for i := range 500 {
		files[fmt.Sprintf("%03d.csv", i)] = long
	}
	for _, cancelling := range []bool{false, true} {
		ctx, cancel := context.WithCancel(t.Context())
		fsys := &counting{FS: files}
		var last error
		yielded := 0
		for _, last = range (disclosure.Parser{Workers: 3}).LoadFS(ctx, fsys) {
			if yielded++; !cancelling {
				break
			}
			cancel()
		}
		cancel()
		if cancelling && (yielded != 2 || !errors.Is(last, context.Canceled)) {
			t.Errorf("cancelled: %d yields, ending with %v", yielded, last)
		}
		if opened, open := fsys.opened.Load(), fsys.open.Load(); opened > 30 || open != 0 {
			t.Errorf("%d files were opened for one row, and %d are still open", opened, open)
		}
		stacks := make([]byte, 1<<20)
		if all := string(stacks[:runtime.Stack(stacks, true)]); strings.Contains(all, "load.(*load)") {
			t.Errorf("a goroutine is left behind:\n%s", all)
		}
	}
}

// Nothing that SPEC published fails a rule, whichever format reads it.
func TestRealPublishedResultsPass(t *testing.T) {
	counts := map[string]int{}
	roots := []string{testkit.CorpusPath(t, "corpus/reference"), testkit.CorpusPath(t, "corpus/ssj"), testkit.CorpusPath(t, "corpus/tables/jbb2015-results.csv")}
	for result, err := range disclosure.Load(t.Context(), roots...) {
		if err != nil {
			t.Fatal(err)
		}
		r := result.Common()
		counts[r.Kind]++
		if failed := result.Validate().With(specresult.Fail); len(failed) > 0 {
			t.Errorf("%s: %v", r.Source.Path, failed)
		}
	}
	if got, want := fmt.Sprint(counts), "map[jbb:1 narrative:1 ssj:359 storage:1 table:1402 web:1]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
