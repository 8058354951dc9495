package tuning

import (
	"math"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/hotspot"
)

// An option is an argument, parsed by its syntax.
type option struct {
	kind   FlagKind // empty if arg is not a well-formed option
	name   string
	value  string // as printed, but "true" or "false" for a boolean
	number int64
	arg    string
}

func (o option) on() bool { return o.kind == FlagBool && o.value == "true" }

// isXX reports whether the option is written with -XX:.
func (o option) isXX() bool { return strings.HasPrefix(o.arg, "-XX:") }

// sets reports whether the option gives the named flag its value.
func (o option) sets(name string) bool {
	return o.name == name || (name != "" && name == o.alsoSets())
}

// alsoSets returns the second flag that -Xmn or -Xms sets.
func (o option) alsoSets() string {
	switch {
	case o.name == "NewSize" && !o.isXX():
		return "MaxNewSize"
	case o.name == "InitialHeapSize" && !o.isXX():
		return "MinHeapSize"
	}
	return ""
}

func (o option) flag(text string) Flag {
	f := Flag{Kind: o.kind, Name: o.name, Value: o.value, Number: o.number, Text: text}
	switch {
	case o.kind == FlagNumber:
		f.Value = formatNumber(o.name, o.number)
	case o.isXX() && isDecimal(o.value) && strings.Contains(o.value, "."):
		f.Value = strings.TrimSuffix(strings.TrimRight(o.value, "0"), ".")
	}
	return f
}

// sizeOptions are the options that run straight into their number.
var sizeOptions = []struct{ prefix, name string }{
	{"-Xmx", "MaxHeapSize"},
	{"-Xms", "InitialHeapSize"},
	{"-Xmn", "NewSize"},
	{"-Xss", "ThreadStackSize"},
	{"-Xmaxjitcodesize", "ReservedCodeCacheSize"},
	{"-mx", "MaxHeapSize"},
	{"-ms", "InitialHeapSize"},
	{"-ss", "ThreadStackSize"},
	// OpenJ9 and JRockit.
	{"-Xns", "-Xns"},
	{"-Xmns", "-Xmns"},
	{"-Xmnx", "-Xmnx"},
	{"-Xmos", "-Xmos"},
	{"-Xmox", "-Xmox"},
	{"-Xmo", "-Xmo"},
	{"-Xgcthreads", "-Xgcthreads"},
	{"-Xconcurrentlevel", "-Xconcurrentlevel"},
}

// parseOption reads one argument by its syntax alone.
func parseOption(arg string) option {
	if body, ok := strings.CutPrefix(arg, "-XX:"); ok {
		return parseXXOption(arg, body)
	}
	if len(arg) < 2 || arg[0] != '-' {
		return option{arg: arg}
	}
	if arg[1] == 'D' {
		name, value, _ := strings.Cut(arg, "=")
		return option{kind: FlagProperty, name: name, value: value, arg: arg}
	}
	for _, size := range sizeOptions {
		if value, ok := strings.CutPrefix(arg, size.prefix); ok && startsWith(value, isDigit) {
			return parseSize(arg, size.name, value)
		}
	}
	switch arg {
	case "-Xnoclassgc", "-noclassgc":
		return option{kind: FlagBool, name: "ClassUnloading", value: "false", arg: arg}
	case "-Xbatch":
		return option{kind: FlagBool, name: "BackgroundCompilation", value: "false", arg: arg}
	}
	o := option{kind: FlagSwitch, name: arg, arg: arg}
	if i := strings.IndexAny(arg, ":="); i >= 0 {
		o.kind, o.name, o.value = FlagText, arg[:i], arg[i+1:]
	}
	return o
}

func parseSize(arg, name, value string) option {
	n, ok := parseNumber(value)
	if !ok {
		return option{arg: arg}
	}
	if name == "ThreadStackSize" { // -Xss counts bytes, and the flag KiB
		n = n/1024 + min(n%1024, 1)
	}
	return option{kind: FlagNumber, name: name, value: value, number: n, arg: arg}
}

func parseXXOption(arg, body string) option {
	if plain.HasAnyPrefix(body, "+", "-") && isName(body[1:]) {
		return option{kind: FlagBool, name: body[1:], value: strconv.FormatBool(body[0] == '+'), arg: arg}
	}
	name, value, ok := strings.Cut(body, "=")
	if !ok || !isName(name) {
		return option{arg: arg}
	}
	if n, ok := parseNumber(value); ok {
		return option{kind: FlagNumber, name: name, value: value, number: n, arg: arg}
	}
	return option{kind: FlagText, name: name, value: value, arg: arg}
}

const unitSuffixes = "kmgt"

// parseNumber reads an integer as HotSpot does: decimal or hexadecimal,
// with at most one suffix for a power of 1024.
func parseNumber(s string) (int64, bool) {
	s, negative := strings.CutPrefix(s, "-")
	if !startsWith(s, isDigit) {
		return 0, false
	}
	shift := 0
	if i := strings.IndexByte(unitSuffixes, s[len(s)-1]|' '); i >= 0 {
		s, shift = s[:len(s)-1], 10*(i+1)
	}
	base := 10
	if plain.HasPrefixFold(s, "0x") {
		s, base = s[len("0x"):], 16
	}
	u, err := strconv.ParseUint(s, base, 63)
	n := int64(u)
	if err != nil || n > math.MaxInt64>>shift {
		return 0, false
	}
	if negative {
		n = -n
	}
	return n << shift, true
}

// formatNumber writes a flag's value: a size with its suffix, and any other number in full.
func formatNumber(name string, n int64) string {
	countsKiB := strings.HasSuffix(name, "StackSize")
	isSize := strings.Contains(name, "Size") || name == "MaxRAM" || plain.HasAnyPrefix(name, "-Xm", "-Xns")
	if isSize && !countsKiB {
		return formatSize(n)
	}
	return strconv.FormatInt(n, 10)
}

// formatSize writes bytes with the largest suffix that is exact.
func formatSize(n int64) string {
	suffix := ""
	for _, larger := range unitSuffixes {
		if n == 0 || n%1024 != 0 {
			break
		}
		n, suffix = n/1024, string(larger)
	}
	return strconv.FormatInt(n, 10) + suffix
}

// isDecimal reports whether s is digits with an optional fraction.
func isDecimal(s string) bool {
	whole, fraction, hasPoint := strings.Cut(s, ".")
	return consistsOf(whole, isDigit) && (!hasPoint || consistsOf(fraction, isDigit))
}

// fits reports whether the option has the form that a flag takes.
func (o option) fits(s *hotspot.Flag) bool {
	switch s.Kind {
	case "optional", "code":
		return true
	case "switch":
		return o.kind == FlagSwitch
	case "bool":
		return o.kind == FlagBool
	case "text":
		return o.kind == FlagText || o.kind == FlagNumber
	case "float":
		return o.kind != FlagBool && isDecimal(o.value)
	}
	return o.kind == FlagNumber
}

// is reports whether the table has the option, as one of this kind.
func (o option) is(kind string) bool {
	spec := hotspot.Lookup(o.name)
	return spec != nil && spec.Kind == kind
}
