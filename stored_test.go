package disclosure_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/export"
)

func marshal(t testing.TB, result specresult.Result) string {
	t.Helper()
	data, err := json.Marshal(result)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func throughStore(t testing.TB, result specresult.Result) specresult.Result {
	t.Helper()
	back, err := disclosure.Parse(strings.NewReader(marshal(t, result)))
	if err != nil {
		t.Fatal(err)
	}
	return back
}

// sampleFolders returns the folders of testdata that hold made-up results.
func sampleFolders(t testing.TB) []string {
	t.Helper()
	all, err := filepath.Glob("testdata/*")
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(all, func(path string) bool { return filepath.Base(path) == "stored" || holdsNoResults(filepath.Base(path)) })
}

// holdsNoResults reports whether a folder of testdata is for something else.
func holdsNoResults(folder string) bool {
	return slices.Contains([]string{"fuzz", "hosts", "released", "tuning"}, folder)
}

func everySample(t testing.TB) []specresult.Result {
	t.Helper()
	all, err := specresult.Collect(disclosure.Load(t.Context(), sampleFolders(t)...))
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// Each sample, and each with a few lines dropped or digits changed, reads back to an equal value.
func TestStoredFormRoundTrips(t *testing.T) {
	all := everySample(t)
	random := rand.New(rand.NewPCG(7, 8))
	for name, text := range samples(t) {
		for range 5 {
			lines := strings.SplitAfter(text, "\n")
			i := random.IntN(len(lines))
			lines[i] = strings.ReplaceAll(lines[i], fmt.Sprint(random.IntN(10)), "0")
			lines[random.IntN(len(lines))] = ""
			damaged, _ := read(t, disclosure.Parser{}, filepath.Base(name), strings.Join(lines, "")) // it may be refused
			all = append(all, damaged[:min(len(damaged), 2)]...)
		}
	}
	for _, result := range all {
		if back := throughStore(t, result); !reflect.DeepEqual(result, back) {
			t.Errorf("%s changed:\n%s", result.Common().Source.Path, cmp.Diff(result, back))
		}
	}
}

func TestStoredStreams(t *testing.T) {
	all := slices.DeleteFunc(everySample(t), func(r specresult.Result) bool { return r.Common().Kind != "jbb" })
	a, b := marshal(t, all[1]), marshal(t, all[2])
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(a), "", "\t"); err != nil {
		t.Fatal(err)
	}
	var members map[string]json.RawMessage
	if err := json.Unmarshal([]byte(marshal(t, all[0])), &members); err != nil {
		t.Fatal(err)
	}
	sorted, _ := json.Marshal(members)
	for _, tt := range []struct{ reason, text, want string }{
		{"one a line", a + "\n" + b + "\n", "[borealis.txt cirrus.html]"},
		{"an array", "[" + a + ",\n" + b + "]", "[borealis.txt cirrus.html]"},
		{"indented", indented.String(), "[borealis.txt]"},
		{"with sorted keys", string(sorted), "[aurora]"},
		{"a refused result loses no other", a + "\n\n" + `{"schema":9}` + "\n" + b, "[borealis.txt line 3 cirrus.html]"},
		{"nor does a damaged line", a + "\n" + b[:500] + "\n" + b + "\n", "[borealis.txt line 2 cirrus.html]"},
		{"in Markdown's fence", "```json\n" + indented.String() + "\n```\nThanks.\n", "[borealis.txt]"},
		{"a second fence is not lost in silence", "```json\n" + a + "\n```\n```json\n" + b + "\n```\n", "[borealis.txt line 3]"},
		{"an array that is cut", "[" + a + ",\n" + b[:100], "[borealis.txt line 2]"},
	} {
		path := filepath.Join(t.TempDir(), "results.json")
		if err := os.WriteFile(path, []byte(tt.text), 0o600); err != nil {
			t.Fatal(err)
		}
		var got []string
		for result, err := range disclosure.Load(t.Context(), path) {
			if placed := (*specresult.Error)(nil); errors.As(err, &placed) {
				got = append(got, fmt.Sprint("line ", placed.Position.Line))
			} else {
				got = append(got, filepath.Base(result.Common().Source.Path))
			}
		}
		if fmt.Sprint(got) != tt.want {
			t.Errorf("%s: got %v", tt.reason, got)
		}
	}
}

// The files in testdata/stored were written by released versions, and are never
// rewritten. Whatever one holds must still be there after reading it.
func TestStoredFormStaysReadable(t *testing.T) {
	files, _ := filepath.Glob("testdata/stored/*.json")
	// Reading adds this key to the scores that an older result marked elsewhere.
	migrated := cmpopts.IgnoreMapEntries(func(key string, _ any) bool { return key == "estimated" })
	var kinds []string
	for _, path := range files {
		result, err := disclosure.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		result.Validate()
		kinds = append(kinds, result.Common().Kind)
		stored, _ := os.ReadFile(path)
		var then, now any
		if err := errors.Join(json.Unmarshal(stored, &then), json.Unmarshal([]byte(marshal(t, result)), &now)); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(then, now, migrated); diff != "" {
			t.Errorf("%s is not read whole (-stored +read):\n%s", path, diff)
		}
	}
	for _, f := range disclosure.Formats() {
		if f.New != nil && !slices.Contains(kinds, f.Kind) {
			t.Errorf("no stored sample has the kind %s", f.Kind)
		}
	}
}

func TestDecimalGlobalsChangeNothing(t *testing.T) {
	output := func() string {
		var out strings.Builder
		all := everySample(t)
		for i, result := range all {
			fmt.Fprintln(&out, marshal(t, throughStore(t, result)), result.Validate())
			fmt.Fprintln(&out, fmt.Sprint(specresult.Compare(result, all[(i+1)%len(all)])))
		}
		err := export.Results(&out, all) // which names the runs that it leaves out
		fmt.Fprintln(&out, err)
		return out.String()
	}
	want := output()
	defer testkit.UpsetDecimal()()
	if diff := cmp.Diff(want, output()); diff != "" {
		t.Error(diff)
	}
}

func FuzzStored(f *testing.F) {
	for _, result := range everySample(f) {
		result.Common().Source.Fields = nil
		if text := marshal(f, result); len(text) < 12<<10 {
			f.Add(text)
		}
	}
	fuzzFrontDoor(f)
}
