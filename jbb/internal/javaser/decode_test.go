package javaser_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/jbb/internal/javaser"
)

var limits = javaser.Limits{Depth: 32, Values: 10_000}

// kinds returns what JDK 17 wrote for testdata/Kinds.java.
func kinds(tb testing.TB) []byte {
	tb.Helper()
	packed, err := os.ReadFile("testdata/kinds.ser.gz")
	if err != nil {
		tb.Fatal(err)
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		tb.Fatal(err)
	}
	data, err := io.ReadAll(unpacked)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestKinds(t *testing.T) { checkKinds(t, kinds(t)) }

func TestKindsFromThisJDK(t *testing.T) {
	if _, err := exec.LookPath("javac"); err != nil || testing.Short() {
		t.Skip("it needs a JDK, of version 11 or later")
	}
	data, err := exec.CommandContext(t.Context(), "java", "testdata/Kinds.java").Output()
	if err != nil {
		t.Fatal(err)
	}
	checkKinds(t, data)
}

func checkKinds(t *testing.T, data []byte) {
	t.Helper()
	all, err := javaser.Decode(data, limits)
	if err != nil {
		t.Fatal(err)
	}
	object := all.Get("object")
	for name, want := range map[string]float64{
		"hidden": 2, "inherited": 7, "b": -3, "c": 65535, "s": -300, "j": -5e9, "f": 0.25, "d": -1.5e300,
	} {
		if got, ok := object.Field(name).Number(); !ok || got != want {
			t.Errorf("the field %s is %v, want %v", name, got, want)
		}
	}
	if z, _ := object.Field("z").Bool(); !z || object.Field("self") != object || object.Field("nothing") != nil {
		t.Error("a boolean, a cycle or a null is wrong")
	}
	for key, want := range map[string]string{"text": "Müller \uFFFD € \uFFFD", "long text": strings.Repeat("€", 22000)} {
		if got, _ := all.Get(key).Text(); got != want {
			t.Errorf("%s is %.40q", key, got)
		}
	}
	for _, key := range []string{"array", "ArrayList", "LinkedList", "CopyOnWriteArrayList", "synchronizedList"} {
		list, _ := all.Get(key).List()
		if len(list) != 3 {
			t.Fatalf("%s has %d elements", key, len(list))
		}
		constant, _ := list[1].Text()
		if boxed, _ := list[2].Number(); constant != "FLOOD" || boxed != 3 {
			t.Errorf("%s holds %q and %v", key, constant, boxed)
		}
	}
	for _, key := range []string{"TreeMap", "EnumMap", "ConcurrentHashMap", "unmodifiableMap"} {
		entries, _ := all.Get(key).Map()
		if ebb, _ := all.Get(key).Get("EBB").Bool(); len(entries) != 1 || !ebb {
			t.Errorf("%s has the entries %v", key, entries)
		}
	}
	for _, key := range []string{"object", "class", "externalizable", "proxy", "no such key"} {
		v := all.Get(key)
		_, isText := v.Text()
		_, isNumber := v.Number()
		_, isList := v.List()
		_, isMap := v.Map()
		if got := [...]bool{isText, isNumber, isList, isMap}; got != [4]bool{} {
			t.Errorf("%s passes for text, a number, a list or a map: %v", key, got)
		}
	}
}

func TestBadStreams(t *testing.T) {
	const (
		header = "\xac\xed\x00\x05"
		uid    = "\x00\x00\x00\x00\x00\x00\x00\x01"
		first  = "\x71\x00\x7e\x00\x00" // a reference to the first handle
		// The description of a class without fields, which still lacks its parent.
		class   = "\x72\x00\x01A" + uid + "\x02\x00\x00\x78"
		objects = "\x75\x72\x00\x04[LA;" + uid + "\x02\x00\x00\x78\x70"
		huge    = "\x7f\xff\xff\xff"
	)
	for _, tt := range []struct {
		reason, stream string
		want           error
	}{
		{"no header", "made up", javaser.ErrDamaged},
		{"more after the object", header + "\x70\x70", javaser.ErrDamaged},
		{"the writer gave up with an exception", header + "\x7b", javaser.ErrDamaged},
		{"a reference to nothing", header + first, javaser.ErrDamaged},
		{"a class that is its own parent", header + class + first, javaser.ErrDamaged},
		{"a string for a class", header + "\x73\x74\x00\x00", javaser.ErrDamaged},
		{"null for a class", header + "\x73\x70", javaser.ErrDamaged},
		{"billions of interfaces in a short stream", header + "\x7d\xff\xff\xff\xff", javaser.ErrDamaged},
		{"a string longer than any memory", header + "\x7c" + huge + huge, javaser.ErrDamaged},
		{"an array longer than the stream", header + objects + huge, javaser.ErrDamaged},
		{"the old form of Externalizable", header + "\x73\x72\x00\x01A" + uid + "\x04\x00\x00\x78\x70\x78", javaser.ErrDamaged},
		{"nulls, at a byte each", header + objects + huge + strings.Repeat("\x70", 20_000), javaser.ErrLimit},
		{"arrays in arrays", header + objects + strings.Repeat("\x00\x00\x00\x01\x75"+first, 40), javaser.ErrLimit},
		{"endless parents", header + strings.Repeat(class, 40), javaser.ErrLimit},
		{"300 fields", header + "\x72\x00\x01A" + uid + "\x02\x01\x2c" + strings.Repeat("Z\x00\x00", 300) + "\x78\x70", javaser.ErrLimit},
	} {
		if _, err := javaser.Decode([]byte(tt.stream), limits); !errors.Is(err, tt.want) {
			t.Errorf("%s: got %v, want %v", tt.reason, err, tt.want)
		}
	}
}

func TestLookalikesAreNoMaps(t *testing.T) {
	const start, uid = "\xac\xed\x00\x05\x73\x72", "\x00\x00\x00\x00\x00\x00\x00\x01"
	const hashMap = "\x00\x11java.util.HashMap" + uid + "\x03\x00\x00\x78\x70"
	for _, tt := range []struct {
		reason, stream string
		want           bool
	}{
		{"an empty map", start + hashMap + "\x78", true},
		{"a key without a value", start + hashMap + "\x74\x00\x01k\x78", false},
		{"a class that only has a map in a field", start + "\x00\x01A" + uid + "\x02\x00\x01L\x00\x01m\x74\x00\x00\x78\x70\x73\x72" + hashMap + "\x78", false},
	} {
		v, err := javaser.Decode([]byte(tt.stream), limits)
		if _, got := v.Map(); err != nil || got != tt.want {
			t.Errorf("%s: got %v, %v", tt.reason, got, err)
		}
	}
}

// short returns the sample with its long string emptied.
func short(tb testing.TB) []byte {
	tb.Helper()
	long := "\x00\x01\x01\xd0" + strings.Repeat("€", 22000)
	return bytes.Replace(kinds(tb), []byte(long), make([]byte, 4), 1)
}

func TestEveryCutIsDamaged(t *testing.T) {
	data := short(t)
	for n := range data {
		if _, err := javaser.Decode(data[:n], limits); !errors.Is(err, javaser.ErrDamaged) {
			t.Fatalf("cut at %d of %d: got %v", n, len(data), err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(short(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		root, err := javaser.Decode(data, limits)
		if err != nil && !errors.Is(err, javaser.ErrDamaged) && !errors.Is(err, javaser.ErrLimit) {
			t.Fatalf("the error has no kind: %v", err)
		}
		entries, _ := root.Map()
		for _, e := range entries {
			e.Value.Field("self").Number()
			e.Value.Get("EBB").Bool()
			e.Value.List()
		}
	})
}
