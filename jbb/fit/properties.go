package fit

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning"
)

const (
	propertyPrefix = "specjbb."
	groupCount     = propertyPrefix + "group.count"
	injectorCount  = propertyPrefix + "txi.pergroup.count"
)

// plainProperty matches what needs no escape in a properties file or a script, and is no path.
var plainProperty = regexp.MustCompile(`^specjbb\.[\w.]{1,200}=[\w.+-]{1,200}$`)

// workerCounts are the properties that follow a group's threads, each with the least that the run rules allow.
var workerCounts = map[string]int{
	propertyPrefix + "forkjoin.workers":       1,
	propertyPrefix + "mapreducer.pool.size":   2,
	propertyPrefix + "customerDriver.threads": 64,
}

func (f *fitter) setProperties() {
	o, p := f.original, f.plan
	add := func(key, value string) {
		p.Properties = append(p.Properties, tuning.Setting{Layer: tuning.LayerApplication, Key: key, Value: value})
	}
	add(groupCount, strconv.Itoa(p.Groups))
	if !o.isComposite() {
		add(injectorCount, strconv.Itoa(f.shape.injectors))
		if old := o.number(injectorCount); old > f.shape.injectors {
			f.change(tuning.Replaced, count(old, "injector")+" to a group", strconv.Itoa(f.shape.injectors),
				"a group has no more threads")
		}
	}
	was, is := float64(o.threads)/float64(o.groups), float64(f.shape.threads*len(f.shape.slots))/float64(p.Groups)
	for _, s := range o.properties {
		if s.Key == groupCount || (s.Key == injectorCount && !o.isComposite()) {
			continue
		}
		if reason := propertyRefusal(s); reason != "" {
			f.change(tuning.Dropped, plain.Shorten(s.String(), 100), "", "%s", reason)
			continue
		}
		least, follows := leastWorkers(s.Key)
		old := wholeNumber(s.Value)
		if n := max(scale(old, is/was), min(old, least)); follows && old > 0 && n != old {
			bound := ""
			if n > scale(old, is/was) {
				bound = "; the run rules allow no fewer"
			}
			f.change(tuning.Replaced, s.String(), strconv.Itoa(n),
				"a group has %.4g threads, where the original's had %.4g%s", is, was, bound)
			s.Value = strconv.Itoa(n)
		}
		add(s.Key, s.Value)
	}
}

// leastWorkers looks up a property, or the one that it is a sub-key of, as in forkjoin.workers.Tier1.
func leastWorkers(key string) (least int, ok bool) {
	if least, ok = workerCounts[key]; !ok {
		least, ok = workerCounts[key[:strings.LastIndexByte(key, '.')]]
	}
	return least, ok
}

// tuningProperty matches the properties that the run rules leave to the tester, and that only size or time something.
var tuningProperty = regexp.MustCompile(`^specjbb\.(` +
	`comm\.connect\.(client\.pool\.size|selector\.runner\.count|timeouts\.\w+|worker\.pool\.\w+)|` +
	`controller\.(handshake\.\w+|maxir\.maxFailedPoints|rtcurve\.warmup\.step)|heartbeat\.\w+|` +
	`(customerDriver\.threads|forkjoin\.workers)(\.\w+)?|mapreducer\.pool\.size|txi\.pergroup\.count` +
	`)=\d{1,10}(\.\d{1,10})?$`)

func propertyRefusal(s tuning.Setting) string {
	switch {
	case tuningProperty.MatchString(s.String()), s.String() == propertyPrefix+"time.server=false":
		return ""
	case strings.HasPrefix(s.Key, propertyPrefix+"time.server"):
		return "the plan starts no time server; a virtual machine needs one for a result that is to be published"
	case strings.HasPrefix(s.Key, propertyPrefix+"controller.host"):
		return "it names a machine of the tester's, and everything runs on this one"
	}
	return "it is not a figure for one of the properties that tune the benchmark"
}
