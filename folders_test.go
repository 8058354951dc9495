package disclosure_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
)

// tree makes a file system of names and their texts.
func tree(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

func TestCompanions(t *testing.T) {
	report, console := testkit.Sample(t, "web/ember.txt"), testkit.Sample(t, "jbb/dune-console.txt")
	const pdf = "%PDF-1.7"
	for _, tt := range []struct {
		reason     string
		files      fstest.MapFS
		want       string
		companions int
	}{
		{"SPEC CPU", tree("CPU2017.001.intrate.txt", report, "CPU2017.001.intrate.pdf", pdf, "CPU2017.001.intrate.cfg", "a = b", "CPU2017.001.intrate.flags.html", "<p>",
			"CPU2017.001.log", report, "CPU2017.001.log.debug", "", "lock.CPU2017", "001", "images/a.gif", "", "means.stats", "1.0", "README.md", "Ours"), "CPU2017.001.intrate.txt", 9},
		{"a result that is named like a lock", tree("lock.CPU2017", "1", "lock.txt", report), "lock.txt", 1},
		{"a published page of flags", tree("kestrel.html", "<html><h1>CPU2017 Flag Description</h1>SPEC</html>"), "", 1},
		{"damaged results", tree("CPU2017.001.intrate.txt", report[:900], "CPU2017.002.intrate.rsf", "", "lock.CPU2017", "2"), "!CPU2017.001.intrate.txt !CPU2017.002.intrate.rsf", 1},
		{"a PDF that is the only copy", tree("CPU2017.001.intrate.pdf", pdf), "!CPU2017.001.intrate.pdf", 0},
		{"an empty log outside a kit's folder may be a run", tree("1.log", console, "2.log", ""), "1.log !2.log", 0},
		{"so may a numbered log inside one", tree("specjbb2015.props", "a=b", "gc.log", "", "run1.log", console, "run2.log", ""), "run1.log !run2.log", 2},
		{"the twins of a renamed report", tree("base.txt", report, "base.cfg", "a = b", "base.flags.html", "<p>"), "base.txt", 2},
		{"fit's script", tree("run/specjbb2015.props", "a=b", "run/Controller/out.log", console, "run/Controller/err.log", "", "run/Controller/config/template-M.raw", "jbb2015.test.date=x",
			"run/Controller/specjbb2015-M-20250101-00001.data.gz", "x", "run/Group1.Backend/out.log", console[:400], "run/Group1.txiJVM1/config/a.txt", ""), "run/Controller/out.log", 6},
		{"SPECpower", tree("ssj.0001-main.html", report, "ssj.0001-power.html", "", "ssj.0001.sut.001.txt", "", "ssj.0001.raw", "", "ssj.0001.ccs-log.csv", "", "ssj.0002.raw", ""), "ssj.0001-main.html !ssj.0002.raw", 4},
		{"SPECstorage", tree("sfssum_a.txt", report, "sfslog_a.log", "", "sfsc001.a", "", "sfs_rc", "LOAD=1", "sfssum_b.xml", ""), "sfssum_a.txt !sfssum_b.xml", 3},
		{"SPECjvm2008", tree("SPECjvm2008.001.txt", report, "SPECjvm2008.001.raw", "", "SPECjvm2008.001.sub", "", "SPECjvm2008.002.summary", ""), "SPECjvm2008.001.txt !SPECjvm2008.002.summary", 2},
	} {
		var last disclosure.Progress
		p := disclosure.Parser{Progress: func(at disclosure.Progress) { last = at }}
		if got := strings.Join(paths(t, "", p.LoadFS(t.Context(), tt.files)), " "); got != tt.want || last.Companions != tt.companions {
			t.Errorf("%s: got %q and %d companions", tt.reason, got, last.Companions)
		}
	}
}

func TestRealFoldersLoadWithoutError(t *testing.T) {
	for _, folder := range []string{"corpus/study", "corpus/hpc", "corpus/jbb-more"} {
		if all, err := specresult.Collect(disclosure.Load(t.Context(), testkit.CorpusPath(t, folder))); err != nil || len(all) == 0 {
			t.Errorf("%s: %d results, %v", folder, len(all), err)
		}
	}
}

func zipOf(t *testing.T, files fs.FS) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	if err := errors.Join(w.AddFS(files), w.Close()); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// zipEntries packs one text under names that no file system would list.
func zipEntries(t *testing.T, text string, names ...string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, name := range names {
		entry, _ := w.Create(name)
		fmt.Fprint(entry, text)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func tarOf(t *testing.T, files fs.FS) string {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	if err := errors.Join(w.AddFS(files), w.Close()); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestArchives(t *testing.T) {
	report, bomb := testkit.Sample(t, "web/ember.txt"), strings.Repeat(" ", 5<<20)
	one, two := zipOf(t, tree("a.txt", report)), tarOf(t, tree("a.txt", report, "b.txt", report))
	folder := os.DirFS("testdata/jbb/aurora")
	flags := strings.LastIndex(one, "PK\x01\x02") + 8
	deep, locked := one, one[:flags]+"\x09"+one[flags+1:]
	for range 3 {
		deep = zipOf(t, tree("x.zip", deep))
	}
	for _, tt := range []struct{ reason, name, data, want, says string }{
		{"a report folder", "x.zip", zipOf(t, folder), "x.zip", ""},
		{"the same in a tar archive", "x.tar.gz", gzipped(tarOf(t, folder)), "x.tar.gz", ""},
		{"one inside another", "x.tgz", gzipped(tarOf(t, tree("in/x.zip", one, "z.txt", report))), "x.tgz/in/x.zip/a.txt x.tgz/z.txt", ""},
		{"names as Windows writes them", "x.zip", zipEntries(t, report, `dir\a.txt`, "\xbd\xe1.txt"), "x.zip/%BD%E1.txt x.zip/dir/a.txt", ""},
		{"a name that comes twice", "x.zip", zipEntries(t, report, "a.txt", "./a.txt", "b.txt"), "x.zip/a.txt x.zip/b.txt", ""},
		{"a hidden folder that was packed alone", "x.zip", zipEntries(t, report, ".out/a.txt"), "x.zip/.out/a.txt", ""},
		{"also on a Mac", "x.zip", zipEntries(t, report, ".out/a.txt", "__MACOSX/.out/._a.txt"), "x.zip/.out/a.txt", ""},
		{"the padding of BSD's tar", "x.tgz", gzipped(two) + strings.Repeat("\x00", 512), "x.tgz/a.txt x.tgz/b.txt", ""},
		{"a second download", "x.tar (1).gz", gzipped(two), "x.tar (1).gz/a.txt x.tar (1).gz/b.txt", ""},
		{"a password", "x.zip", locked, "!x.zip", "encrypted"},
		{"one that a browser has decompressed", "x.tar.gz", two, "x.tar.gz/a.txt x.tar.gz/b.txt", ""},
		{"too deep", "x.zip", deep, "!x.zip/x.zip/x.zip/x.zip", "nest"},
		{"an unknown file beside a result", "x.zip", zipOf(t, tree("a", "?", "b", "?", "c", report)), "!x.zip/a !x.zip/b x.zip/c", "unknown format"},
		{"no result at all", "x.zip", zipOf(t, tree("a", "?", "b", "?")), "!x.zip", "none of the archive's 2 files"},
		{"a bomb loses no other entry", "x.zip", zipOf(t, tree("a", bomb, "b", report)), "x.zip/b !x.zip", "ArchiveBytes"},
		{"a bomb ends a tar archive", "x.tgz", gzipped(tarOf(t, tree("a", report, "b.png", bomb))), "x.tgz/a !x.tgz", "ArchiveBytes"},
		{"a gzipped bomb inside", "x.zip", zipOf(t, tree("a.gz", gzipped(bomb))), "!x.zip/a.gz", "ArchiveBytes"},
		{"a tar archive that is cut", "x.tar", two[:len(two)-3000], "x.tar/a.txt !x.tar", "malformed"},
		{"a damaged entry", "x.zip", one[:200] + "\x00\x01\x02" + one[203:], "!x.zip/a.txt", "malformed: damaged zip"},
		{"a zip archive that is cut", "x.zip", one[:len(one)/2], "!x.zip", "malformed"},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, tt.name), []byte(tt.data), 0o600); err != nil {
			t.Fatal(err)
		}
		all := disclosure.Parser{Limits: specresult.Limits{ArchiveBytes: 4 << 20}}.Load(t.Context(), dir)
		_, err := specresult.Collect(all)
		if got := strings.Join(paths(t, dir+string(filepath.Separator), all), " "); got != tt.want || !strings.Contains(fmt.Sprint(err), tt.says) {
			t.Errorf("%s: got %q and %v", tt.reason, got, err)
		}
		if _, err := disclosure.ParseFile(filepath.Join(dir, tt.name)); tt.want == tt.name && err != nil {
			t.Errorf("%s: ParseFile: %v", tt.reason, err)
		}
	}
}

func TestReadAheadIsBoundedByBytes(t *testing.T) {
	files, text := fstest.MapFS{}, []byte(strings.Repeat("x", 1<<20))
	for i := range 40 {
		files[fmt.Sprintf("%02d", i)] = &fstest.MapFile{Data: text}
	}
	var read, delivered, most atomic.Int64
	p := disclosure.Parser{Workers: 16, Formats: []specresult.Format{ownFormat("", func(*specresult.Input) (*ownResult, error) {
		if ahead := read.Add(1) - delivered.Load(); ahead > most.Load() {
			most.Store(ahead)
		}
		return new(ownResult), nil
	})}}
	for _, err := range p.LoadFS(t.Context(), files) {
		if err != nil {
			t.Fatal(err)
		}
		paths(t, "", disclosure.Load(t.Context(), "testdata/web")) // a slow loop
		delivered.Add(1)
	}
	if delivered.Load() != 40 || most.Load() > 4 {
		t.Errorf("%d results, and %d files of a megabyte were held at once", delivered.Load(), most.Load())
	}
}

func TestEncodings(t *testing.T) {
	clean := testkit.Sample(t, "cpu/heron.txt")
	want, _ := disclosure.Parse(strings.NewReader(clean))
	text := encoded(simplifiedchinese.GBK)(strings.ReplaceAll(clean, "Heron Systems", "苍鹭系统"))
	if r, err := (disclosure.Parser{Encoding: simplifiedchinese.GBK}).Parse(strings.NewReader(text)); err != nil || r.Common().Vendor != "苍鹭系统" {
		t.Errorf("with its encoding named: %v, %v", r, err)
	}
	r, err := disclosure.Parse(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	figures := func(r *specresult.Report) string { return fmt.Sprint(r.Metrics, r.Totals, r.SUT().Tuning) }
	said := r.Common().Source.Diagnostics[len(want.Common().Source.Diagnostics):]
	if figures(r.Common()) != figures(want.Common()) || len(said) != 1 || !strings.Contains(said[0].Message, "-encoding") {
		t.Errorf("without: %s, %v", figures(r.Common()), said)
	}
	r, err = disclosure.Parse(strings.NewReader(strings.NewReplacer("(R)", "\xae", " x ", "\xa0x ").Replace(clean)))
	if err != nil {
		t.Fatal(err)
	}
	if c := r.Common(); figures(c) != figures(want.Common()) || len(c.Source.Diagnostics) != len(want.Common().Source.Diagnostics)+1 || c.SUT().Hardware.Disks != nil && c.SUT().Hardware.Disks[0].Count > 1 {
		t.Errorf("Windows-1252 in the name of a score, and in a count: %s, %v, %v", figures(c), c.SUT().Hardware.Disks, c.Source.Diagnostics)
	}
	if _, err := read(t, disclosure.Parser{}, "t.csv", "label;max-jOPS\na;31\xa0240\n"); !strings.Contains(fmt.Sprint(err), "-encoding") {
		t.Errorf("a score with such a byte in it: %v", err)
	}
}

func TestMail(t *testing.T) {
	report := testkit.Sample(t, "web/ember.txt")
	printable := strings.ReplaceAll(report, "=", "=3D")
	for reason, text := range map[string]string{
		"quoted in a reply": "Is this right?\n\n> " + strings.ReplaceAll(report, "\n", "\n> "),
		"attached": "From lab Tue Mar  5 09:30:00 2024\nMIME-Version: 1.0\nContent-Type: multipart/mixed;\n boundary=\"b\"\n\n--b\n\nHello\n--b\n" +
			"Content-Transfer-Encoding: quoted-printable\n\n" + strings.Replace(printable, "SPECweb99", "SPEC=\nweb99", 3) + "\n--b--\n",
	} {
		if all, err := read(t, disclosure.Parser{}, "mail.eml", text); err != nil || len(all) != 1 || all[0].Common().Kind != "web" {
			t.Errorf("%s: %v, %v", reason, all, err)
		}
	}
}

func TestOneKindHasOneType(t *testing.T) {
	format := ownFormat("", nil)
	format.Kind = "web"
	if _, err := withBuiltIn(format).ParseFile("testdata/web/ember.txt"); !strings.Contains(fmt.Sprint(err), `the kind "web"`) {
		t.Errorf("got %v", err)
	}
}
