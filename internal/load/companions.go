package load

import (
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// role says whether a file has to be a result.
type role int

const (
	required role = iota
	named         // required, and by the caller
	optional      // a companion, unless a format recognises it, as it may a run's console output
	unread        // a companion, whatever it holds
)

func anyOf(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + strings.Join(patterns, "|"))
}

var (
	// neverRead matches what a saved page brings along, and the binary log of SPECjbb2015.
	neverRead = anyOf(`\.(?:bmp|css|gif|ico|jpe?g|js|png|svg|webp|xslt?|data\.gz)$`, `(?:^|/)(?:Thumbs\.db|desktop\.ini)$`)

	// kitFile matches the names that a kit gives its files. It marks their folder, and those below, as the kit's.
	kitFile = anyOf(
		`^(?:lock\.)?(?:CPU|CINT|CFP|OMPG?|hpc)20\d\d`, `^specjbb2015[-.]`, `^Group\d+\.`, `^SPECjbb\.\d`,
		`^(?:power_)?ssj(?:2008-|\.\d)`, `^sfs(?:sum|log|c\d)`, `^SPECjvm2008\.\d`,
	)
	// kitCompanion matches what a kit leaves that a format might take for a damaged result.
	kitCompanion = anyOf(
		// SPEC CPU and its siblings: logs, locks, configuration, and pages of flags.
		`^(?:CPU|OMPG?|hpc)20\d\d\w*\.\d+\.log`, `^lock\.(?:CPU|OMP|hpc)`, `\.cfg$`, `\.flags\.html?$`,
		// SPECjbb2015: the template of a report, and the output of the JVMs that the controller steers.
		`^template-[CMD]\.raw$`, `^Group\d+\.(?:Backend|Tx)`,
		// SPECpower: the logs of its collector and director.
		`^ssj\.\d+\.\w+[-.]log`,
		// SPECstorage: the logs of the run and of each client.
		`^sfs(?:log|c\d)`, `^netmist_`, `^Client_\d+_results`,
	)
	// agentFolder matches where package fit's script runs a JVM that the controller steers.
	agentFolder = anyOf(`(?:^|/)Group\d+\.(?:Backend|txiJVM\d+)(?:/config)?$`)

	// twin matches another rendering, or a part, of a report that has the name $1 and is read.
	twin = anyOf(
		`^(.*)\.(?:pdf|ps|cfg|flags\.html?)$`, `^(SPECjvm2008\.\d+)\.(?:raw|sub)$`,
		`^(ssj\.\d+)(?:-power|\.raw|\.results|\..+\.(?:html|txt))`, `^(power_ssj2008-\d+-\d+)-(?:power|perf)`,
	)
	// resultName matches what is expected to be a result even in a kit's folder. A numbered log is a run's, which may have died before it said so.
	resultName = anyOf(`\.(?:txt|html?|csv|tsv|rsf|raw|jsonl?|md|summary|pdf|ps|xlsx?)(?:\.gz)?$`, `^sfssum`, `^(?:run|console)?[-_]?\d+\.(?:log|out)$`)
	readme     = anyOf(`^(?:README|LICEN[CS]E)`)
)

// listing tells the companions in one folder from the results.
type listing struct {
	ofKit, ofAgent bool
	entries        []fs.DirEntry
	reports        map[string]bool // the names of possible twins, without their extensions
}

func newListing(dir string, entries []fs.DirEntry, inKit bool) *listing {
	l := &listing{ofKit: inKit, ofAgent: agentFolder.MatchString(dir), entries: entries}
	for _, e := range entries {
		l.ofKit = l.ofKit || kitFile.MatchString(e.Name())
	}
	return l
}

func (l *listing) role(name string) role {
	switch {
	case l.ofAgent, neverRead.MatchString(name), l.ofKit && kitCompanion.MatchString(name), l.hasTwin(name):
		return unread
	case l.ofKit && (!resultName.MatchString(name) || readme.MatchString(name)):
		return optional
	}
	return required
}

// hasTwin reports whether a file stands beside its report. Alone, it may be the only copy of a result, and must not go unnoticed.
func (l *listing) hasTwin(name string) bool {
	match := twin.FindStringSubmatch(name)
	if match == nil {
		return false
	}
	if l.reports == nil {
		l.reports = map[string]bool{}
		for _, e := range l.entries {
			if n := e.Name(); resultName.MatchString(n) && !twin.MatchString(n) {
				n = strings.TrimSuffix(n, ".gz")
				l.reports[strings.TrimSuffix(strings.TrimSuffix(n, path.Ext(n)), "-main")] = true
			}
		}
	}
	return l.reports[strings.Join(match[1:], "")]
}
