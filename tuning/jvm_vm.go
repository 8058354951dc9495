package tuning

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/hotspot"
)

// A VM is a family of Java virtual machines. It is empty if unknown.
type VM string

// The families.
const (
	VMHotSpot VM = "hotspot" // Sun, Oracle and OpenJDK
	VMOpenJ9  VM = "openj9"  // also IBM J9
	VMJRockit VM = "jrockit"
)

// VM returns the family of JVM that the line was written for. The description
// is the report's name for the JVM, and may be empty. If it names no family,
// the one that owns most of the options is taken. A line of only common
// options, such as -Xmx, has none.
func (c CommandLine) VM(description string) VM { return vmOf(description, c.words) }

func vmOf(description string, words iter.Seq[word]) VM {
	if vm := describedVM(description); vm != "" {
		return vm
	}
	votes := map[VM]int{}
	for w := range words {
		if w.isXX() && hotspot.Lookup(w.name) != nil {
			votes[VMHotSpot]++
		} else {
			votes[foreignVM(w.arg)]++
		}
	}
	// The others accept some of HotSpot's flags, but not it theirs, so they win a tie.
	switch {
	case votes[VMHotSpot] > max(votes[VMOpenJ9], votes[VMJRockit]):
		return VMHotSpot
	case votes[VMJRockit] > votes[VMOpenJ9]:
		return VMJRockit
	case votes[VMOpenJ9] > 0:
		return VMOpenJ9
	}
	return ""
}

func describedVM(description string) VM {
	s := strings.ToLower(description)
	switch {
	case strings.Contains(s, "jrockit"):
		return VMJRockit
	case strings.Contains(s, "j9"), strings.Contains(s, "semeru"):
		return VMOpenJ9
	case strings.Contains(s, "hotspot"), strings.Contains(s, "openjdk") && strings.Contains(s, "server vm"):
		return VMHotSpot
	}
	return ""
}

// Prefixes of options that HotSpot lacks.
var (
	openJ9Tuning = strings.Fields(`
		-Xaggressive -Xcompressedrefs -Xnocompressedrefs -Xgcpolicy -Xgcthreads -Xlp -Xnoloa -Xloa -XlockReservation
		-XtlhPrefetch -Xthr: -Xconcurrentlevel -Xtune: -Xjit -Xcompactgc -Xnocompactgc -Xfastresolve -Xshareclasses
		-Xquickstart -Xmns -Xmnx -Xmo -Xmso -Xmcrs -Xcodecache -Xnoaot -Xdisableexplicitgc -Xverbosegclog -Xtrace:
		-Xdump -Xgc:scv -Xgc:tlh -Xgc:preferredHeapBase`)
	jRockitTuning = strings.Fields(`
		-jrockit -Xns -Xlargepages -Xgc:gen -Xgc:single -Xgc:parallel -Xgcprio -Xpausetarget -XXaggressive
		-XXlazyUnlocking -XXcallProfiling -XXthroughputCompaction -XXgcThreads -XXtlaSize -XXlargePages -XXallocPrefetch
		-XXallocRedoPrefetch -XXoptThreads -XXcompact -XXcompressedRefs -XXkeepAreaRatio -XXnoSystemGC
		-XX:UseCallProfiling -XX:UseLargePagesForHeap`)
)

// foreignVM returns the VM other than HotSpot that an argument belongs to.
func foreignVM(arg string) VM {
	switch {
	case isAmong(arg, openJ9Tuning):
		return VMOpenJ9
	case isAmong(arg, jRockitTuning) && !plain.HasAnyPrefix(arg, "-XXAggressiveOpts", "-XXAggressiveHeap"): // HotSpot's, without their colon
		return VMJRockit
	}
	return ""
}

// isAmong reports whether arg starts with one of the prefixes, whatever its case and sign.
func isAmong(arg string, prefixes []string) bool {
	if plain.HasAnyPrefix(arg, "-XX:+", "-XX:-") {
		arg = "-XX:" + arg[len("-XX:+"):]
	}
	return slices.ContainsFunc(prefixes, func(prefix string) bool {
		// Most differ in their third letter, which is quicker to compare.
		return len(arg) > 2 && arg[2]|' ' == prefix[2]|' ' && plain.HasPrefixFold(arg, prefix)
	})
}

// A JVM's name also holds HotSpot's own version ("build 25.191-b12") and a year
// and month ("18.9"), so a number is the release only in these forms.
var (
	// 1.8.0_201, 8u191 or 11.0.2+9.
	fullVersion = plain.Pattern(`^(?:1\.([4-8])(?:\D|$)|([4-8])u|([4-9]|[1-9]\d)(?:\.[\d.]*)?\+)`)
	// The number in "JDK 17", but not in "JDK 64-bit".
	namedVersion = plain.Pattern(`^([1-9]\d|[4-9])(?:\.[\d.]*)?((?i:[- ]bit)|\d)?`)
)

// describedJDK returns the feature release that a JVM's name states, or 0.
func describedJDK(description string) (named int) {
	description = description[:min(len(description), 1024)]
	for i := range len(description) {
		// Trying only where a number starts is much quicker than a search.
		if !isDigit(description[i]) || (i > 0 && (isDigit(description[i-1]) || description[i-1] == '.')) {
			continue
		}
		if m := fullVersion().FindStringSubmatch(description[i:]); m != nil {
			release, _ := strconv.Atoi(m[1] + m[2] + m[3])
			return release
		}
		before := strings.TrimRight(description[:i], ` "vV-`)
		isName := func(name string) bool { return strings.EqualFold(before[max(len(before)-len(name), 0):], name) }
		if named == 0 && slices.ContainsFunc([]string{"version", "SE", "JDK", "JRE", "Java"}, isName) {
			if m := namedVersion().FindStringSubmatch(description[i:]); m != nil && m[2] == "" {
				named, _ = strconv.Atoi(m[1])
			}
		}
	}
	return named
}
